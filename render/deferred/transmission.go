package deferred

import (
	"image"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

const (
	maxBackdropSide = 1024
	// The mip level of the backdrop that a surface reads increases by levelsPerRoughness from roughness 0 to 1. At 1 it
	// is roughestLevelOffset below the level whose texels have the area of the view.
	levelsPerRoughness  = 10
	roughestLevelOffset = 0.64
)

// backdrop holds the inputs of light/transmission.glsl: the mipmapped image of what lies behind the nearest
// transmissive surfaces, which refract and blur it. It includes any further transmissive layers, without refraction.
var backdrop = graph.NewHandle[backdropParameters]("backdrop")

var backdropMipmapShader = shaders.Load("light/backdrop_mipmap.comp")

type backdropParameters struct {
	HasBackdrop      bool
	Backdrop         *gpu.Texture
	BackdropSize     image.Point
	BackdropCapacity int
	BackdropLODRange mgl64.Vec2 // the level of detail at roughness 0 and 1, before clamping
	BackdropMaxLevel int
}

type backdropMipmapParameters struct {
	Level int
	Rect  image.Rectangle
}

var backdropPass = frame.Pass{
	Name:    "backdrop",
	Phase:   graph.Prepass,
	Reads:   []graph.Resource{shadowMap, shadowAtlas},
	Writes:  []graph.Resource{backdrop},
	Execute: drawBackdrop,
}

func drawBackdrop(f *frame.Frame, resources graph.Scope) {
	view := f.NewView(image.Pt(min(f.Settings.Size.X, maxBackdropSide), min(f.Settings.Size.Y, maxBackdropSide)))
	parameters := newBackdropParameters(view.Size, findMaxTransmissiveRoughness(f))
	lastLevel := parameters.BackdropMaxLevel
	texelCount := parameters.BackdropCapacity - parameters.BackdropCapacity>>(2*lastLevel+2)
	levels := f.Arena.Image(gpu.RGBA16F, image.Pt(texelCount, 1)).Clear()
	parameters.Backdrop = levels.Buffer.View(gpu.RGBA16F)
	resources.Set(backdrop, parameters)

	// Bilinear filtering of a level, and the filters that build it, reach this far in level 0.
	filterRadius := 3 << lastLevel
	rect := view.BoxRect(computeRefractedBounds(f)).Inset(-filterRadius).Intersect(view.PoseRect(f.Pose.Pose))
	if rect.Empty() {
		return
	}
	job := raster.Job{View: view, Rect: rect, Samples: raster.Patterns(samplesPerPattern)[0]}
	shadeBehindTransmissive(f, job, shadeTarget{
		color:       levels,
		rect:        view.Rect(),
		shadow:      resources.Get(shadowMap),
		shadowAtlas: resources.Get(shadowAtlas),
	})
	buildBackdropMipmaps(f.GPU, parameters, rect)
}

// newBackdropParameters returns the layout of a backdrop with the mip levels that maxRoughness requires.
func newBackdropParameters(size image.Point, maxRoughness float64) backdropParameters {
	topLevel := bits.Len(uint(max(size.X, size.Y) - 1))
	smoothestLOD := math.Log2(float64(size.X*size.Y))/2 - roughestLevelOffset - levelsPerRoughness
	maxLevel := int(math.Ceil(smoothestLOD + levelsPerRoughness*maxRoughness))
	return backdropParameters{
		HasBackdrop:      true,
		BackdropSize:     size,
		BackdropCapacity: (1<<(2*topLevel+2) - 1) / 3,
		BackdropLODRange: mgl64.Vec2{smoothestLOD, smoothestLOD + levelsPerRoughness},
		BackdropMaxLevel: min(max(maxLevel, 0), topLevel),
	}
}

// buildBackdropMipmaps builds the texels of each level that depend on rect, outside which level 0 is transparent.
func buildBackdropMipmaps(device *gpu.Context, parameters backdropParameters, rect image.Rectangle) {
	size := parameters.BackdropSize
	for level := 1; level <= parameters.BackdropMaxLevel; level++ {
		size = size.Add(image.Pt(1, 1)).Div(2)
		rect = image.Rectangle{Min: rect.Min.Div(2), Max: rect.Max.Div(2)}.Inset(-1)
		rect = rect.Intersect(image.Rectangle{Max: size})
		levelInputs := gpu.BindStrict(backdropMipmapParameters{Level: level, Rect: rect})
		device.Dispatch2D(backdropMipmapShader, rect.Size(), levelInputs, gpu.Bind(parameters))
	}
}

// findMaxTransmissiveRoughness returns an upper bound on the roughness of the transmissive surfaces.
func findMaxTransmissiveRoughness(f *frame.Frame) float64 {
	var maxRoughness float32
	for _, draw := range f.Scene.Transmissive.Draws {
		material := f.Scene.Draws[draw].Material
		if material.IsAnimated || material.SpecularGlossiness {
			return 1
		}
		maxRoughness = max(maxRoughness, material.Roughness)
	}
	return float64(maxRoughness)
}

// computeRefractedBounds returns a box that contains every point at which a refracted ray reads the backdrop.
func computeRefractedBounds(f *frame.Frame) scene.Box {
	bounds := scene.EmptyBox()
	for _, index := range f.Scene.Transmissive.Draws {
		material, draw := f.Scene.Draws[index].Material, f.Scene.Layout.Draws[index]
		if material.IsAnimated || draw.Skinned {
			return f.Pose.Bounds() // the thickness in world units is unknown
		}
		thickness := float64(material.Thickness) * f.Pose.World[draw.Object].Col(0).Vec3().Len()
		bounds = bounds.Union(f.Pose.DrawBounds(index).Grow(thickness))
	}
	return bounds
}

func shadeBehindTransmissive(f *frame.Frame, job raster.Job, target shadeTarget) {
	job.Draws = f.Scene.NonTransparent
	opaque := raster.Rasterize(f.Arena, job)
	defer opaque.Release()

	job.Draws = f.Scene.Transmissive
	nearestTransmissive := raster.Rasterize(f.Arena, job)
	defer nearestTransmissive.Release()

	job.MinDepth = nearestTransmissive
	job.MaxDepth = opaque
	blended := f.RasterizeLayer(f.ClipJobToDraws(job, f.Scene.Transparent))
	defer blended.Release()

	shadeTile(f, &frame.Tile{Opaque: opaque, Blended: blended, SampleWeight: 1.0 / samplesPerPattern}, target)
}
