// Package warehouse generates a dimly lit warehouse without a front wall or roof, in which three guards patrol behind
// occluders. Units are meters, and the floor is at y = 0.
package warehouse

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type vec3 = mgl64.Vec3

var (
	steelColor  = procedural.ParseColor("#2c363b")
	tealColor   = procedural.ParseColor("#2f6e72")
	yellowColor = procedural.ParseColor("#c9a232")
)

// Defaults returns a camera at eye height, with the occluders between it and the guards.
func Defaults() request.Request {
	return request.Request{
		Camera: request.Camera{
			Position: &request.Vec3{0.75, 1.65, 6.2},
			Target:   &request.Vec3{0.15, 1.27, 0},
			FOV:      new(40.0),
		},
		Lighting: request.Lighting{
			// The lamps are placed for their light alone, some of them inside geometry.
			MaxShadowedLights: new(0),
			Environment:       request.Environment{Preset: "studio", Intensity: new(0.45), Rotation: new(60.0)},
			Sun: request.Sun{
				Azimuth:   new(50.0),
				Elevation: new(42.0),
				Intensity: new(1.1),
				Color:     "#8fc8ff",
			},
			Lights:  new(1.0),
			Bloom:   new(0.6),
			ToneMap: "aces",
		},
		Output: request.Output{Background: "#0b1215"},
	}
}

// Build generates the model.
func Build() *scene.Model {
	model := shape.NewModel()
	addWalls(model)
	addTrusses(model)
	addPartition(model)
	addContainer(model)
	addGlassPartition(model)
	addGoods(model)
	addFloor(model)
	addFloorLines(model)
	addLamps(model)
	addGuards(model)
	return model
}
