package warehouse

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const (
	hallHalfWidth = 10.0
	hallHeight    = 6.5
	hallBackZ     = -8.0
	hallFrontZ    = 8.0
	pillarSpacing = 4.0
	wallLampY     = 3.9
)

var walls = []struct {
	position   vec3
	width, yaw float64
}{
	{position: vec3{0, 0, hallBackZ}, width: 2 * hallHalfWidth, yaw: 0},
	{position: vec3{-hallHalfWidth, 0, 0}, width: hallFrontZ - hallBackZ, yaw: 90},
	{position: vec3{hallHalfWidth, 0, 0}, width: hallFrontZ - hallBackZ, yaw: -90},
}

func addWalls(model *scene.Model) {
	var structures, lamps []scene.Primitive
	for _, wall := range walls {
		rotation := procedural.Euler(0, wall.yaw, 0)
		structure := shape.Merge(buildWallSheet(wall.width), buildWallFrame(wall.width))
		structures = append(structures, procedural.Transform(structure, wall.position, rotation))
		lamps = append(lamps, procedural.Transform(buildWallLamps(wall.width), wall.position, rotation))
	}
	procedural.AddMerged(model, procedural.NewDielectric("walls", procedural.White, 0.7), structures...)
	procedural.AddMerged(model, procedural.NewEmissive("lamps", "#b4fff8", 2.5), lamps...)
}

// buildCorrugatedSheet returns a sheet that faces +Z, is centered on x = 0, and has its base at y = 0.
func buildCorrugatedSheet(width, height, ribSpacing float64, rows int) scene.Primitive {
	ribCount := math.Round(width / ribSpacing)
	amplitude := 0.12 * ribSpacing
	return shape.Sheet(4*int(ribCount), rows, func(u, v float64) vec3 {
		return vec3{width * (u - 0.5), height * (1 - v), amplitude * math.Sin(2*math.Pi*(u*ribCount+0.125))}
	})
}

// buildWallSheet returns a corrugated wall whose vertex colors hold the baked light of the wall lamps.
func buildWallSheet(width float64) scene.Primitive {
	unlitColor := procedural.ParseColor("#333f45")
	litColor := procedural.ParseColor("#8fdcdc")
	return shape.Paint(buildCorrugatedSheet(width, hallHeight, 0.36, 13), func(position, _ vec3) vec3 {
		offsetX := math.Mod(position.X()+width/2, pillarSpacing) - pillarSpacing/2 // from the nearest lamp
		depthBelowLamp := wallLampY - position.Y()

		cutoff := procedural.Smoothstep(-0.4, 0.2, depthBelowLamp)
		cone := procedural.Gaussian(offsetX / (0.8 + 0.4*math.Abs(depthBelowLamp)))
		attenuation := math.Exp(-math.Abs(depthBelowLamp) / 1.5)
		return procedural.Mix(unlitColor, litColor, cutoff*cone*attenuation)
	})
}

// buildWallFrame returns the beams, pillars and pipes of one wall.
func buildWallFrame(width float64) scene.Primitive {
	left, right := -width/2, width/2
	baseboard := procedural.Box(vec3{left, 0, -0.1}, vec3{right, 0.5, 0.12})
	lampBeam := procedural.Box(vec3{left, wallLampY + 0.08, 0}, vec3{right, wallLampY + 0.26, 0.24})

	parts := []scene.Primitive{baseboard, lampBeam}
	for x := left; x <= right; x += pillarSpacing {
		web := procedural.Box(vec3{x - 0.06, 0, 0}, vec3{x + 0.06, hallHeight, 0.3})
		flange := procedural.Box(vec3{x - 0.18, 0, 0.3}, vec3{x + 0.18, hallHeight, 0.34})
		parts = append(parts, web, flange)
	}
	for _, pipeY := range []float64{4.65, 4.9} {
		parts = append(parts, procedural.Rod(0.07, vec3{left, pipeY, 0.42}, vec3{right, pipeY, 0.42}))
	}
	return procedural.Tint(shape.Merge(parts...), steelColor)
}

// buildWallLamps returns one fluorescent tube between each pair of pillars.
func buildWallLamps(width float64) scene.Primitive {
	const radius, margin, z = 0.035, 1.3, 0.18
	var tubes []scene.Primitive
	for x := -width / 2; x < width/2; x += pillarSpacing {
		start := vec3{x + margin, wallLampY, z}
		end := vec3{x + pillarSpacing - margin, wallLampY, z}
		tubes = append(tubes, procedural.Rod(radius, start, end))
	}
	return shape.Merge(tubes...)
}

func addTrusses(model *scene.Model) {
	const (
		bottomY       = hallHeight - 1
		topY          = hallHeight - 0.1
		chordWidth    = 0.14
		diagonalWidth = 0.07
	)
	var beams []scene.Primitive
	for z := hallBackZ + pillarSpacing; z < hallFrontZ; z += pillarSpacing {
		for _, y := range []float64{bottomY, topY} {
			chord := procedural.Beam(chordWidth, chordWidth, vec3{-hallHalfWidth, y, z}, vec3{hallHalfWidth, y, z})
			beams = append(beams, chord)
		}
		for x := 1 - hallHalfWidth; x < hallHalfWidth; x += 2 {
			for _, topX := range []float64{x - 1, x + 1} {
				diagonal := procedural.Beam(diagonalWidth, diagonalWidth, vec3{topX, topY, z}, vec3{x, bottomY, z})
				beams = append(beams, diagonal)
			}
		}
	}
	procedural.AddMerged(model, procedural.NewDielectric("trusses", "#2c363b", 0.6), beams...)
}
