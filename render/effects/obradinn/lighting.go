package obradinn

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/lighting"
	"glimpse/render/raster"
)

// minFalloffRadius, in scene space, keeps the falloff finite in single precision.
const minFalloffRadius = 1e-9

// lightingParameters are the inputs of lighting.glsl.
type lightingParameters struct {
	Ambient       float64
	Fill          float64
	Specular      float64
	Shininess     float64
	FalloffCenter mgl64.Vec3
	FalloffRadius float64
	FalloffStops  float64
	Shadow        gpu.Bindings
	ShadowAtlas   gpu.Bindings
	Occlusion     gpu.Bindings
	Lights        gpu.Bindings
}

// ensureOcclusion draws the ambient occlusion of the whole view, unless that is done or disabled. It reuses the depth
// of band if that is the only one.
func (d *drawer) ensureOcclusion(band *raster.Visibility) {
	if d.occlusion != nil || d.frame.Settings.Lighting.AmbientOcclusion == 0 {
		return
	}
	job := lighting.OcclusionJob{View: d.view.camera, Rect: d.view.coveredRect, Samples: band.Samples}
	if len(d.bands) == 1 {
		job.Rect = band.Rect
		job.Depth = band
	}
	d.occlusion = d.frame.DrawAmbientOcclusion(job)
}

// getFalloffCenter returns the center in this frame. It turns with the sun if that follows the camera.
func (d *drawer) getFalloffCenter() mgl64.Vec3 {
	settings, center := d.frame.Settings, d.settings.Lighting.Falloff.Center
	if !settings.Lighting.FollowsCamera {
		return center
	}
	degrees := settings.Views[d.frame.Index].Camera.Azimuth() - settings.Views[0].Camera.Azimuth()
	pivot := settings.SubjectBounds.Center()
	return pivot.Add(mgl64.Rotate3DY(mgl64.DegToRad(degrees)).Mul3x1(center.Sub(pivot)))
}

func (d *drawer) bindLighting() gpu.Bindings {
	settings, space := d.settings.Lighting, d.frame.Scene.Space
	parameters := lightingParameters{
		Ambient:       settings.Ambient,
		Fill:          settings.Fill,
		Specular:      settings.Specular,
		Shininess:     settings.Shininess,
		FalloffCenter: space.FromWorld(d.getFalloffCenter()),
		FalloffRadius: max(settings.Falloff.Radius*space.Scale, minFalloffRadius),
		FalloffStops:  settings.Falloff.Stops,
		Shadow:        d.shadow,
		ShadowAtlas:   d.shadowAtlas,
		Occlusion:     d.occlusion,
	}
	if d.frame.HasPunctualLights() {
		parameters.Lights = d.frame.GetLightList()
	}
	return gpu.BindStrict(parameters)
}
