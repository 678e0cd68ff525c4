// Package ship generates a square-rigged ship in moonlight, viewed from its deck. Units are meters. The deck is at
// y = 0 and the bow points along -Z.
package ship

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type vec3 = mgl64.Vec3

// A turntable orbit around cameraTarget does not intersect the masts or shrouds.
var (
	cameraPosition = vec3{-1.6, 2.45, 11.2}
	cameraTarget   = vec3{0.82, 2.76, 4.1}
)

// The direction of the moon and of the directional light, in degrees.
const (
	moonAzimuth   = 138.0
	moonElevation = 24.0
)

// sideSigns holds the sign of x on the port and starboard sides.
var sideSigns = [2]float64{-1, 1}

// Defaults returns a camera that looks forward from the port side, and moonlight from the starboard bow.
func Defaults() request.Request {
	return request.Request{
		Camera: request.Camera{
			Position: new(request.Vec3(cameraPosition)),
			Target:   new(request.Vec3(cameraTarget)),
			FOV:      new(64.0),
		},
		Lighting: request.Lighting{
			// The lamps are placed for their light alone, some of them inside geometry.
			MaxShadowedLights: new(0),
			Environment:       request.Environment{Preset: "outdoor", Intensity: new(0.34)},
			Sun: request.Sun{
				Azimuth:   new(moonAzimuth),
				Elevation: new(moonElevation),
				Intensity: new(3.0),
				Color:     "#a9c6ff",
			},
			Bloom:   new(0.6),
			ToneMap: "aces",
		},
		Output: request.Output{Background: "#101a2e"},
	}
}

// Build generates the model.
func Build() *scene.Model {
	model := shape.NewModel()
	addDeck(model)
	addHull(model)
	addForecastle(model)
	addRigging(model)
	addFittings(model)
	addCannons(model)
	addLantern(model)
	addLookout(model)
	addCargo(model)
	addSea(model)
	addMoon(model)
	addStars(model)
	addStowaway(model)
	return model
}

func newWood(name string, color request.Color) scene.Material {
	return procedural.NewDielectric(name, color, 0.7)
}
