package frame

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/lighting"
	"glimpse/scene"
)

// EnvironmentBindings returns the inputs of light/environment.glsl.
func (f *Frame) EnvironmentBindings() gpu.Bindings {
	settings := f.Settings.Lighting
	return f.Plan.Environment.Bindings(settings.EnvironmentIntensity, settings.EnvironmentRotation)
}

// GetLightList returns the inputs of light/light_list.glsl.
func (f *Frame) GetLightList() gpu.Bindings {
	sun := f.Settings.Lighting.Sun
	return f.Scene.LightLists.GetBindings(f.GPU, f.Scene.Space, lighting.LightSettings{
		SunDirection:       sun.Direction,
		SunColor:           sun.Color.Mul(sun.Intensity),
		SunHasShadow:       f.SunView != nil,
		PunctualLights:     f.listPunctualLights(),
		ShadowedLightCount: f.countShadowedLights(),
	})
}

// DrawShadowAtlas returns the inputs of light/shadow_atlas.glsl, or nil if no punctual light casts a shadow. The atlas
// is cached with the scene.
func (f *Frame) DrawShadowAtlas() gpu.Bindings {
	if f.countShadowedLights() == 0 {
		return nil
	}
	return f.Scene.ShadowAtlases.Draw(f.GPU, f.Scene.Scene, f.Pose, lighting.AtlasJob{
		Lights:        f.listPunctualLights()[:f.countShadowedLights()],
		Bounds:        f.Settings.Bounds,
		SubjectBounds: f.Settings.SubjectBounds,
		ViewSize:      f.Settings.Size,
	})
}

// HasPunctualLights reports whether the light list holds more than the sun.
func (f *Frame) HasPunctualLights() bool { return f.CountPunctualLights() > 0 }

// CountPunctualLights returns the number of lights that follow the sun in the light list.
func (f *Frame) CountPunctualLights() int {
	return len(f.Settings.Lighting.PunctualLights) + len(f.getSceneLights())
}

func (f *Frame) countShadowedLights() int {
	if !f.Settings.Lighting.HasShadows {
		return 0
	}
	return min(f.CountPunctualLights(), f.Settings.Lighting.MaxShadowedLights)
}

func (f *Frame) getSceneLights() []scene.PosedLight {
	if f.Settings.Lighting.PunctualLightScale == 0 {
		return nil
	}
	return f.Pose.Lights[:min(len(f.Pose.Lights), gpuscene.MaxLights)]
}

// listPunctualLights returns the request's lights and then the scene's, in the order in which they get shadow maps.
// The order does not depend on positions, so a shadow does not appear or vanish while a light moves.
func (f *Frame) listPunctualLights() []scene.PosedLight {
	typicalDistance := f.Settings.SubjectBounds.Diagonal() / 4
	getIlluminance := func(light scene.PosedLight) float64 {
		intensity := light.Intensity * slices.Max(light.Color[:])
		if light.Kind == scene.Directional {
			return intensity
		}
		return intensity / (typicalDistance * typicalDistance)
	}

	lights := slices.Clone(f.getSceneLights())
	slices.SortStableFunc(lights, func(a, b scene.PosedLight) int {
		return cmp.Compare(getIlluminance(b), getIlluminance(a))
	})
	for i := range lights {
		lights[i].Intensity *= f.Settings.Lighting.PunctualLightScale
	}
	return slices.Concat(f.Settings.Lighting.PunctualLights, lights)
}

// GetFogDensity returns the optical depth per unit of length in scene space.
func (f *Frame) GetFogDensity() float64 {
	return f.Settings.Lighting.FogDensity / max(f.Settings.SubjectBounds.Diagonal()*f.Scene.Space.Scale, 1e-6)
}

// GetTransmittedColor returns the linear color that tinted glass is seen against. It is white if b is transparent.
func (b Background) GetTransmittedColor() mgl64.Vec3 {
	if b.IsTransparent() {
		return mgl64.Vec3{1, 1, 1}
	}
	return b.LinearColor
}
