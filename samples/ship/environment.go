package ship

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// horizonRadius is small, so that one shadow map covers the scene and still resolves detail on the deck.
const horizonRadius = 36

// addSea adds a concave disc whose rim is at the height of the camera, where a true horizon would be.
func addSea(model *scene.Model) {
	const waterlineY, tileSize = -2.2, 16
	rimY := cameraPosition.Y() - 0.2
	sea := shape.Sheet(240, 80, func(u, v float64) vec3 {
		sin, cos := math.Sincos(2 * math.Pi * u)
		x, z := horizonRadius*v*sin, horizonRadius*v*cos
		meanY := procedural.Lerp(waterlineY, rimY, 2*procedural.Smoothstep(0.42, 1.58, v))
		waveHeight := 0.7 * procedural.FBM((x+0.6*z)/2.2, (z-0.6*x)/0.9, 2) * (1.12 - v)
		return vec3{x, meanY + waveHeight, z}
	})

	material := procedural.NewDielectric("sea", procedural.White, 0.45)
	material.Textures[scene.BaseColorMap] = addWaveTexture(model)
	procedural.AddMerged(model, material, procedural.ProjectUVs(sea, tileSize))
}

func addWaveTexture(model *scene.Model) *scene.Texture {
	const size, period = 256, 8
	troughColor := vec3{0.06, 0.14, 0.24}
	crestColor := vec3{0.62, 0.7, 0.8}
	return procedural.AddTexture(model, size, func(x, y int) vec3 {
		u, v := float64(x)*period/size, float64(y)*period/size
		height := procedural.PeriodicNoise(u, 4*v, period) + 0.4*procedural.PeriodicNoise(4*u, 8*v, 4*period)
		return procedural.Mix(troughColor, crestColor, procedural.Smoothstep(0.55, 0.95, height))
	})
}

// addMoon adds a disc parallel to the image plane. A wide field of view would project a sphere to an ellipse.
func addMoon(model *scene.Model) {
	const radius, textureSize = 2.3, 128
	material := procedural.NewEmissive("moon", "#f2f4ff", 1.5)
	material.Textures[scene.EmissiveMap] = procedural.AddTexture(model, textureSize, func(x, y int) vec3 {
		darkness := procedural.Smoothstep(-0.1, 0.4, procedural.FBM(float64(x)/11, float64(y)/22, 4))
		return procedural.Gray(1 - 0.25*darkness)
	})

	disc := procedural.Scale(shape.Sphere(radius, 48), 1, 1, 0.1)
	offset := procedural.Euler(-moonElevation, moonAzimuth, 0).Rotate(vec3{0, 0, horizonRadius})
	rotation := mgl64.QuatBetweenVectors(vec3{0, 0, 1}, cameraPosition.Sub(cameraTarget))
	procedural.AddMerged(model, material, procedural.Transform(disc, cameraPosition.Add(offset), rotation))
}

func addStars(model *scene.Model) {
	const starCount = 260
	random := procedural.Random{Seed: 1}
	stars := make([]scene.Primitive, starCount)
	for i := range stars {
		elevation := mgl64.RadToDeg(math.Asin(random.Uniform(0.15, 0.75)))
		azimuth := random.Uniform(0, 360)
		size := random.Uniform(0, 1)

		rotation := procedural.Euler(elevation, azimuth, 0)
		star := shape.Sphere(0.022+0.04*size*size, 4)
		stars[i] = procedural.Transform(star, rotation.Rotate(vec3{0, 0, -horizonRadius}), rotation)
	}
	procedural.AddMerged(model, procedural.NewEmissive("stars", "#cfdcff", 0.9), stars...)
}
