package scanner

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
	"glimpse/shaders"
)

var wallsShader = shaders.From(files, "walls.comp")

type wallsParameters struct {
	ClusterList  *gpu.Texture
	ClusterCount int
	ColumnPlane  mgl64.Vec4
	RowPlane     mgl64.Vec4
	DangerStep   float64
	Walls        *gpu.Image
	Capture      gpu.Bindings
	Scene        gpu.Bindings
}

// findWalls returns an image with one texel for each cell of the grid's bounds, in the orientation of the capture. A
// texel is 1 if a wall separates its point from a neighbor. A thin wall has no area from above, so the capture cannot
// show it.
func (s *Scanner) findWalls(f *frame.Frame, capture gpu.Bindings) *gpu.Image {
	walls := f.Arena.Image(gpu.R32UI, s.grid.bounds.Size()).Clear()
	// Glass is a wall. An alpha-tested surface is not, because most are leaves.
	draws := f.Scene.NewDrawList(f.Arena, func(draw int) bool {
		return s.isOverGrid[draw] && s.settings.Surfaces[draw].captureLayer() == SurfaceGround &&
			f.Scene.Draws[draw].AlphaMode != scene.Mask
	}, false)
	if draws.SolidCount == 0 {
		return walls
	}

	space := f.Scene.Space
	firstPoint := space.FromWorld(s.grid.toWorld(s.grid.topLeftCell()))
	// newPlane returns the equation of the distance from firstPoint along axis, in cells.
	newPlane := func(axis mgl64.Vec3) mgl64.Vec4 {
		return axis.Vec4(-axis.Dot(firstPoint)).Mul(1 / (s.grid.spacing * space.Scale))
	}
	f.GPU.Dispatch1D(wallsShader, draws.SolidCount*gpuscene.ClusterSize, gpu.BindStrict(wallsParameters{
		ClusterList:  draws.ClusterIndices.View(gpu.R32UI),
		ClusterCount: draws.SolidCount,
		ColumnPlane:  newPlane(s.grid.sector.right()),
		RowPlane:     newPlane(s.grid.sector.Forward.Mul(-1)),
		DangerStep:   s.toSceneLength(s.settings.Icons.DangerStep),
		Walls:        walls,
		Capture:      capture,
		Scene:        f.Scene.Bindings,
	}))
	return walls
}
