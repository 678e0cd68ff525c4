package ship

import (
	"glimpse/samples/figure"
	"glimpse/samples/procedural"
	"glimpse/scene"
)

// addStowaway adds a figure below the deck, which only the x-ray effect shows.
func addStowaway(model *scene.Model) {
	const heading = -35
	clothColor := procedural.ParseColor("#6b5a44")
	skinColor := procedural.ParseColor("#c8a080")
	body := figure.NewBody(figure.Colors{
		Top:      clothColor,
		Trousers: clothColor,
		Boots:    clothColor,
		Hands:    skinColor,
		Head:     skinColor,
	})
	pose := figure.NewWalkingPose(vec3{0.2, -1.95, 2.2}, heading, 0.25)
	figure.Add(model, procedural.NewDielectric("stowaway", procedural.White, 0.8), body, pose)
}
