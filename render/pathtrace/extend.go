package pathtrace

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/pathtrace/accel"
	"glimpse/scene"
	"glimpse/shaders"
)

const (
	// maxIndirectRadiance is the limit on one indirect sample after exposure. It is the default of Cycles.
	maxIndirectRadiance = 10
	// contactDistancePerSize is the distance from which a surface passes all fill light, per subject size.
	contactDistancePerSize = 0.05
	// The range of the width of a camera ray's footprint, in pixels.
	minFootprint, maxFootprint = 0.125, 0.5
)

// extendVariant selects the code that pathtrace/start.comp and pathtrace/extend.comp are compiled with.
type extendVariant struct {
	features           scene.MaterialFeatures
	isFirstHit         bool
	hasSingleTexelView bool
	hasPunctualLights  bool
	hasAlpha           bool
	hasInstances       bool
	hasEmitters        bool
	hasShadowCatcher   bool
	hasFillLight       bool
	opensShells        bool
}

var (
	getStartShader = shaders.Variants("pathtrace/start.comp", func(v extendVariant) map[string]bool {
		defines := v.listSceneDefines()
		defines["HAS_SHADOW_CATCHER"] = v.hasShadowCatcher
		return defines
	})
	getExtendShader = shaders.Variants("pathtrace/extend.comp", func(v extendVariant) map[string]bool {
		defines := v.listSceneDefines()
		defines["IS_FIRST_HIT"] = v.isFirstHit
		defines["HAS_FILL_LIGHT"] = v.hasFillLight && !v.isFirstHit
		return defines
	})
)

func (v extendVariant) listSceneDefines() map[string]bool {
	defines := map[string]bool{
		environmentRowsDefine: true,
		"SINGLE_TEXEL_VIEW":   v.hasSingleTexelView,
		"HAS_PUNCTUAL_LIGHTS": v.hasPunctualLights,
		"HAS_ALPHA":           v.hasAlpha,
		"HAS_INSTANCES":       v.hasInstances,
		"HAS_EMITTERS":        v.hasEmitters,
		"OPENS_SHELLS":        v.opensShells,
	}
	for _, macro := range v.features.Macros() {
		defines[macro] = true
	}
	return defines
}

func selectExtendVariant(f *frame.Frame, tables accel.DeviceTables) extendVariant {
	hasAlpha := func(draw gpuscene.Draw) bool { return draw.AlphaMode != scene.Opaque }
	return extendVariant{
		features:           f.Scene.AllDraws.Features,
		hasSingleTexelView: f.Scene.FitsSingleTexelView(),
		hasPunctualLights:  f.HasPunctualLights(),
		hasAlpha:           slices.ContainsFunc(f.Scene.Draws, hasAlpha),
		hasInstances:       tables.HasInstances,
		hasEmitters:        tables.HasEmitters,
		hasShadowCatcher:   f.Settings.Lighting.HasGroundShadow,
		hasFillLight:       f.Settings.Lighting.FillLight > 0,
		opensShells:        f.Settings.Lighting.OpensShells,
	}
}

// frameParameters are the inputs of pathtrace/start.comp and pathtrace/extend.comp that are constant in a frame.
type frameParameters struct {
	Seed                 int
	MaxBounces           int
	MaxIndirectRadiance  float64
	LensRadius           float64
	FocusDepth           float64
	ClipRange            mgl64.Vec2
	Viewer               mgl64.Vec4
	SunSpread            float64
	CastsShadows         bool
	FogDensity           float64
	GroundHeight         float64
	GroundShadowOpacity  float64
	GroundShadowSoftness float64 `glsl:"softness"`
	FillLight            float64
	ContactDistance      float64
	PixelFootprintScale  float64
	ShowSky              bool
	BackgroundColor      mgl64.Vec3

	View        gpu.Bindings
	Scene       gpu.Bindings
	BVH         gpu.Bindings
	Lights      gpu.Bindings
	Environment gpu.Bindings
}

func bindFrame(f *frame.Frame, tables accel.DeviceTables, environment gpu.Bindings) gpu.Bindings {
	f.Scene.AllDraws.EnsureTextureMipmaps(gpuscene.AllSlots)
	settings, camera, space := f.Settings, f.View.Camera, f.Scene.Space
	parameters := frameParameters{
		Seed:                 settings.Seed,
		MaxBounces:           settings.PathTracing.MaxBounces,
		MaxIndirectRadiance:  maxIndirectRadiance / max(settings.Exposure, 1e-6),
		LensRadius:           camera.Aperture / 2 * space.Scale,
		FocusDepth:           findFocusDistance(f) * space.Scale,
		ClipRange:            mgl64.Vec2{f.View.Near, math.MaxFloat32},
		Viewer:               space.FromWorld(camera.Eye).Vec4(1),
		SunSpread:            settings.Lighting.Sun.GetSpread(),
		CastsShadows:         settings.Lighting.HasShadows,
		FogDensity:           f.GetFogDensity(),
		GroundHeight:         space.FromWorld(settings.SubjectBounds.Min).Y(),
		GroundShadowOpacity:  settings.Lighting.GroundShadowOpacity,
		GroundShadowSoftness: settings.Lighting.GroundShadowSoftness,
		FillLight:            settings.Lighting.FillLight,
		ContactDistance:      max(contactDistancePerSize*settings.SubjectBounds.Diagonal()*space.Scale, 1e-9),
		PixelFootprintScale:  computeFootprint(settings.PathTracing.SampleCount),
		ShowSky:              settings.Background.ShowsEnvironment,
		BackgroundColor:      settings.Background.GetTransmittedColor(),
		View:                 f.View.Bindings,
		Scene:                f.Scene.Bindings,
		BVH:                  tables.Bindings,
		Lights:               f.GetLightList(),
		Environment:          environment,
	}
	if camera.Orthographic {
		parameters.Viewer = camera.Forward().Mul(-1).Vec4(0)
	}
	if camera.Far > 0 {
		parameters.ClipRange[1] = camera.Far * space.Scale
	}
	return gpu.Bind(parameters)
}

// computeFootprint returns the spacing of a pixel's samples, as pbrt does. A wider footprint would shade the mean of a
// normal map's texels, whose reflection is brighter than the mean of theirs.
func computeFootprint(sampleCount int) float64 {
	return mgl64.Clamp(1/math.Sqrt(float64(sampleCount)), minFootprint, maxFootprint)
}

func findFocusDistance(f *frame.Frame) float64 {
	if camera := f.View.Camera; camera.Aperture > 0 {
		return camera.FocusDistance
	}
	return 1 / f.Scene.Space.Scale // any positive distance, since a pinhole has no focal plane
}
