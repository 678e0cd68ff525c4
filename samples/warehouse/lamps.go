package warehouse

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// pendantLamp is a lamp that hangs from the trusses and has a downward spot light.
type pendantLamp struct {
	position, color vec3
	intensity       float64
}

var pendantLamps = []pendantLamp{
	{position: vec3{1.5, 2.8, 0.85}, color: procedural.ParseColor("#ffbe78"), intensity: 24},
	{position: vec3{-1.75, 3.3, 2.7}, color: procedural.ParseColor("#a8f4f0"), intensity: 13},
	{position: vec3{0.1, 3.8, -4.1}, color: procedural.ParseColor("#a8f4f0"), intensity: 42},
}

var lampShadeProfile = shape.Profile{
	{0, 0.32}, {0.05, 0.31}, {0.06, 0.2}, {0.15, 0.15}, {0.24, 0.06}, {0.27, 0}, {0.27, 0}, {0, 0.01},
}

func addLamps(model *scene.Model) {
	shade := shape.Lathe(24, lampShadeProfile...)
	bulb := procedural.Scale(shape.Sphere(0.2, 16), 1, 0.2, 1)

	var shades, bulbs []scene.Primitive
	for _, lamp := range pendantLamps {
		cord := procedural.Rod(0.008, vec3{0, 0.3, 0}, vec3{0, hallHeight - lamp.position.Y(), 0})
		shades = append(shades, procedural.Translate(shape.Merge(cord, shade), lamp.position))
		bulbs = append(bulbs, procedural.Translate(bulb, lamp.position))
		addSpotLight(model, lamp)
	}
	procedural.AddMerged(model, procedural.NewDielectric("lamp shades", "#24484c", 0.35), shades...)
	procedural.AddMerged(model, procedural.NewEmissive("bulbs", "#ffe6c0", 6), bulbs...)
}

func addSpotLight(model *scene.Model, lamp pendantLamp) {
	node := scene.NewNode("pendant light")
	node.Translation = lamp.position.Sub(vec3{0, 0.06, 0})
	node.Rotation = procedural.Euler(-90, 0, 0)
	procedural.AddLight(model, node, scene.Light{
		Kind:      scene.Spot,
		Color:     lamp.color,
		Intensity: lamp.intensity,
		InnerCone: 0.3,
		OuterCone: 1.25,
	})
}
