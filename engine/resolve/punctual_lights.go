package resolve

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/scene"
)

// defaultIlluminance is what a light of the request contributes at the subject, unless it has an intensity.
const defaultIlluminance = 2.0

var lightKinds = map[string]scene.LightKind{
	request.DirectionalLight: scene.Directional,
	request.PointLight:       scene.Point,
	request.SpotLight:        scene.Spot,
}

// resolvePunctualLights returns a copy of lights with the defaults that depend on the subject's bounds.
func resolvePunctualLights(lights []request.PunctualLight, subject scene.Box) []request.PunctualLight {
	var resolved []request.PunctualLight
	for _, light := range lights {
		light = request.WithDefaults(light)
		if light.Type == request.SpotLight && light.Direction == nil {
			light.Direction = new(request.Vec3(subject.Center().Sub(*light.Position)))
			if *light.Direction == (request.Vec3{}) {
				light.Direction = &request.Vec3{0, -1, 0}
			}
		}
		if light.Intensity == nil {
			light.Intensity = new(defaultIlluminance)
			if light.Type != request.DirectionalLight {
				distance := max(subject.Center().Sub(*light.Position).Len(), subject.Diagonal()/4)
				*light.Intensity *= distance * distance
			}
		}
		resolved = append(resolved, light)
	}
	return resolved
}

func convertPunctualLights(lights []request.PunctualLight) []scene.PosedLight {
	var converted []scene.PosedLight
	for _, light := range lights {
		posed := scene.PosedLight{
			Kind:      lightKinds[light.Type],
			Color:     light.Color.Linear(),
			Intensity: *light.Intensity,
			InnerCone: mgl64.DegToRad(*light.InnerConeAngle),
			OuterCone: mgl64.DegToRad(*light.OuterConeAngle),
		}
		if light.Position != nil {
			posed.Position = *light.Position
		}
		if light.Direction != nil {
			d := mgl64.Vec3(*light.Direction)
			// Dividing by the largest component first keeps the length from overflowing or underflowing.
			largest := max(math.Abs(d.X()), math.Abs(d.Y()), math.Abs(d.Z()))
			posed.Direction = mgl64.Vec3{d.X() / largest, d.Y() / largest, d.Z() / largest}.Normalize()
		}
		if light.Range != nil {
			posed.Range = *light.Range
		}
		converted = append(converted, posed)
	}
	return converted
}
