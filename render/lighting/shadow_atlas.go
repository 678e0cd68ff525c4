package lighting

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
)

const (
	// maxAtlasTexels is the budget of an atlas, which is 32 MiB.
	maxAtlasTexels = 1 << 23
	// faceMargin is the number of texels by which a face extends beyond its frustum, so that a filter stays inside it.
	faceMargin = 4
	// maxSpotFaceAngle is the widest outer cone, in radians, that one face covers. A wider spot light gets a cube.
	maxSpotFaceAngle = math.Pi / 3
	// nearPlanePerSize is the distance from a light, per size of the subject, within which nothing casts a shadow. It
	// keeps the mesh of a bulb from hiding its own light.
	nearPlanePerSize = 0.01
)

// cubeFaceDirections is in the order of selectCubeFace in light/shadow_atlas.glsl.
var cubeFaceDirections = []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// AtlasJob describes the shadow maps of the punctual lights of a frame.
type AtlasJob struct {
	Lights        []scene.PosedLight // those that cast a shadow, in the order of the light list
	Bounds        scene.Box
	SubjectBounds scene.Box
	ViewSize      image.Point
}

// ShadowAtlasCache caches the recent shadow atlases of a scene. An atlas has one square map, a face, for a directional
// or spot light, and six for a point light. The zero value is ready for use on the GL thread.
type ShadowAtlasCache struct{ resourceCache[string] }

// atlasParameters are the inputs of light/shadow_atlas.glsl.
type atlasParameters struct {
	AtlasDepths        *gpu.Texture
	AtlasFaces         *gpu.Texture
	FaceSize           int
	ShadowedLightCount int
}

// Draw returns the atlas of job, and renders it on a cache miss. pose must be the applied pose of deviceScene.
func (c *ShadowAtlasCache) Draw(
	context *gpu.Context, deviceScene *gpuscene.Scene, pose *gpuscene.Pose, job AtlasJob,
) gpu.Bindings {
	side := job.chooseFaceSize()
	key := fmt.Sprint(job.Lights, job.Bounds, job.SubjectBounds, side)
	return c.getOrCreate(context, key, pose, func(arena *gpu.Arena) gpu.Bindings {
		var views []*raster.View
		for _, light := range job.Lights {
			views = append(views, job.createViews(light, side, deviceScene.Space)...)
		}

		faceBytes := side * side * wordBytes
		depths := arena.Buffer(len(views) * faceBytes)
		var faces []shadowFaceRecord
		for index, view := range views {
			face := raster.RasterizeDepth(arena, newTwoSidedJob(deviceScene.ShadowCasters, view))
			depths.CopyFrom(index*faceBytes, face.Depths, faceBytes)
			face.Release()
			faces = append(faces, newShadowFaceRecord(view))
		}
		return gpu.Bind(atlasParameters{
			AtlasDepths:        depths.View(gpu.RGBA32UI),
			AtlasFaces:         arena.BufferOf(gpu.Bytes(faces)).View(gpu.RGBA32UI),
			FaceSize:           side,
			ShadowedLightCount: len(job.Lights),
		})
	})
}

// countFaces returns the number of faces that the shadow of light takes.
func countFaces(light scene.PosedLight) int {
	if light.Kind == scene.Point || light.Kind == scene.Spot && light.OuterCone > maxSpotFaceAngle {
		return len(cubeFaceDirections)
	}
	return 1
}

// chooseFaceSize returns a side length that follows the view's, within the budget.
func (job AtlasJob) chooseFaceSize() int {
	const minSide, maxSide = 256, 1024
	const alignment = 32 // a multiple of the rasterizer's bins, so that rows have no padding

	faceCount := 0
	for _, light := range job.Lights {
		faceCount += countFaces(light)
	}
	affordableSide := int(math.Sqrt(maxAtlasTexels / float64(faceCount)))
	side := min(max(job.ViewSize.X, job.ViewSize.Y, minSide), maxSide, affordableSide)
	return side / alignment * alignment
}

func (job AtlasJob) createViews(light scene.PosedLight, side int, space gpuscene.Space) []*raster.View {
	size, margin := image.Pt(side, side), float64(side)/float64(side-2*faceMargin)
	if light.Kind == scene.Directional {
		viewer, width := camera.Enclosing(camera.BoxSupport(job.SubjectBounds), light.Direction)
		viewer.Height = margin * max(viewer.Height, width)
		return []*raster.View{raster.NewView(viewer, size, 1, space, job.SubjectBounds)}
	}

	directions, halfAngle := cubeFaceDirections, math.Pi/4
	if countFaces(light) == 1 {
		directions, halfAngle = []mgl64.Vec3{light.Direction}, max(light.OuterCone, 1e-3)
	}
	var views []*raster.View
	for _, direction := range directions {
		viewer := camera.LookAt(light.Position, light.Position.Add(direction.Mul(1/space.Scale)), camera.WorldUp)
		viewer.FOV = 2 * mgl64.RadToDeg(math.Atan(margin*math.Tan(halfAngle)))
		viewer.Near = nearPlanePerSize * job.SubjectBounds.Diagonal()
		viewer.Far = light.Range
		views = append(views, raster.NewView(viewer, size, 1, space, job.Bounds))
	}
	return views
}

func newShadowFaceRecord(view *raster.View) shadowFaceRecord {
	getRow := func(index int) mgl32.Vec4 {
		row := view.Matrix.Row(index)
		return toFloat32(row.Vec3()).Vec4(float32(row.W()))
	}
	return shadowFaceRecord{xRow: getRow(0), yRow: getRow(1), depthRow: getRow(2), wRow: getRow(3)}
}
