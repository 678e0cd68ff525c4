package lighting

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/shaders"
)

const (
	// emptyDepth is EMPTY_DEPTH in light/occlusion/grid.glsl.
	emptyDepth = 1e12
	// traceCost is the cost of one cell, relative to shading a pixel.
	traceCost = 4
	// The radius of the search for horizons, and the distance at which a penumbra stops widening, per subject size.
	nearRadiusPerSize, maxBlockerDistancePerSize = 0.05, 0.5
)

var (
	cellDepthShader     = shaders.Load("light/occlusion/depth.comp")
	occlusionBlurShader = shaders.Load("light/occlusion/blur.comp")
	wideBlurShader      = shaders.Load("light/occlusion/blur.comp", "WIDE")

	getTraceShader = shaders.Variants("light/occlusion/trace.comp", func(v traceVariant) map[string]bool {
		return map[string]bool{"HAS_AMBIENT_OCCLUSION": v.hasAmbientOcclusion, "HAS_SOFT_SHADOW": v.hasSoftShadow}
	})
)

type traceVariant struct{ hasAmbientOcclusion, hasSoftShadow bool }

// OcclusionJob is the part of a view for which DrawOcclusion computes visibility.
type OcclusionJob struct {
	View    *raster.View
	Rect    image.Rectangle // must not be empty
	Samples raster.Pattern
	// Depth is a rasterization of View, Rect and Samples. If it is nil, DrawOcclusion makes one.
	Depth *raster.Visibility
	// SunShadow holds the inputs of light/shadow.glsl. If it is nil, no soft shadow is computed.
	SunShadow gpu.Bindings
}

// OcclusionSources are the inputs of DrawOcclusion that do not depend on the view.
type OcclusionSources struct {
	Surfaces *gpuscene.DrawList // what to rasterize if the job has no Depth
	// Maps is the result of AmbientCache.Draw. If it is nil, no ambient occlusion is computed.
	Maps        gpu.Bindings
	SubjectSize float64 // in scene space
	Strength    float64
	FillLight   float64
	// IsSupersampled doubles the resolution of the result, for a frame that shades each pixel several times.
	IsSupersampled bool
	SunSpread      float64 // the tangent of the sun's angular radius
}

// gridParameters are the inputs of light/occlusion/grid.glsl.
type gridParameters struct {
	OcclusionRect   image.Rectangle
	OcclusionStep   int
	OcclusionOffset mgl64.Vec2
	View            gpu.Bindings
}

type cellDepthParameters struct{ CellDepths *gpu.Image }

type traceParameters struct {
	CellDepths         *gpu.Image
	Target             *gpu.Image
	NearRadius         float64
	SunSpread          float64
	MaxBlockerDistance float64
}

// occlusionParameters are the inputs of light/ambient_occlusion.glsl.
type occlusionParameters struct {
	OcclusionImage    *gpu.Image
	OcclusionStrength float64
	FillLight         float64
	Grid              gpu.Bindings
	Directions        gpu.Bindings
}

// DrawOcclusion computes the visibility of the environment and of the sun's disk at a reduced resolution, and returns
// the inputs of light/ambient_occlusion.glsl. Its image belongs to arena.
func DrawOcclusion(arena *gpu.Arena, job OcclusionJob, sources OcclusionSources) gpu.Bindings {
	grid := newGrid(job, sources.IsSupersampled)
	gridBindings, size := gpu.Bind(grid), grid.OcclusionRect.Size()
	parameters := traceParameters{
		CellDepths:         drawCellDepths(arena, job, sources.Surfaces, grid),
		Target:             arena.Image(gpu.RGBA32UI, size).Clear(),
		NearRadius:         nearRadiusPerSize * sources.SubjectSize,
		SunSpread:          sources.SunSpread,
		MaxBlockerDistance: maxBlockerDistancePerSize * sources.SubjectSize,
	}
	defer arena.ReleaseBuffers(parameters.CellDepths.Buffer)

	variant := traceVariant{hasAmbientOcclusion: sources.Maps != nil, hasSoftShadow: job.SunShadow != nil}
	cells := findCoveredCells(arena, parameters.CellDepths, gridBindings)
	cells.dispatch(arena.Context, getTraceShader(variant),
		gpu.BindStrict(parameters), sources.Maps, job.SunShadow, gpu.WithCost(traceCost))

	temporary := arena.Image(gpu.RGBA32UI, size).Clear()
	defer arena.ReleaseBuffers(temporary.Buffer)
	blur := func(shader *gpu.Shader) {
		for _, axis := range listBlurAxes(parameters.Target, temporary) {
			cells.dispatch(arena.Context, shader, gpu.BindStrict(axis), sources.Maps)
		}
	}
	blur(occlusionBlurShader)
	directions := sources.Maps
	if variant.hasAmbientOcclusion {
		blur(wideBlurShader)
	} else {
		directions = gpu.Bind(directionParameters{DirectionRadiances: newDirectionTable(arena).Clear()})
	}
	return gpu.Bind(occlusionParameters{
		OcclusionImage:    parameters.Target,
		OcclusionStrength: sources.Strength,
		FillLight:         sources.FillLight,
		Grid:              gridBindings,
		Directions:        directions,
	})
}

// newGrid returns a grid whose cell count is bounded, so that the blur has a similar width in scene space at any large
// resolution.
func newGrid(job OcclusionJob, isSupersampled bool) gridParameters {
	minStep, typicalCellsPerSide := 2, 384.0
	if isSupersampled {
		minStep, typicalCellsPerSide = 1, 768
	}
	size := job.View.Size
	step := max(minStep, int(math.Round(math.Sqrt(float64(size.X*size.Y))/typicalCellsPerSide)))
	samples := job.Samples.Bindings()
	return gridParameters{
		OcclusionRect: image.Rectangle{
			Min: job.Rect.Min.Div(step),
			Max: job.Rect.Max.Add(image.Pt(step-1, step-1)).Div(step),
		},
		OcclusionStep:   step,
		OcclusionOffset: mgl64.Vec2{samples["sampleX"].(mgl64.Vec4)[0], samples["sampleY"].(mgl64.Vec4)[0]},
		View:            job.View.Bindings,
	}
}

// drawCellDepths returns the eye depth of the first sample of each cell.
func drawCellDepths(arena *gpu.Arena, job OcclusionJob, surfaces *gpuscene.DrawList, grid gridParameters) *gpu.Image {
	depths := arena.Image(gpu.R32F, grid.OcclusionRect.Size())
	depths.Buffer.Fill(depths.Bytes(), math.Float32bits(emptyDepth))
	copyBand := func(band *raster.Visibility) {
		size := band.Rect.Size().Div(grid.OcclusionStep).Add(image.Pt(2, 2))
		parameters := gpu.BindStrict(cellDepthParameters{CellDepths: depths})
		arena.Context.Dispatch2D(cellDepthShader, size, parameters, gpu.Bind(grid), band.Bindings("band"))
	}
	if job.Depth != nil {
		copyBand(job.Depth)
		return depths
	}

	for _, rect := range raster.SplitIntoBands(job.Rect, job.Samples) {
		bandJob := raster.Job{Draws: surfaces, View: job.View, Rect: rect, Samples: job.Samples}
		band := raster.RasterizeDepth(arena, bandJob)
		copyBand(band)
		band.Release()
	}
	return depths
}
