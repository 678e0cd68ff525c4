package scanner

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
	"glimpse/shaders"
)

var (
	captureShader      = shaders.From(files, "capture.comp")
	captureStageShader = shaders.From(files, "capture_stage.comp")
)

// captureLayers lists the surfaces that are rasterized separately. Their names are the prefixes in capture.comp.
var captureLayers = []Surface{SurfaceGround, SurfaceWater, SurfaceFoliage}

// captureImages are the inputs of capture.glsl.
type captureImages struct {
	CaptureGround *gpu.Image
	CaptureCover  *gpu.Image
	CaptureIDs    *gpu.Image
}

type captureParameters struct {
	DrawSurfaces  *gpu.Texture
	KeepsPrevious bool
	Images        gpu.Bindings
	View          gpu.Bindings
	Scene         gpu.Bindings
}

type captureStageParameters struct {
	Target      *gpu.Image
	StageIndex  int
	DangerDepth float64
	HeightRange mgl64.Vec2
	Capture     gpu.Bindings
}

// selectDrawsOverGrid returns, for each draw, whether it has triangles above or below the grid.
func (s *Scanner) selectDrawsOverGrid(ground *GroundQuery) []bool {
	region := s.settings.Sector.computeBounds(s.settings.Icons.DangerRadius + s.grid.spacing)
	region.Min[1], region.Max[1] = math.Inf(-1), math.Inf(1)

	draws := ground.pose.Layout.Draws
	isOverGrid := make([]bool, len(draws))
	for index, draw := range draws {
		isOverGrid[index] = draw.Primitive.Topology == scene.Triangles && ground.isScenery(index) &&
			!intersectBoxes(region, ground.pose.DrawBounds(index)).Empty()
	}
	return isOverGrid
}

// drawCapture renders the grid's area from above into images from arena, and returns the inputs of capture.glsl.
func (s *Scanner) drawCapture(f *frame.Frame, arena *gpu.Arena) gpu.Bindings {
	size := s.grid.captureSize()
	parameters := captureParameters{
		DrawSurfaces: f.Arena.BufferOf(gpu.Bytes(s.settings.Surfaces)).View(gpu.R32UI),
		Images: gpu.Bind(captureImages{
			CaptureGround: arena.Image(gpu.RGBA32F, size),
			CaptureCover:  arena.Image(gpu.RG32F, size),
			CaptureIDs:    arena.Image(gpu.R32UI, size),
		}),
		Scene: f.Scene.Bindings,
	}
	var drawLists []*gpuscene.DrawList
	for _, layer := range captureLayers {
		isInLayer := func(draw int) bool {
			surface := s.settings.Surfaces[draw]
			isClearGlass := surface == SurfaceGround && !s.isSolid(draw)
			return s.isOverGrid[draw] && surface.captureLayer() == layer && !isClearGlass
		}
		drawLists = append(drawLists, f.Scene.NewDrawList(f.Arena, isInLayer, layer != SurfaceWater))
	}

	top := f.Settings.Bounds.Max.Y() + 0.01/f.Scene.Space.Scale
	captureView(f, s.newOverheadView(f, top), drawLists, parameters)
	if s.ceilingHeight < top {
		// A second capture from below the ceiling finds the floor, and keeps terrain that rises above the ceiling.
		parameters.KeepsPrevious = true
		captureView(f, s.newOverheadView(f, s.ceilingHeight), drawLists, parameters)
	}
	return parameters.Images
}

// captureView rasterizes the draw list of each of captureLayers, and merges them into parameters.Images.
func captureView(f *frame.Frame, view *raster.View, drawLists []*gpuscene.DrawList, parameters captureParameters) {
	parameters.View = view.Bindings
	bindings := []gpu.Bindings{gpu.BindStrict(parameters)}
	for index, layer := range captureLayers {
		f.CheckCanceled()
		visibility := raster.Rasterize(f.Arena, raster.Job{Draws: drawLists[index], View: view, Rect: view.Rect()})
		defer visibility.Release()
		bindings = append(bindings, visibility.Bindings(layer.String()))
	}
	f.GPU.Dispatch2D(captureShader, view.Size, bindings...)
}

// newOverheadView returns the orthographic view of the grid from eyeHeight, with the scan's direction up.
func (s *Scanner) newOverheadView(f *frame.Frame, eyeHeight float64) *raster.View {
	sector, bounds, size := s.grid.sector, s.grid.bounds, s.grid.captureSize()
	eye := sector.Origin.Add(sector.Forward.Mul(s.grid.spacing * float64(bounds.Min.Y+bounds.Max.Y) / 2))
	eye[1] = eyeHeight

	overhead := camera.LookAt(eye, eye.Add(down.Mul(1/f.Scene.Space.Scale)), sector.Forward)
	overhead.Orthographic = true
	overhead.Height = s.grid.spacing * float64(bounds.Dy())
	return raster.NewView(overhead, size, float64(size.X)/float64(size.Y), f.Scene.Space, f.Settings.Bounds)
}

func (s *Scanner) newCaptureStagePasses(capture gpu.Bindings) []frame.Pass {
	bounds := s.plan.Settings.Bounds
	minHeight := s.plan.Scene.Space.FromWorld(bounds.Min).Y()
	maxHeight := minHeight + max(s.toSceneLength(bounds.Size().Y()), 1e-4)

	var passes []frame.Pass
	for index, stage := range captureStages {
		passes = append(passes, newStagePass(stage, func(f *frame.Frame, _ graph.Scope, target *gpu.Image) {
			f.GPU.Dispatch2D(captureStageShader, f.Settings.Size, gpu.BindStrict(captureStageParameters{
				Target:      target,
				StageIndex:  index,
				DangerDepth: s.toSceneLength(s.settings.Icons.DangerDepth),
				HeightRange: mgl64.Vec2{minHeight, maxHeight},
				Capture:     capture,
			}))
		}))
	}
	return passes
}
