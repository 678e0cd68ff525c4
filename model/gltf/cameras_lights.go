package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

const (
	fallbackFOV           = math.Pi / 4
	defaultOuterConeAngle = math.Pi / 4
)

func (r *reader) readCameras() error {
	r.model.Cameras = mapSlice(r.doc.Cameras, r.readCamera)
	return nil
}

// readCamera repairs an invalid camera instead of rejecting the file, because most requests do not use it.
func (r *reader) readCamera(def *cameraDef) scene.Camera {
	camera := scene.Camera{Name: def.Name, Orthographic: def.Type == "orthographic"}
	projection := def.Perspective
	if camera.Orthographic {
		projection = def.Orthographic
		camera.Height = clampToFloat32(2 * math.Abs(projection.YMag))
	} else {
		camera.FOV = projection.YFov
	}

	if camera.Height == 0 && (camera.FOV <= 0 || camera.FOV >= math.Pi) {
		r.session.Warnings.Addf(
			"camera %.80q has an impossible yfov or ymag: used a perspective of 45 degrees", def.Name)
		camera.Orthographic = false
		camera.FOV = fallbackFOV
	}

	camera.Near = clampToFloat32(max(projection.ZNear, 0))
	if far := clampToFloat32(projection.ZFar); far > camera.Near {
		camera.Far = far
	}
	return camera
}

func (r *reader) readLights() error {
	r.model.Lights = mapSlice(r.doc.Extensions.LightsPunctual.Lights, r.readLight)
	return nil
}

func (r *reader) readLight(def *lightDef) scene.Light {
	kind, err := parseEnum[scene.LightKind]("type", def.Type, lightTypeNames)
	if err != nil {
		r.session.Warnings.Addf("ignored a light: %v", err)
		return scene.Light{}
	}

	light := scene.Light{
		Kind:      kind,
		Intensity: mgl64.Clamp(valueOr(def.Intensity, 1), 0, maxFactor),
		Range:     clampToFloat32(max(def.Range, 0)),
	}
	for i, value := range valueOr(def.Color, [3]float64{1, 1, 1}) {
		light.Color[i] = mgl64.Clamp(value, 0, maxFactor)
	}
	if kind == scene.Spot {
		light.OuterCone = mgl64.Clamp(valueOr(def.Spot.OuterConeAngle, defaultOuterConeAngle), 0, math.Pi/2)
		light.InnerCone = mgl64.Clamp(def.Spot.InnerConeAngle, 0, light.OuterCone)
	}
	return light
}
