package warehouse

import (
	"glimpse/samples/figure"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var (
	clothColor = procedural.ParseColor("#434d55")
	plateColor = procedural.ParseColor("#9aa6ab")
	gearColor  = procedural.ParseColor("#1f2327")
	visorColor = procedural.ParseColor("#ffae30")
)

// buildGuardBody returns a body with many small rounded plates and straps. Each adds a contour to a Fresnel highlight.
func buildGuardBody() *figure.Body {
	body := figure.NewBody(figure.Colors{
		Top:      clothColor,
		Trousers: clothColor,
		Boots:    gearColor,
		Hands:    gearColor,
		Head:     gearColor,
	})
	attachHelmet(body)
	attachVest(body)
	for _, side := range figure.Sides {
		attachArmArmor(body, side)
		attachLegArmor(body, side)
	}

	rifle := procedural.Transform(buildRifle(), vec3{0.02, 1.17, 0.27}, procedural.Euler(30, 68, 0))
	body.Attach(figure.Chest, gearColor, rifle)
	return body
}

func attachHelmet(body *figure.Body) {
	dome := buildEllipsoid(0.122, 0.108, 0.135, vec3{0, 1.728, 0})
	rim := buildStrap(0.118, 0.138, 0.022, vec3{0, 1.725, 0.008})
	crest := buildEllipsoid(0.032, 0.1, 0.128, vec3{0, 1.748, 0})
	body.Attach(figure.Head, plateColor, dome, rim, crest)

	visor := procedural.RoundedBox(0.17, 0.056, 0.11, vec3{0, 1.68, 0.085})
	body.Attach(figure.Head, visorColor, visor)

	respirator := procedural.RoundedBox(0.075, 0.075, 0.08, vec3{0, 1.605, 0.1})
	body.Attach(figure.Head, clothColor, respirator)

	for _, side := range figure.Sides {
		earpiece := buildEllipsoid(0.03, 0.048, 0.048, vec3{0.11 * side.Sign, 1.665, 0})
		filter := buildEllipsoid(0.03, 0.03, 0.03, vec3{0.062 * side.Sign, 1.595, 0.1})
		body.Attach(figure.Head, gearColor, earpiece, filter)
	}
}

func attachVest(body *figure.Body) {
	backpack := procedural.RoundedBox(0.3, 0.35, 0.15, vec3{0, 1.31, -0.17})
	body.Attach(figure.Chest, plateColor, backpack)

	collar := procedural.Translate(shape.Torus(0.088, 0.032, 16), vec3{0, 1.525, 0})
	chestStrap := buildStrap(0.182, 0.13, 0.04, vec3{0, 1.2, 0})
	radio := procedural.RoundedBox(0.19, 0.14, 0.07, vec3{0, 1.25, -0.265})
	antenna := procedural.Rod(0.004, vec3{0.13, 1.45, -0.2}, vec3{0.19, 1.86, -0.26})
	body.Attach(figure.Chest, gearColor, collar, chestStrap, radio, antenna)

	belt := buildStrap(0.178, 0.128, 0.06, vec3{0, 1.01, 0})
	body.Attach(figure.Hips, gearColor, belt)

	buckle := procedural.RoundedBox(0.07, 0.055, 0.03, vec3{0, 1.01, 0.135})
	body.Attach(figure.Hips, plateColor, buckle)

	for i := -1; i <= 1; i++ {
		pouch := procedural.RoundedBox(0.08, 0.12, 0.07, vec3{0.088 * float64(i), 1.17, 0.135})
		body.Attach(figure.Chest, clothColor, pouch)
	}

	for _, side := range figure.Sides {
		sign := side.Sign
		chestPlate := procedural.RoundedBox(0.15, 0.18, 0.09, vec3{})
		chestPlate = procedural.Transform(chestPlate, vec3{0.082 * sign, 1.35, 0.115}, procedural.Euler(-6, 14*sign, 0))
		body.Attach(figure.Chest, plateColor, chestPlate)

		suspender := buildStrap(0.085, 0.14, 0.05, vec3{})
		suspender = procedural.Transform(suspender, vec3{0.125 * sign, 1.425, -0.01}, procedural.Euler(0, 0, 90))
		body.Attach(figure.Chest, gearColor, suspender)

		hipPouch := procedural.RoundedBox(0.075, 0.11, 0.1, vec3{0.185 * sign, 0.99, 0.02})
		body.Attach(figure.Hips, clothColor, hipPouch)
	}
}

func attachArmArmor(body *figure.Body, side figure.Side) {
	sign := side.Sign
	topPlate := buildEllipsoid(0.098, 0.075, 0.1, vec3{0.245 * sign, 1.45, 0})
	middlePlate := buildEllipsoid(0.08, 0.06, 0.088, vec3{0.262 * sign, 1.385, 0})
	bottomPlate := buildEllipsoid(0.066, 0.055, 0.076, vec3{0.262 * sign, 1.32, 0})
	body.Attach(side.Arm, plateColor, topPlate, middlePlate, bottomPlate)

	forearmPlate := buildEllipsoid(0.062, 0.1, 0.064, vec3{0.24 * sign, 1.04, 0})
	elbowPad := buildEllipsoid(0.048, 0.05, 0.045, vec3{0.24 * sign, 1.16, -0.03})
	body.Attach(side.Forearm, plateColor, forearmPlate, elbowPad)

	cuff := buildStrap(0.046, 0.046, 0.035, vec3{0.235 * sign, 0.94, 0})
	body.Attach(side.Forearm, gearColor, cuff)
}

func attachLegArmor(body *figure.Body, side figure.Side) {
	legX := 0.1 * side.Sign
	thighPlate := buildEllipsoid(0.078, 0.125, 0.06, vec3{0.108 * side.Sign, 0.75, 0.06})
	body.Attach(side.Thigh, plateColor, thighPlate)

	holster := procedural.RoundedBox(0.06, 0.17, 0.11, vec3{0.205 * side.Sign, 0.75, -0.01})
	thighStrap := buildStrap(0.086, 0.086, 0.03, vec3{legX, 0.64, 0})
	body.Attach(side.Thigh, gearColor, holster, thighStrap)

	kneePad := buildEllipsoid(0.066, 0.072, 0.055, vec3{legX, 0.505, 0.06})
	shinPlate := buildEllipsoid(0.055, 0.13, 0.048, vec3{legX, 0.31, 0.048})
	body.Attach(side.Shin, plateColor, kneePad, shinPlate)

	calfStrap := buildStrap(0.072, 0.072, 0.028, vec3{legX, 0.4, 0})
	ankleStrap := buildStrap(0.06, 0.06, 0.03, vec3{legX, 0.15, 0})
	body.Attach(side.Shin, gearColor, calfStrap, ankleStrap)

	toeCap := buildEllipsoid(0.06, 0.05, 0.075, vec3{legX, 0.07, 0.125})
	sole := procedural.RoundedBox(0.13, 0.03, 0.3, vec3{legX, 0.015, 0.053})
	body.Attach(side.Foot, clothColor, toeCap, sole)
}

// buildRifle returns a rifle that points along +Z.
func buildRifle() scene.Primitive {
	receiver := procedural.RoundedBox(0.05, 0.085, 0.44, vec3{})
	stock := procedural.RoundedBox(0.042, 0.115, 0.16, vec3{0, -0.015, -0.28})
	magazine := procedural.RoundedBox(0.034, 0.16, 0.065, vec3{0, -0.1, 0.03})
	barrel := procedural.Rod(0.013, vec3{0, 0.01, 0.2}, vec3{0, 0.01, 0.42})
	muzzle := procedural.Rod(0.022, vec3{0, 0.01, 0.38}, vec3{0, 0.01, 0.54})
	scope := procedural.Rod(0.022, vec3{0, 0.072, -0.08}, vec3{0, 0.072, 0.08})
	return shape.Merge(receiver, stock, magazine, barrel, muzzle, scope)
}

func buildEllipsoid(radiusX, radiusY, radiusZ float64, center vec3) scene.Primitive {
	return procedural.Translate(procedural.Scale(shape.Sphere(1, 16), radiusX, radiusY, radiusZ), center)
}

// buildStrap returns a horizontal elliptical band.
func buildStrap(radiusX, radiusZ, height float64, center vec3) scene.Primitive {
	const thickness = 0.024
	ring := shape.Torus(radiusX, thickness/2, 16)
	return procedural.Translate(procedural.Scale(ring, 1, height/thickness, radiusZ/radiusX), center)
}
