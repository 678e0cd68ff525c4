package deferred

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

// shadeVariant selects the code that light/shade.comp is compiled with.
type shadeVariant struct {
	features           scene.MaterialFeatures
	mergesLayers       bool
	hasSingleTexelView bool
	hasPunctualLights  bool
	hasShadowAtlas     bool
	hasFog             bool
	hasOcclusion       bool
	hasUnlitColor      bool
}

var getShadeShader = shaders.Variants("light/shade.comp", func(variant shadeVariant) map[string]bool {
	defines := map[string]bool{
		"MERGES_LAYERS":       variant.mergesLayers,
		"SINGLE_TEXEL_VIEW":   variant.hasSingleTexelView,
		"HAS_PUNCTUAL_LIGHTS": variant.hasPunctualLights,
		"HAS_SHADOW_ATLAS":    variant.hasShadowAtlas,
		"HAS_FOG":             variant.hasFog,
		"HAS_OCCLUSION":       variant.hasOcclusion,
		"HAS_UNLIT_COLOR":     variant.hasUnlitColor,
	}
	for _, macro := range variant.features.Macros() {
		defines[macro] = true
	}
	return defines
})

func selectShadeVariant(f *frame.Frame, draws *gpuscene.DrawList, target shadeTarget) shadeVariant {
	features := draws.Features
	// A GPU compiles one variant for all combinations of extensions, because each compilation stalls a request.
	if !f.GPU.Caps.CPUShaders && !scene.TextureFeatures.Contains(features) {
		features = scene.AllMaterialFeatures
	}
	return shadeVariant{
		features:           features,
		hasSingleTexelView: f.Scene.FitsSingleTexelView(),
		hasPunctualLights:  f.HasPunctualLights(),
		hasShadowAtlas:     target.shadowAtlas != nil,
		hasFog:             f.Settings.Lighting.FogDensity > 0,
		hasOcclusion:       target.occlusion != nil,
		hasUnlitColor:      target.unlitColor != nil,
	}
}

// shadeParameters are the inputs of light/shade.comp.
type shadeParameters struct {
	Color           *gpu.Image
	UnlitColor      *gpu.Image
	ActiveRect      image.Rectangle
	TileRect        image.Rectangle
	SampleWeight    float64
	HasLayers       bool
	Opacity         *gpu.Image
	FogDensity      float64
	ShowSky         bool
	BackgroundColor mgl64.Vec3
	Transmission    gpu.Bindings
	Shadow          gpu.Bindings
	ShadowAtlas     gpu.Bindings
	Occlusion       gpu.Bindings
	Environment     gpu.Bindings
	Lights          gpu.Bindings
}

// shadeTarget says where shadeTile accumulates radiance, and what it reads from other passes.
type shadeTarget struct {
	color       *gpu.Image
	unlitColor  *gpu.Image      // nil if unlit surfaces are not kept apart
	rect        image.Rectangle // the pixels that color stores
	shadow      gpu.Bindings
	shadowAtlas gpu.Bindings       // nil if no punctual light casts a shadow
	occlusion   gpu.Bindings       // nil without ambient occlusion and soft shadows
	backdrop    backdropParameters // zero if transmissive surfaces do not refract
}

func newShadePass(hasTransmission bool) frame.Pass {
	reads := []graph.Resource{shadowMap, shadowAtlas, occlusion}
	if hasTransmission {
		reads = append(reads, backdrop)
	}
	return frame.Pass{
		Name:   "shade",
		Phase:  graph.Tiled,
		Reads:  reads,
		Writes: []graph.Resource{frame.Color, frame.UnlitColor},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			resources.Set(frame.Color, f.NewImage(gpu.RGBA16F).Clear())
			resources.Set(frame.UnlitColor, f.NewUnlitColorImage())
		},
		ExecuteTile: func(f *frame.Frame, resources graph.Scope, tile *frame.Tile) {
			target := shadeTarget{
				color:       resources.Get(frame.Color),
				unlitColor:  resources.Get(frame.UnlitColor),
				rect:        f.ActiveRect,
				shadow:      resources.Get(shadowMap),
				shadowAtlas: resources.Get(shadowAtlas),
				occlusion:   resources.Get(occlusion),
			}
			if hasTransmission {
				target.backdrop = resources.Get(backdrop)
			}
			shadeTile(f, tile, target)
		},
	}
}

// shadeTile shades the tile's transparent layers from front to back, and then its opaque surfaces.
func shadeTile(f *frame.Frame, tile *frame.Tile, target shadeTarget) {
	parameters := newShadeParameters(f, tile, target)
	if tile.Blended != nil {
		parameters.HasLayers = true
		parameters.Opacity = f.Arena.Image(gpu.RGBA16F, tile.Opaque.Rect.Size()).Clear()
		defer f.Arena.ReleaseBuffers(parameters.Opacity.Buffer)
	}

	bindings := gpu.Bind(parameters)
	shadeLayer := func(layer *raster.Visibility) {
		variant := selectShadeVariant(f, layer.Draws, target)
		variant.mergesLayers = layer.MergesLayers
		shader := getShadeShader(variant)
		layer.DispatchRuns(shader, 1+f.CountPunctualLights()/4, bindings)
	}
	f.PeelAndMergeDepthLayers(tile.Blended, shadeLayer)
	shadeLayer(tile.Opaque)
}

func newShadeParameters(f *frame.Frame, tile *frame.Tile, target shadeTarget) shadeParameters {
	background := f.Settings.Background
	if !target.backdrop.HasBackdrop {
		target.backdrop.Backdrop = target.color.Buffer.View(gpu.RGBA16F) // a placeholder
	}
	return shadeParameters{
		Color:           target.color,
		UnlitColor:      target.unlitColor,
		ActiveRect:      target.rect,
		TileRect:        tile.Opaque.Rect,
		SampleWeight:    tile.SampleWeight,
		Opacity:         target.color, // a placeholder: an input must be bound even if it is not read
		FogDensity:      f.GetFogDensity(),
		ShowSky:         background.ShowsEnvironment,
		BackgroundColor: background.GetTransmittedColor(),
		Transmission:    gpu.Bind(target.backdrop),
		Shadow:          target.shadow,
		ShadowAtlas:     target.shadowAtlas,
		Occlusion:       target.occlusion,
		Environment:     f.EnvironmentBindings(),
		Lights:          f.GetLightList(),
	}
}
