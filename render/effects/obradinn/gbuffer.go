package obradinn

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

// maxSampleCount is the number of samples per pixel that one rasterization takes.
const maxSampleCount = 4

type gBufferVariant struct {
	space             DitherSpace
	hasTextures       bool
	isAnimated        bool
	hasShadowAtlas    bool
	hasOcclusion      bool
	hasPunctualLights bool
	writesStage       bool
}

var getGBufferShader = shaders.VariantsFrom(shaderFiles, "gbuffer.comp", func(v gBufferVariant) map[string]bool {
	return map[string]bool{
		"SCREEN_SPACE":        v.space == ScreenSpace,
		"SPHERE_SPACE":        v.space == SphereSpace,
		"FRACTAL_SPACE":       v.space == FractalSpace,
		"UV_SPACE":            v.space == UVSpace,
		"HAS_TEXTURES":        v.hasTextures,
		"IS_ANIMATED":         v.isAnimated,
		"HAS_SHADOW_ATLAS":    v.hasShadowAtlas,
		"HAS_OCCLUSION":       v.hasOcclusion,
		"HAS_PUNCTUAL_LIGHTS": v.hasPunctualLights,
		"WRITE_STAGE":         v.writesStage,
	}
})

// gBufferParameters are the inputs of gbuffer.glsl, and the G-buffer itself.
type gBufferParameters struct {
	GBuffer     *gpu.Image
	GBufferRect image.Rectangle
	BandRect    image.Rectangle
	UsesFaceIDs bool
}

// surfaceParameters are the inputs of gbuffer.comp.
type surfaceParameters struct {
	AlbedoInfluence float64
	InverseGamma    float64
	HasShadows      bool
	HasSolidShadows bool
	Target          *gpu.Image
	StageIndex      int
	BoundsMin       mgl64.Vec3
	BoundsMax       mgl64.Vec3
	GBuffer         gpu.Bindings
	Pattern         gpu.Bindings
	Sphere          gpu.Bindings
	Lighting        gpu.Bindings
}

// gBuffer holds the surfaces of a band, and of the margin that edge detection reads.
type gBuffer struct {
	band       image.Rectangle
	visibility *raster.Visibility
	texels     *gpu.Image
	bindings   gpu.Bindings
	arena      *gpu.Arena
}

func (g gBuffer) release() {
	g.visibility.Release()
	g.arena.ReleaseBuffers(g.texels.Buffer)
}

// splitIntoBands splits the covered pixels into bands that can each be rasterized with their margin. It always assumes
// maxSampleCount, which bounds the size of the G-buffer.
func (e *Effect) splitIntoBands(view scaledView) []image.Rectangle {
	rect := view.coveredRect
	if rect.Empty() {
		return nil
	}
	largestBands := raster.SplitIntoBands(e.addMargin(rect), raster.Patterns(maxSampleCount)[0])
	if len(largestBands) == 1 {
		return []image.Rectangle{rect}
	}

	const alignmentRows = 16 // the rasterizer extends a band to whole bins
	rowCount := largestBands[0].Dy() - 2*e.settings.Edges.Width - alignmentRows
	var bands []image.Rectangle
	for top := rect.Min.Y; top < rect.Max.Y; top += rowCount {
		bands = append(bands, image.Rect(rect.Min.X, top, rect.Max.X, top+rowCount).Intersect(rect))
	}
	return bands
}

func (e *Effect) addMargin(rect image.Rectangle) image.Rectangle {
	return rect.Inset(-e.settings.Edges.Width).Intersect(image.Rectangle{Max: e.resolution})
}

// drawGBuffer rasterizes and lights a band. For one of surfaceStages it also writes the target.
func (d *drawer) drawGBuffer(band image.Rectangle) gBuffer {
	f := d.frame
	f.CheckCanceled()
	job := raster.Job{
		Draws:   d.effect.drawLists.opaque,
		View:    d.view.camera,
		Rect:    d.effect.addMargin(band),
		Samples: raster.Patterns(min(f.Settings.SampleCount, maxSampleCount))[0],
	}
	buffer := gBuffer{
		band:       band,
		visibility: raster.Rasterize(f.Arena, job),
		texels:     f.Arena.Image(gpu.RGBA32UI, job.Rect.Size()).Clear(),
		arena:      f.Arena,
	}
	buffer.bindings = gpu.BindStrict(gBufferParameters{
		GBuffer:     buffer.texels,
		GBufferRect: job.Rect,
		BandRect:    band,
		UsesFaceIDs: d.settings.Edges.Mode == FaceEdges,
	})

	d.ensureOcclusion(buffer.visibility)
	shader := getGBufferShader(gBufferVariant{
		space:             d.settings.Dither.Space,
		hasTextures:       job.Draws.Features.Contains(scene.HasBaseColorTexture),
		isAnimated:        f.Scene.Layout.Animated(),
		hasShadowAtlas:    d.shadowAtlas != nil,
		hasOcclusion:      d.occlusion != nil,
		hasPunctualLights: f.HasPunctualLights(),
		writesStage:       slices.Contains(surfaceStages, d.stage),
	})
	slots := gpuscene.NewSlotMask(scene.BaseColorMap, scene.EmissiveMap)
	buffer.visibility.DispatchTextured(shader, slots, d.bindSurface(buffer))
	return buffer
}

func (d *drawer) bindSurface(buffer gBuffer) gpu.Bindings {
	lighting, bounds, space := d.settings.Lighting, d.frame.Settings.Bounds, d.frame.Scene.Space
	return gpu.BindStrict(surfaceParameters{
		AlbedoInfluence: lighting.AlbedoInfluence,
		InverseGamma:    1 / d.settings.Tone.Gamma,
		HasShadows:      lighting.ShadowStyle != NoShadows,
		HasSolidShadows: d.hasSolidShadows(),
		Target:          d.target,
		StageIndex:      slices.Index(surfaceStages, d.stage),
		BoundsMin:       space.FromWorld(bounds.Min),
		BoundsMax:       space.FromWorld(bounds.Max),
		GBuffer:         buffer.bindings,
		Pattern:         d.effect.pattern,
		Sphere:          d.sphere,
		Lighting:        d.bindLighting(),
	})
}

func (d *drawer) hasSolidShadows() bool {
	return d.settings.Lighting.ShadowStyle == SolidShadows && !d.stage.precedesShadows()
}
