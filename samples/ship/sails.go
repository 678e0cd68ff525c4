package ship

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const (
	sailColor      = "#e2e2dc"
	sailWidthRatio = 0.93 // width of a sail relative to the length of its yard
	panelsPerSail  = 9
)

// newSailMaterial returns a material whose emission approximates transmitted moonlight. It adds a texture to model.
func newSailMaterial(model *scene.Model) scene.Material {
	const textureSize = 128
	material := procedural.NewDielectric("sail", sailColor, 0.9)
	material.DoubleSided = true
	material.Emissive = procedural.NewEmissive("", "#b4c8f0", 0.42).Emissive
	material.Textures[scene.EmissiveMap] = procedural.AddTexture(model, textureSize, func(x, y int) vec3 {
		u, v := float64(x)/textureSize, float64(y)/textureSize
		folds := 0.12 * math.Sin(60*u) * (1 - v)
		return procedural.Gray(0.42 + 0.42*v + 0.25*u + folds)
	})
	return material
}

// addSail adds a sail between two yards. Each vertical panel is a separate object, so that outline effects draw the
// seams, which show the curvature.
func (b *riggingBuilder) addSail(m mast, upper, lower yard) {
	computePoint := func(u, v float64) vec3 {
		signedU := 2*u - 1
		arch := 1 - signedU*signedU
		x := sailWidthRatio * signedU * procedural.Lerp(upper.halfLength, lower.halfLength, v)
		y := procedural.Lerp(upper.y-0.1, lower.y+0.15+0.9*arch, v)
		bulge := (0.45 + 0.95*arch) * math.Sin(math.Pi*v*(1-0.3*arch))
		wrinkles := 0.05 * math.Sin(44*u) * (1 - v) * math.Sqrt(v)
		return m.transformYardPoint(x, y, bulge+wrinkles)
	}

	for i := range panelsPerSail {
		brightness := 0.7 + 0.12*procedural.Hash(i, int(upper.y))
		panel := shape.Paint(buildSailPanel(i, computePoint), func(_, normal vec3) vec3 {
			return procedural.Gray(brightness + 0.35*normal.Y())
		})
		b.sails = append(b.sails, panel)
	}

	// The lowest sail has no yard below it, so ropes tie its corners to the rail.
	if lower.y == m.lowestSailY {
		for u, sign := range sideSigns {
			b.addRope(0.022, computePoint(float64(u), 1), computeRailPoint(sign, m.z+4), 0.15)
		}
	}
}

// buildSailPanel tessellates one vertical strip of a sail. Its normals and UVs are continuous with its neighbors'.
func buildSailPanel(index int, computePoint func(u, v float64) vec3) scene.Primitive {
	const delta = 1e-3 // for finite differences
	panel := shape.Surface(6, 14, func(u, v float64) (position, normal vec3) {
		u = (float64(index) + u) / panelsPerSail
		position = computePoint(u, v)
		tangentU := computePoint(u+delta, v).Sub(position)
		tangentV := computePoint(u, v+delta).Sub(position)
		return position, tangentV.Cross(tangentU)
	})
	for i, uv := range panel.UVs[0] {
		panel.UVs[0][i][0] = (float32(index) + uv.X()) / panelsPerSail
	}
	return panel
}

// addFurledSail adds a rolled sail that hangs below a yard in several bulges.
func (b *riggingBuilder) addFurledSail(m mast, spar yard) {
	const bulgeCount = 6
	roll := shape.Sheet(12*bulgeCount, 16, func(u, v float64) vec3 {
		bulge := math.Sqrt(math.Abs(math.Sin(math.Pi * bulgeCount * u)))
		taper := math.Sqrt(math.Abs(math.Sin(math.Pi * u)))
		radius := (0.09 + 0.2*bulge) * taper
		fold := 1 + 0.12*math.Sin(10*math.Pi*v)
		sin, cos := math.Sincos(2 * math.Pi * v)

		x := sailWidthRatio * spar.halfLength * (2*u - 1)
		y := spar.y - 0.08 - 1.3*radius*(1-fold*cos)
		return m.transformYardPoint(x, y, 0.8*radius*fold*sin)
	})
	b.furledSails = append(b.furledSails, roll)
}
