package ship

import (
	"slices"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// The forecastle is the raised deck from forecastleZ to the bow.
const (
	forecastleZ         = -7.0
	forecastleHeight    = 1.9
	balustradeHalfWidth = 2.5 // the stairs are outside this
)

var balusterProfile = shape.Profile{{0.05, 0.85}, {0.03, 0.72}, {0.04, 0.5}, {0.075, 0.28}, {0.035, 0.14}, {0.06, 0}}

func addDeck(model *scene.Model) {
	const (
		textureSize = 128
		seamWidth   = 2 // texels
		seamLevel   = 0.45
	)
	material := newWood("plank", "#c4b49a")
	material.Textures[scene.BaseColorMap] = procedural.AddTexture(model, textureSize, func(x, y int) vec3 {
		if x < seamWidth || x >= textureSize-seamWidth {
			return procedural.Gray(seamLevel)
		}
		grain := procedural.FBM(float64(x)/7, float64(y)/40, 3)
		return procedural.Gray(0.94 + 0.07*grain)
	})

	mainDeck := buildPlanks(0, forecastleZ, sternZ)
	forecastleDeck := buildPlanks(forecastleHeight, bowZ, forecastleZ)
	procedural.AddSeparate(model, material, slices.Concat(mainDeck, forecastleDeck)...)
}

// buildPlanks returns staggered planks at height y that cover the deck from minZ to maxZ, clipped to its outline.
func buildPlanks(y, minZ, maxZ float64) []scene.Primitive {
	const (
		width       = 0.35
		length      = 5.4
		rowsPerSide = 12
	)
	var planks []scene.Primitive
	for row := -rowsPerSide; row < rowsPerSide; row++ {
		left := float64(row) * width
		stagger := length * float64((row+rowsPerSide)*2%5) / 5
		for start := minZ - stagger; start < maxZ; start += length {
			plank := shape.Surface(1, 8, func(u, v float64) (position, normal vec3) {
				z := procedural.Lerp(max(start, minZ), min(start+length, maxZ), v)
				halfWidth := computeHalfWidth(z)
				x := min(max(left+u*width, -halfWidth), halfWidth)
				return vec3{x, y, z}, vec3{0, 1, 0}
			})
			if len(plank.Indices) > 0 {
				brightness := 0.8 + 0.2*procedural.Hash(row, len(planks))
				planks = append(planks, procedural.Tint(plank, procedural.Gray(brightness)))
			}
		}
	}
	return planks
}

func addForecastle(model *scene.Model) {
	const z, doorOffset = forecastleZ, 1.5
	procedural.AddSeparate(model, newWood("bulkhead", "#6e5648"), buildBulkhead()...)

	trim := buildBalustrade()
	var doors []scene.Primitive
	for _, sign := range sideSigns {
		x := sign * doorOffset
		doorFrame := procedural.Box(vec3{x - 0.5, 0, z}, vec3{x + 0.5, 1.68, z + 0.06})
		trim = append(trim, doorFrame)
		trim = append(trim, buildStairs(sign)...)
		doors = append(doors, procedural.Box(vec3{x - 0.39, 0.12, z}, vec3{x + 0.39, 1.57, z + 0.08}))
	}
	procedural.AddMerged(model, newWood("forecastle trim", "#a08e74"), trim...)
	procedural.AddMerged(model, newWood("doors", "#2a2018"), doors...)
}

// buildBulkhead returns the boards of the wall between the main deck and the forecastle.
func buildBulkhead() []scene.Primitive {
	const z, boardCount, gap = forecastleZ, 6, 0.01
	halfWidth := computeHalfWidth(z)
	boards := make([]scene.Primitive, boardCount)
	for i := range boards {
		bottom := forecastleHeight * float64(i) / boardCount
		top := bottom + forecastleHeight/boardCount - gap
		boards[i] = procedural.Box(vec3{-halfWidth, bottom, z - 0.1}, vec3{halfWidth, top, z + 0.01*float64(i%2)})
	}
	return boards
}

func buildBalustrade() []scene.Primitive {
	const y, z, balustersPerSide = forecastleHeight, forecastleZ, 7
	halfWidth := computeHalfWidth(z)
	edgeBeam := procedural.Box(vec3{-halfWidth, y - 0.1, z - 0.1}, vec3{halfWidth, y + 0.04, z + 0.18})
	handrail := procedural.Box(
		vec3{-balustradeHalfWidth, y + 0.85, z - 0.08},
		vec3{balustradeHalfWidth, y + 0.95, z + 0.1},
	)

	parts := []scene.Primitive{edgeBeam, handrail}
	baluster := shape.Lathe(10, balusterProfile...)
	for i := -balustersPerSide; i <= balustersPerSide; i++ {
		x := (balustradeHalfWidth - 0.08) * float64(i) / balustersPerSide
		parts = append(parts, procedural.Translate(baluster, vec3{x, y, z}))
	}
	return parts
}

func buildStairs(sign float64) []scene.Primitive {
	const (
		stepCount = 7
		run       = 1.4
		topZ      = forecastleZ + 0.1
		bottomZ   = topZ + run
	)
	innerX := sign * (balustradeHalfWidth + 0.15)
	outerX := sign * (balustradeHalfWidth + 1.05)

	var parts []scene.Primitive
	for _, x := range []float64{innerX, outerX} {
		parts = append(parts, procedural.Beam(0.07, 0.22, vec3{x, 0, bottomZ}, vec3{x, forecastleHeight, topZ}))
	}
	tread := shape.Box(0.9, 0.05, 0.24)
	for step := 1.0; step < stepCount; step++ {
		center := vec3{(innerX + outerX) / 2, forecastleHeight * step / stepCount, bottomZ - run*step/stepCount}
		parts = append(parts, procedural.Translate(tread, center))
	}
	return parts
}
