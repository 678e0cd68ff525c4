// Package valley generates a river valley of moss and basalt, viewed from behind a porter. Units are meters. The
// porter stands above the origin and faces -Z. The water surface is at y = 0.
package valley

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type vec3 = mgl64.Vec3

// circle is a region of the XZ plane.
type circle struct {
	x, z, radius float64
}

// Defaults returns a camera that looks along the valley from behind the porter's right shoulder.
func Defaults() request.Request {
	groundY := computeHeight(0, 0)
	return request.Request{
		Camera: request.Camera{
			Position: &request.Vec3{1.55, groundY + 2.75, 4.9},
			Target:   &request.Vec3{1.6, groundY - 3.1, -25},
			FOV:      new(54.0),
		},
		Lighting: request.Lighting{
			Environment: request.Environment{Preset: "outdoor", Intensity: new(0.72), Rotation: new(0.0)},
			Sun:         request.Sun{Azimuth: new(84.0), Elevation: new(17.0), Intensity: new(5.6), Color: "#ffd6ae"},
			Haze:        new(0.95),
			ToneMap:     "aces",
		},
		Effects: request.Effects{Scanner: &request.Scanner{
			Origin:    []float64{0, 0}, // the scan starts at the porter
			Direction: []float64{0, -1},
		}},
		Output: request.Output{Background: request.ShowEnvironment},
	}
}

// Build generates the model.
func Build() *scene.Model {
	model := shape.NewModel()
	detailColorMap, detailNormalMap := addDetailTextures(model)
	addTerrain(model, detailNormalMap)
	addRiver(model, detailNormalMap)
	addRocks(model, detailColorMap, detailNormalMap)
	addVegetation(model)
	addPorter(model)
	addLostCargo(model)
	return model
}

// tagSurface sets the surface type that the scanner effect reads from a node.
func tagSurface(model *scene.Model, node int, surfaceType string) {
	model.Nodes[node].Extras = scene.Extras{"surface": surfaceType}
}
