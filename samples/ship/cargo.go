package ship

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const staveCount = 14 // per barrel

func addCargo(model *scene.Model) {
	addBarrels(model, []scene.Transform{
		{Translation: vec3{-1.4, 0.4, -2.4}, Rotation: procedural.Euler(90, 35, 0), Scale: vec3{1, 1, 1}},
		procedural.NewInstance(vec3{3.2, 0, 7.9}, 0, 1),
		procedural.NewInstance(vec3{3.1, 0, 8.75}, 10, 0.9),
		procedural.NewInstance(vec3{-2.75, 0, 6.1}, 20, 1),
		procedural.NewInstance(vec3{-3.3, 0, 5.3}, 50, 1),
		procedural.NewInstance(vec3{0.3, 0, -6.4}, 0, 1),
	})

	crate := procedural.Crate(1, procedural.ParseColor("#a8977c"))
	procedural.AddInstanced(model, newWood("crates", procedural.White), crate, []scene.Transform{
		procedural.NewInstance(vec3{-3.2, 0, 1.5}, 8, 1.1),
		procedural.NewInstance(vec3{-3.25, 1.1, 1.5}, -15, 0.7),
		procedural.NewInstance(vec3{1.2, 0, -4.2}, 20, 0.85),
	})

	rope := procedural.NewDielectric("coils", "#a8946c", 0.9)
	procedural.AddInstanced(model, rope, buildRopeCoil(), []scene.Transform{
		procedural.NewInstance(vec3{-1.7, 0, 5.2}, 0, 1),
		procedural.NewInstance(vec3{-1.8, 0, 0.9}, 90, 1),
	})
}

// buildRopeCoil returns a flat spiral that lies on y = 0.
func buildRopeCoil() scene.Primitive {
	const (
		turnCount    = 5
		stepsPerTurn = 28
		ropeRadius   = 0.036
		innerRadius  = 0.08
		pitch        = 0.075
	)
	path := shape.SampleCurve(stepsPerTurn*turnCount, func(t float64) vec3 {
		sin, cos := math.Sincos(2 * math.Pi * turnCount * t)
		radius := innerRadius + pitch*turnCount*t
		return vec3{radius * sin, ropeRadius, radius * cos}
	})
	return shape.Tube(ropeRadius, 8, path...)
}

// addBarrels adds barrels that are 1 m tall. Each stave is a separate instance, so that outline effects draw its edges.
func addBarrels(model *scene.Model, barrels []scene.Transform) {
	var staves []scene.Transform
	for _, transform := range barrels {
		for range staveCount {
			transform.Rotation = transform.Rotation.Mul(procedural.Euler(0, 360.0/staveCount, 0))
			staves = append(staves, transform)
		}
	}
	stave := shape.Sheet(2, 8, func(u, v float64) vec3 {
		sin, cos := math.Sincos(2 * math.Pi * u / staveCount)
		radius := computeBarrelRadius(v)
		return vec3{radius * sin, 1 - v, radius * cos}
	})

	procedural.AddInstanced(model, newWood("barrels", "#9c8466"), stave, staves)
	procedural.AddInstanced(model, newWood("barrel heads and hoops", procedural.White), buildBarrelFrame(), barrels)
}

func computeBarrelRadius(y float64) float64 {
	return 0.31 + 0.36*y*(1-y)
}

// buildBarrelFrame returns the two end caps of a barrel and its iron hoops.
func buildBarrelFrame() scene.Primitive {
	const (
		segments       = 2 * staveCount
		hoopHalfHeight = 0.035
		hoopOutset     = 0.008
		hoopThickness  = 0.035
	)
	caps := procedural.Translate(shape.Cylinder(0.305, 0.96, segments), vec3{0, 0.5, 0})

	parts := []scene.Primitive{procedural.Tint(caps, procedural.ParseColor("#b09876"))}
	for _, y := range []float64{0.04, 0.27, 0.73, 0.97} {
		top, bottom := y+hoopHalfHeight, y-hoopHalfHeight
		topRadius := computeBarrelRadius(top) + hoopOutset
		bottomRadius := computeBarrelRadius(bottom) + hoopOutset
		innerRadius := topRadius - hoopThickness
		profile := shape.Profile{
			{innerRadius, bottom}, {innerRadius, top}, {innerRadius, top},
			{topRadius, top}, {topRadius, top}, {bottomRadius, bottom},
		}
		parts = append(parts, procedural.Tint(shape.Lathe(segments, profile...), procedural.ParseColor("#34353a")))
	}
	return shape.Merge(parts...)
}
