package valley

import (
	"github.com/go-gl/mathgl/mgl32"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// rockShape describes a rock: a sphere with a radius of about 1, clipped by random planes, with moss on top.
type rockShape struct {
	seed         int
	subdivisions int
	mossOpacity  float64
}

func (r rockShape) build() scene.Primitive {
	const flatness = 0.6
	planes := generateClipPlanes(r.seed)

	cornerRadius := 1 - 0.5/float64(r.subdivisions+1)
	sphere := shape.Weld(shape.RoundedBox(2, 2, 2, cornerRadius, r.subdivisions))
	rock := shape.Deform(sphere, func(position, _ vec3) vec3 {
		direction := position.Normalize()
		inverseRadius := 0.85
		for _, plane := range planes {
			inverseRadius = max(inverseRadius, plane.Dot(direction))
		}
		return direction.Mul((1 + 0.09*computeRockNoise(direction)) / inverseRadius)
	})
	rock = shape.Facet(rock, flatness)
	rock.UVs = [][]mgl32.Vec2{computeBoxMappedUVs(rock)}

	darkColor := procedural.ParseColor("#45484d")
	lightColor := procedural.ParseColor("#85857f")
	rockMossColor := procedural.ParseColor("#6a7c40")
	return shape.Paint(rock, func(position, _ vec3) vec3 {
		noise := computeRockNoise(position)
		skyVisibility := 0.45 + 0.55*procedural.Smoothstep(-0.1, 0.5, position.Y())
		stoneColor := procedural.Mix(darkColor, lightColor, 0.4+0.6*noise).Mul(skyVisibility)
		mossMask := procedural.Smoothstep(0.6, 0.72, position.Y()+0.5*noise)
		return procedural.Mix(stoneColor, rockMossColor, r.mossOpacity*mossMask)
	})
}

// generateClipPlanes returns random planes, each as its normal divided by its distance from the origin.
func generateClipPlanes(seed int) []vec3 {
	const planeCount = 26
	random := procedural.Random{Seed: seed}
	planes := make([]vec3, planeCount)
	for i := range planes {
		normal := vec3{random.Uniform(-1, 1), random.Uniform(-1, 1), random.Uniform(-1, 1)}.Normalize()
		planes[i] = normal.Mul(random.Uniform(1, 1.45))
	}
	return planes
}

func computeRockNoise(position vec3) float64 {
	x, y, z := position.Elem()
	return procedural.FBM(3*x+2*y, 3*z-2*y, 3)
}

// computeBoxMappedUVs projects each triangle of a faceted primitive along the dominant axis of its first normal.
func computeBoxMappedUVs(faceted scene.Primitive) []mgl32.Vec2 {
	const uvScale = 0.45
	uvs := make([]mgl32.Vec2, len(faceted.Positions))
	for i, position := range faceted.Positions {
		normal := faceted.Normals[i-i%3]
		absX, absY, absZ := mgl32.Abs(normal.X()), mgl32.Abs(normal.Y()), mgl32.Abs(normal.Z())

		var uv mgl32.Vec2
		switch max(absX, absY, absZ) {
		case absX:
			uv = mgl32.Vec2{position.Z(), position.Y()}
		case absY:
			uv = mgl32.Vec2{position.X(), position.Z()}
		default:
			uv = position.Vec2()
		}
		uvs[i] = uv.Mul(uvScale)
	}
	return uvs
}
