package valley

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const (
	riverMinZ = -215
	riverMaxZ = 90
)

// computeRiverCenterX returns the x coordinate of the river's center line.
func computeRiverCenterX(z float64) float64 {
	meander := 11 * math.Sin(6*math.Log1p(math.Abs(z)/55)+1.1)
	bendAroundPorter := 20 * procedural.Smoothstep(-30, 10, z)
	return 4 + meander + bendAroundPorter
}

// computeShoreDistance returns the approximate signed distance to the shore, which is negative in the river.
func computeShoreDistance(x, z float64) float64 {
	distancePastEnd := max(riverMinZ-z, z-riverMaxZ, 0)
	z = min(max(z, riverMinZ), riverMaxZ)

	centerX := computeRiverCenterX(z)
	slope := computeRiverCenterX(z+1) - centerX
	lateralDistance := (x - centerX) / math.Hypot(1, slope)

	poolWidening := 2.6 * procedural.Gaussian((z+48)/14)
	halfWidth := 4.2 + poolWidening + 1.8*procedural.FBM(x/6, z/6, 3)
	return math.Hypot(lateralDistance, distancePastEnd) - halfWidth
}

// computeRiverDepth returns the maximum depth at z. The river is a ford near the porter and a deep pool upstream.
func computeRiverDepth(z float64) float64 {
	const fordDepth, poolExtraDepth = 0.55, 2.7
	return fordDepth + poolExtraDepth*procedural.Smoothstep(-25, -46, z)
}

func addRiver(model *scene.Model, normalMap *scene.Texture) {
	const (
		halfWidth = 15
		margin    = 8 // the surface extends this far under the terrain at each end
		tileSize  = 20
	)
	surface := shape.Sheet(20, 120, func(u, v float64) vec3 {
		z := procedural.Lerp(riverMinZ-margin, riverMaxZ+margin, v)
		return vec3{computeRiverCenterX(z) + halfWidth*(2*u-1), 0, z}
	})

	shallowColor := procedural.ParseColor("#5c8c8c")
	deepColor := procedural.ParseColor("#134654")
	surface.Colors = shape.MapVertices(surface, func(position, _ vec3) mgl32.Vec4 {
		depth := -computeHeight(position.X(), position.Z())
		color := procedural.Mix(shallowColor, deepColor, procedural.Smoothstep(0, 1.6, depth))
		alpha := procedural.Lerp(0.4, 0.95, procedural.Smoothstep(-0.2, 1.2, depth))
		return mgl32.Vec4{float32(color[0]), float32(color[1]), float32(color[2]), float32(alpha)}
	})

	material := procedural.NewDielectric("river", procedural.White, 0.12)
	material.AlphaMode = scene.Blend
	material.Textures[scene.NormalMap] = normalMap
	material.NormalScale = 0.25
	node := procedural.AddMerged(model, material, procedural.ProjectUVs(surface, tileSize))
	tagSurface(model, node, "water")
}
