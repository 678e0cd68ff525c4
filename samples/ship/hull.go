package ship

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const (
	bowZ         = -15.0
	sternZ       = 13.0
	keelY        = -3.0
	maxHalfWidth = 4.2
	railHeight   = 1.15
	railGap      = 0.7 // height of the opening below the rail, through which moonlight reaches the deck
	hullSegments = 56  // from bow to stern
	hullOutset   = 0.03
)

// computeHalfWidth returns half the width of the deck at z.
func computeHalfWidth(z float64) float64 {
	if z > 0 {
		return maxHalfWidth - 1.1*z*z/(sternZ*sternZ)
	}
	return maxHalfWidth * math.Sqrt(max(0, 1-math.Pow(z/bowZ, 4)))
}

// computeRailY returns the height of the rail at z, which rises toward the forecastle.
func computeRailY(z float64) float64 {
	const rise = forecastleHeight + railGap - railHeight
	return railHeight + rise*procedural.Smoothstep(forecastleZ+3, forecastleZ-0.5, z)
}

// computeRailPoint returns the point of the rail at z on the side with the given sign.
func computeRailPoint(sign, z float64) vec3 {
	return vec3{sign * computeHalfWidth(z), computeRailY(z), z}
}

// computeHullZ maps t in [0, 1] to z from bow to stern. Samples are denser at the bow, where the curvature is high.
func computeHullZ(t float64) float64 {
	return procedural.Lerp(bowZ, sternZ, t*t)
}

func addHull(model *scene.Model) {
	var strakes, shell, rails []scene.Primitive
	for _, sign := range sideSigns {
		strakes = append(strakes, buildStrakes(sign)...)
		shell = append(shell, buildHullSide(sign))
		rails = append(rails, buildRail(sign)...)
	}
	shell = append(shell, buildTransom())

	strakeMaterial := newWood("strake", "#6e5648")
	strakeMaterial.DoubleSided = true
	procedural.AddSeparate(model, strakeMaterial, strakes...)

	hullMaterial := newWood("hull", "#3a2c22")
	hullMaterial.DoubleSided = true
	procedural.AddMerged(model, hullMaterial, shell...)

	procedural.AddMerged(model, newWood("rails", "#66584a"), rails...)
}

// buildStrakes returns the overlapping boards between the deck and the opening below the rail.
func buildStrakes(sign float64) []scene.Primitive {
	const strakeCount = 2
	strakes := make([]scene.Primitive, strakeCount)
	for i := range strakes {
		strake := shape.Sheet(hullSegments, 1, func(u, v float64) vec3 {
			z := computeHullZ(u)
			y := (computeRailY(z) - railGap) * (float64(i+1) - 1.2*v) / strakeCount
			return vec3{sign * (computeHalfWidth(z) + hullOutset*v), y, z}
		})
		strakes[i] = procedural.Tint(strake, procedural.Gray(0.7+0.3*procedural.Hash(i, 4)))
	}
	return strakes
}

// buildHullSide returns the surface from the deck to the keel, which has an elliptical cross section.
func buildHullSide(sign float64) scene.Primitive {
	return shape.Sheet(hullSegments, 8, func(u, v float64) vec3 {
		z := computeHullZ(u)
		return vec3{sign * (computeHalfWidth(z) + hullOutset) * math.Sqrt(1-v*v), keelY * v, z}
	})
}

// buildTransom returns the flat surface that closes the stern.
func buildTransom() scene.Primitive {
	return shape.Sheet(1, 8, func(u, v float64) vec3 {
		y := procedural.Lerp(railHeight, keelY, v)
		taper := math.Sqrt(max(0, 1-min(y, 0)*y/(keelY*keelY)))
		return vec3{(2*u - 1) * computeHalfWidth(sternZ) * taper, y, sternZ}
	})
}

// buildRail returns the handrail of one side and its posts.
func buildRail(sign float64) []scene.Primitive {
	const postSpacing, postWidth = 1.1, 0.12
	path := shape.SampleCurve(hullSegments, func(t float64) vec3 { return computeRailPoint(sign, computeHullZ(t)) })

	parts := []scene.Primitive{shape.Tube(0.075, 10, path...)}
	for z := bowZ + 0.6; z < sternZ; z += postSpacing {
		x := sign * (computeHalfWidth(z) - 0.07)
		top := computeRailY(z)
		bottom := max(top-railHeight, 0)
		parts = append(parts, procedural.Beam(postWidth, postWidth, vec3{x, bottom, z}, vec3{x, top, z}))
	}
	return parts
}
