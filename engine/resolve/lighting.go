package resolve

import (
	"fmt"

	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// defaultSunAzimuthOffset is the sun's azimuth relative to the first frame's camera, in degrees.
const defaultSunAzimuthOffset = 45.0

// presetCameraAzimuth is the azimuth of the camera for which the presets are designed, in degrees.
const presetCameraAzimuth = 30.0

// resolveLighting sets the defaults that depend on the first view.
func (r *Request) resolveLighting(first frame.View, bounds scene.Box, info SceneInfo) {
	if r.Lighting.Sun.Azimuth == nil {
		r.Lighting.Sun.Azimuth = new(first.Camera.Azimuth() + defaultSunAzimuthOffset)
	}
	if r.Lighting.FillLight == nil {
		r.Lighting.FillLight = new(r.chooseFillLight(info.PoseAt(first.Time), first.Camera))
	}
	if r.Lighting.Lights == nil {
		r.Lighting.Lights = new(chooseLightScale(info.PoseAt(first.Time).Lights, bounds, r.Lighting))
		if scale := *r.Lighting.Lights; scale < 1 {
			const format = "the model's lights would overexpose the image, so they are scaled by %.3g: " +
				"set lighting.lights to choose the factor"
			r.Warnings = append(r.Warnings, fmt.Sprintf(format, scale))
		}
	}
	if r.Lighting.Environment.Rotation == nil {
		r.Lighting.Environment.Rotation = new(0.0)
		if *r.Lighting.FollowCamera {
			r.Lighting.Environment.Rotation = new(first.Camera.Azimuth() - presetCameraAzimuth)
		}
	}
	r.Lighting.PunctualLights = resolvePunctualLights(r.Lighting.PunctualLights, bounds)
}

func convertLighting(lighting request.Lighting) frame.Lighting {
	return frame.Lighting{
		Sun: frame.Sun{
			Direction:     camera.Direction(*lighting.Sun.Azimuth, *lighting.Sun.Elevation),
			Color:         lighting.Sun.Color.Linear(),
			Intensity:     *lighting.Sun.Intensity,
			AngularRadius: *lighting.Sun.AngularRadius,
		},
		EnvironmentIntensity: *lighting.Environment.Intensity,
		EnvironmentRotation:  *lighting.Environment.Rotation,
		PunctualLights:       convertPunctualLights(lighting.PunctualLights),
		PunctualLightScale:   *lighting.Lights,
		FollowsCamera:        *lighting.FollowCamera,
		HasShadows:           *lighting.Shadows,
		MaxShadowedLights:    *lighting.MaxShadowedLights,
		AmbientOcclusion:     *lighting.AmbientOcclusion,
		FillLight:            *lighting.FillLight,
		HasGroundShadow:      lighting.GroundShadow.IsEnabled(),
		GroundShadowOpacity:  *lighting.GroundShadow.Opacity,
		GroundShadowSoftness: *lighting.GroundShadow.Softness,
		FogDensity:           *lighting.Haze,
	}
}
