package ship

import (
	"math"

	"glimpse/samples/figure"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var coatSkirtProfile = shape.Profile{{0.165, 1.08}, {0.21, 0.92}, {0.28, 0.6}, {0.28, 0.6}, {0, 0.62}}

// addLookout adds a sailor in a long coat who faces the moon.
func addLookout(model *scene.Model) {
	coatColor := procedural.ParseColor("#3a4a70")
	skinColor := procedural.ParseColor("#c8a080")
	black := procedural.ParseColor("#1c1a1a")

	body := figure.NewBody(figure.Colors{
		Top:      coatColor,
		Trousers: procedural.ParseColor("#d8d2c0"),
		Boots:    black,
		Hands:    skinColor,
		Head:     skinColor,
	})
	body.Attach(figure.Head, black, buildTricorneHat())
	body.Attach(figure.Hips, coatColor, procedural.Scale(shape.Lathe(20, coatSkirtProfile...), 1, 1, 0.78))

	pose := figure.NewStandingPose(vec3{2.75, 0, 6.3}, moonAzimuth)
	pose.Angles[figure.Head] = vec3{-15, 0, 0}
	figure.Add(model, procedural.NewDielectric("lookout", procedural.White, 0.8), body, pose)
}

// buildTricorneHat revolves a profile whose brim point varies with three periods per turn.
func buildTricorneHat() scene.Primitive {
	const rowCount = 4
	return shape.Sheet(36, rowCount, func(u, v float64) vec3 {
		corner := math.Cos(6 * math.Pi * u)
		profile := shape.Profile{
			{0, 1.84}, {0.085, 1.82}, {0.1, 1.76}, {0.17 + 0.04*corner, 1.81 - 0.025*corner}, {0.08, 1.71},
		}
		radius, y := profile[int(rowCount*v)].Elem()
		sin, cos := math.Sincos(2 * math.Pi * u)
		return vec3{radius * sin, y, radius * cos}
	})
}
