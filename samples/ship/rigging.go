package ship

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// yardAngle is the rotation of the yards about the Y axis, in degrees.
const yardAngle = 24

// mast describes a mast and its yards. A sail hangs from each yard to the yard below it.
type mast struct {
	z           float64
	lowestSailY float64 // height of the lower edge of the lowest sail; 0 means that the sail is furled
	yards       []yard  // from bottom to top
}

// yard is a horizontal spar that carries a sail.
type yard struct {
	y, halfLength float64
}

var (
	mainmast = mast{
		z:     0,
		yards: []yard{{y: 7.2, halfLength: 5.6}, {y: 13, halfLength: 4.2}, {y: 17, halfLength: 2.8}},
	}
	foremast = mast{
		z:           -9.5,
		lowestSailY: 4.3,
		yards:       []yard{{y: 8.4, halfLength: 4.7}, {y: 12.8, halfLength: 3.5}, {y: 16, halfLength: 2.3}},
	}
)

// platform returns the center of the platform above the lowest yard.
func (m mast) platform() vec3 {
	return vec3{0, m.yards[0].y + 1, m.z}
}

// tip returns the highest point of the mast.
func (m mast) tip() vec3 {
	return vec3{0, m.yards[len(m.yards)-1].y + 1.5, m.z}
}

// transformYardPoint converts a point to model space. The point is at x along the yards, at height y, and the distance
// forward in front of them.
func (m mast) transformYardPoint(x, y, forward float64) vec3 {
	const yardOffset = 0.42 // from the axis of the mast
	return procedural.Euler(0, yardAngle, 0).Rotate(vec3{x, y, -yardOffset - forward}).Add(vec3{0, 0, m.z})
}

// riggingBuilder collects the parts of the rigging by material.
type riggingBuilder struct {
	spars, ropes, sails, furledSails []scene.Primitive
}

func addRigging(model *scene.Model) {
	var builder riggingBuilder
	for _, mast := range []mast{mainmast, foremast} {
		builder.addMast(mast)
		builder.addYards(mast)
		for _, sign := range sideSigns {
			builder.addShrouds(mast, sign)
		}
	}
	builder.addBowspritAndStays()

	procedural.AddMerged(model, newWood("spars", "#8f7e68"), builder.spars...)
	procedural.AddMerged(model, procedural.NewDielectric("rigging", "#8a8478", 0.9), builder.ropes...)
	procedural.AddMerged(model, procedural.NewDielectric("furled sail", sailColor, 0.9), builder.furledSails...)
	procedural.AddSeparate(model, newSailMaterial(model), builder.sails...)
}

// addRope adds a parabola from start to end whose midpoint is sag below the straight line.
func (b *riggingBuilder) addRope(radius float64, start, end vec3, sag float64) {
	steps := 1
	if sag > 0 {
		steps = 12
	}
	path := shape.SampleCurve(steps, func(t float64) vec3 {
		return procedural.Mix(start, end, t).Sub(vec3{0, 4 * sag * t * (1 - t), 0})
	})
	b.ropes = append(b.ropes, shape.Tube(radius, 5, path...))
}

// addMast adds the pole, its platform, and the rope bands around its lower part.
func (b *riggingBuilder) addMast(m mast) {
	const segments, bandSpacing = 24, 1.3
	platformY, tipY := m.platform().Y(), m.tip().Y()
	profile := shape.Profile{
		{0, tipY}, {0.08, tipY}, {0.18, platformY + 1}, {0.24, platformY + 1},
		{0.31, 0.25}, {0.31, 0.25}, {0.46, 0.15}, {0.48, 0},
	}
	pole := procedural.Translate(shape.Lathe(segments, profile...), vec3{0, 0, m.z})
	platform := procedural.Translate(shape.Cylinder(1.05, 0.14, segments), m.platform())
	b.spars = append(b.spars, pole, platform)

	for y := 1.9; y < platformY-1.5; y += bandSpacing {
		band := shape.Cylinder(0.335-0.07*y/platformY, 0.16, segments)
		b.ropes = append(b.ropes, procedural.Translate(band, vec3{0, y, m.z}))
	}
}

// addYards adds the yards of a mast and their sails.
func (b *riggingBuilder) addYards(m mast) {
	lower := yard{y: m.lowestSailY, halfLength: m.yards[0].halfLength * 0.9}
	for _, upper := range m.yards {
		b.addYard(m, upper)
		if lower.y == 0 {
			b.addFurledSail(m, upper)
		} else {
			b.addSail(m, upper, lower)
		}
		lower = upper
	}
}

// addYard adds one spar, and ropes from each of its ends to the mast and to the rail.
func (b *riggingBuilder) addYard(m mast, spar yard) {
	const ropeRadius = 0.016
	half := spar.halfLength
	profile := shape.Profile{
		{0, half}, {0.06, half}, {0.13, half / 2}, {0.15, 0}, {0.13, -half / 2}, {0.06, -half}, {0, -half},
	}
	center := m.transformYardPoint(0, spar.y, 0)
	rotation := procedural.Euler(0, yardAngle, 0).Mul(procedural.Euler(0, 0, 90))
	b.spars = append(b.spars, procedural.Transform(shape.Lathe(12, profile...), center, rotation))

	for _, sign := range sideSigns {
		end := m.transformYardPoint(sign*half, spar.y, 0)
		b.addRope(ropeRadius, end, vec3{0, min(spar.y+3, m.tip().Y()), m.z}, 0)
		b.addRope(ropeRadius, end, computeRailPoint(sign, m.z+4+spar.y/8), 0.5)
	}
}

// addShrouds adds the ropes that support one side of a mast, with their tensioning blocks and ladder rungs.
func (b *riggingBuilder) addShrouds(m mast, sign float64) {
	const (
		shroudCount   = 5
		shroudSpacing = 0.62
		rungSpacing   = 0.052 // fraction of a shroud's length
	)
	computePoint := func(shroud int, t float64) vec3 {
		bottom := computeRailPoint(sign, m.z+0.2+shroudSpacing*float64(shroud))
		top := m.platform().Add(vec3{sign * 0.35, 0, 0.06 * float64(shroud)})
		return procedural.Mix(bottom, top, t)
	}

	block := procedural.Scale(shape.Sphere(0.12, 12), 0.6, 1, 1)
	blockRotation := procedural.Euler(0, 0, 28*sign)
	for shroud := range shroudCount {
		b.addRope(0.028, computePoint(shroud, 0), computePoint(shroud, 1), 0)
		for _, t := range []float64{0.035, 0.09} {
			b.spars = append(b.spars, procedural.Transform(block, computePoint(shroud, t), blockRotation))
		}
	}
	for t := 0.14; t < 0.92; t += rungSpacing {
		b.addRope(0.016, computePoint(0, t), computePoint(shroudCount-1, t), 0)
	}

	// The upper shrouds run from the edge of the platform to below the tip.
	for i := -1; i <= 1; i++ {
		b.addRope(0.02, m.platform().Add(vec3{sign * 0.95, 0, 0.35 * float64(i)}), m.tip().Sub(vec3{0, 1, 0}), 0)
	}
}

// addBowspritAndStays adds the spar that extends from the bow, and the ropes that run forward from the masts.
func (b *riggingBuilder) addBowspritAndStays() {
	base := vec3{0, forecastleHeight, bowZ + 2}
	tip := vec3{0, 5.2, bowZ - 7}
	b.spars = append(b.spars, procedural.Rod(0.2, base, tip))

	b.addRope(0.04, mainmast.platform(), vec3{0, 3, foremast.z}, 0.3)
	b.addRope(0.025, mainmast.tip(), foremast.platform(), 0.3)
	b.addRope(0.04, foremast.platform(), procedural.Mix(base, tip, 0.5), 0.2)
	b.addRope(0.025, foremast.tip(), tip, 0.3)
}
