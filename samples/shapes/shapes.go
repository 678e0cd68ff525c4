// Package shapes generates a still life of glazed, metallic and matte solids on a stone slab.
package shapes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type vec3 = mgl64.Vec3

var (
	coneProfile = shape.Profile{
		{0, 0.56}, {0.012, 0.553}, {0.02, 0.535}, {0.215, 0.03}, {0.217, 0.01}, {0.2, 0}, {0, 0},
	}
	slabRimProfile = shape.Profile{
		{1.352, -0.008}, {1.36, -0.03}, {1.36, -0.11}, {1.35, -0.12}, {1.33, -0.12}, {0, -0.12},
	}
)

// solid is one object on the slab.
type solid struct {
	material        scene.Material
	geometry        scene.Primitive
	position        vec3
	angles          vec3    // Euler angles in degrees
	occlusionRadius float64 // of the ambient occlusion that is baked into the slab
}

// Defaults returns a slightly elevated camera with a narrow field of view.
func Defaults() request.Request {
	return request.Request{
		Camera:   request.Camera{Azimuth: new(20.0), Elevation: new(18.0), FOV: new(28.0), Margin: new(0.08)},
		Lighting: request.Lighting{GroundShadow: request.GroundShadow{Enabled: new(true)}},
	}
}

// Build generates the model. The top of the slab is at y = 0.
func Build() *scene.Model {
	solids := buildSolids()
	model := shape.NewModel()
	procedural.AddMerged(model, procedural.NewDielectric("slab", "#a9a59e", 0.8), buildSlab(solids))
	for _, solid := range solids {
		geometry := procedural.Transform(solid.geometry, solid.position, procedural.Euler(solid.angles.Elem()))
		procedural.AddMerged(model, solid.material, geometry)
	}
	chain := procedural.AddMerged(model, procedural.NewMetal("chain", "#ffd38a", 0.22), buildChain()...)
	model.Nodes[chain].Extras = scene.Extras{"xray": true}
	return model
}

// buildChain returns three links inside the vase, which only the x-ray effect shows.
func buildChain() []scene.Primitive {
	var links []scene.Primitive
	for index := range 3 {
		position := vec3{-0.55, 0.28 + 0.19*float64(index), -0.3}
		link := procedural.Rotate(shape.Torus(0.13, 0.034, 32), 90, 0, 0)
		links = append(links, procedural.Transform(link, position, procedural.Euler(0, 80*float64(index)-20, 0)))
	}
	return links
}

func buildSolids() []solid {
	return []solid{
		{
			material:        procedural.NewDielectric("vase", "#0c6470", 0.12),
			geometry:        buildVase(),
			position:        vec3{-0.55, 0, -0.3},
			occlusionRadius: 0.36,
		},
		{
			material:        procedural.NewMetal("ring", "#ffd38a", 0.22),
			geometry:        shape.Torus(0.42, 0.13, 80),
			position:        vec3{0.42, 0.55, -0.52},
			angles:          vec3{90, -8, 0},
			occlusionRadius: 0.25,
		},
		{
			material:        procedural.NewDielectric("cube", "#d4552e", 0.5),
			geometry:        shape.RoundedBox(0.5, 0.5, 0.5, 0.05, 4),
			position:        vec3{0.72, 0.25, 0.36},
			angles:          vec3{0, -16, 0},
			occlusionRadius: 0.38,
		},
		{
			material:        procedural.NewMetal("ball", "#eceff2", 0.07),
			geometry:        shape.Sphere(0.28, 64),
			position:        vec3{0, 0.28, 0.62},
			occlusionRadius: 0.24,
		},
		{
			material:        procedural.NewDielectric("cone", "#27304f", 0.35),
			geometry:        shape.Lathe(64, coneProfile...),
			position:        vec3{-0.72, 0, 0.62},
			occlusionRadius: 0.24,
		},
		{
			material:        procedural.NewDielectric("pearl", "#f4efe6", 0.25),
			geometry:        shape.Sphere(0.11, 40),
			position:        vec3{0.52, 0.11, 0.98},
			occlusionRadius: 0.1,
		},
	}
}

// buildSlab returns a disc whose vertex colors hold the ambient occlusion of solids.
func buildSlab(solids []solid) scene.Primitive {
	const topRadius, maxOcclusion = 1.33, 0.75
	top := shape.SampleCurve(32, func(t float64) mgl64.Vec2 { return mgl64.Vec2{topRadius * t, 0} })
	slab := shape.Lathe(112, slices.Concat(top, slabRimProfile)...)

	return shape.Paint(slab, func(position, _ vec3) vec3 {
		visibility := 1.0
		for i := range solids {
			offset := position.Sub(solids[i].position)
			distance := math.Hypot(offset.X(), offset.Z())
			visibility *= 1 - maxOcclusion*procedural.Gaussian(distance/solids[i].occlusionRadius)
		}
		return procedural.Gray(visibility)
	})
}

func buildVase() scene.Primitive {
	const height, neckRadius = 1.55, 0.085
	interior := shape.Profile{{0, height - 0.3}, {0.06, height - 0.2}, {0.08, height - 0.05}, {0.135, height + 0.01}}
	exterior := shape.SampleCurve(56, func(t float64) mgl64.Vec2 {
		bulge := 0.33 * procedural.Gaussian((t-0.7)/0.27)
		rimFlare := 0.07 * math.Exp(-t/0.05)
		return mgl64.Vec2{neckRadius + bulge + rimFlare, height * (1 - t)}
	})
	base := shape.Profile{{0, 0}}
	return shape.Lathe(72, slices.Concat(interior, exterior, base)...)
}
