package valley

import (
	"glimpse/samples/figure"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var (
	suitColor    = procedural.ParseColor("#41587a")
	strapColor   = procedural.ParseColor("#191b1f")
	steelColor   = procedural.ParseColor("#a9afb3")
	accentColor  = procedural.ParseColor("#ea7d16")
	bedrollColor = procedural.ParseColor("#6b6a48")
)

var hoodProfile = shape.Profile{
	{0, 1.815}, {0.045, 1.805}, {0.085, 1.775}, {0.107, 1.72}, {0.113, 1.65},
	{0.11, 1.59}, {0.122, 1.545}, {0.165, 1.5}, {0.2, 1.45},
}

// cargoCases are stacked on the porter's back.
var cargoCases = []struct {
	size    vec3
	centerY float64
	color   vec3
}{
	{size: vec3{0.44, 0.25, 0.28}, centerY: 1.13, color: steelColor},
	{size: vec3{0.4, 0.17, 0.25}, centerY: 1.345, color: accentColor},
	{size: vec3{0.33, 0.13, 0.2}, centerY: 1.5, color: steelColor},
}

func addPorter(model *scene.Model) {
	body := figure.NewBody(figure.Colors{
		Top:      suitColor,
		Trousers: suitColor,
		Boots:    strapColor,
		Hands:    strapColor,
		Head:     suitColor,
	})
	body.Attach(figure.Head, suitColor, buildHood())
	belt := procedural.Scale(shape.Torus(0.17, 0.025, 20), 1, 1.5, 0.72)
	body.Attach(figure.Hips, strapColor, procedural.Translate(belt, vec3{0, 1, 0}))

	attachCargo(body)
	for _, side := range figure.Sides {
		attachHarness(body, side)
	}
	lamps := &figure.Body{}
	attachScanner(body, lamps)

	const heading = 168
	pose := figure.NewStandingPose(vec3{0, computeHeight(0, 0) - 0.02, 0}, heading)
	pose.Angles[figure.Chest] = vec3{7, 0, 0}
	figure.Add(model, procedural.NewDielectric("figure", procedural.White, 0.8), body, pose)
	figure.Add(model, procedural.NewEmissive("scanner lamps", "#5f9dff", 9), lamps, pose)
}

// buildHood returns a hood that reaches the shoulders, with a seam along the top and a fold at the back.
func buildHood() scene.Primitive {
	return shape.Deform(shape.Weld(shape.Lathe(20, hoodProfile...)), func(position, _ vec3) vec3 {
		x, y, z := position.Elem()
		seam := procedural.Gaussian(x/0.04) * procedural.Smoothstep(1.6, 1.76, y)
		depthScale := procedural.Lerp(0.75, 1.15, procedural.Smoothstep(1.45, 1.6, y))
		fold := 0.035 * seam * procedural.Smoothstep(0.02, -0.08, z)
		return vec3{x, y + 0.012*seam, z*depthScale - fold}
	})
}

func attachCargo(body *figure.Body) {
	const backZ = -0.15
	for _, cargo := range cargoCases {
		width, height, depth := cargo.size.Elem()
		center := vec3{0, cargo.centerY, backZ - depth/2}

		box := procedural.Translate(shape.RoundedBox(width, height, depth, 0.018, 1), center)
		body.Attach(figure.Chest, cargo.color, box)

		handle := procedural.RoundedBox(0.09, 0.025, depth+0.025, center)
		body.Attach(figure.Chest, strapColor, handle)

		for _, side := range figure.Sides {
			strapCenter := center.Add(vec3{0.3 * side.Sign * width, 0, 0})
			body.Attach(figure.Chest, strapColor, procedural.RoundedBox(0.028, height+0.012, depth+0.012, strapCenter))
		}
	}

	bedroll := procedural.Rod(0.07, vec3{-0.24, 0.935, -0.25}, vec3{0.24, 0.935, -0.25})
	body.Attach(figure.Chest, bedrollColor, bedroll)
}

func attachHarness(body *figure.Body, side figure.Side) {
	sign := side.Sign
	frameTube := procedural.Rod(0.013, vec3{0.19 * sign, 0.95, -0.145}, vec3{0.19 * sign, 1.6, -0.145})
	shoulderStrap := procedural.Scale(shape.Torus(0.15, 0.014, 16), 1.2, 2.2, 1)
	shoulderStrap = procedural.Transform(shoulderStrap, vec3{0.125 * sign, 1.34, 0}, procedural.Euler(0, 0, 90))
	body.Attach(figure.Chest, strapColor, frameTube, shoulderStrap)

	pouch := procedural.RoundedBox(0.06, 0.17, 0.13, vec3{0.2 * sign, 0.74, 0})
	body.Attach(side.Thigh, strapColor, pouch)

	armband := procedural.Rod(0.068, vec3{0.235 * sign, 1.3, 0}, vec3{0.235 * sign, 1.335, 0})
	body.Attach(side.Arm, accentColor, armband)
}

// attachScanner attaches an arm with radial blades above the left shoulder. The emissive parts go to lamps.
func attachScanner(body, lamps *figure.Body) {
	const bladeCount = 5
	base := vec3{0.19, 1.5, -0.16}
	elbow := vec3{0.33, 1.76, -0.22}
	hub := vec3{0.36, 1.98, 0}
	body.Attach(figure.Chest, strapColor,
		procedural.Rod(0.016, base, elbow),
		procedural.Rod(0.013, elbow, hub),
		procedural.RoundedBox(0.05, 0.05, 0.05, elbow),
		procedural.RoundedBox(0.07, 0.07, 0.08, hub),
	)

	blade := procedural.RoundedBox(0.046, 0.15, 0.012, vec3{0, 0.1, 0})
	lamp := procedural.RoundedBox(0.026, 0.1, 0.02, vec3{0, 0.115, 0})
	for i := range bladeCount {
		rotation := procedural.Euler(25, 0, 360/bladeCount*float64(i))
		body.Attach(figure.Chest, strapColor, procedural.Transform(blade, hub, rotation))
		lamps.Attach(figure.Chest, steelColor, procedural.Transform(lamp, hub, rotation))
	}
}
