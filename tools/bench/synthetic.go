package main

import (
	"fmt"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/model/gltf"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// syntheticModels holds the generators of the models that are too large to distribute, by file name.
var syntheticModels = map[string]func() *scene.Model{
	"1 triangle.glb":       newTriangleModel,
	"20k triangles.glb":    func() *scene.Model { return newTerrainModel(20_000) },
	"200k triangles.glb":   func() *scene.Model { return newTerrainModel(200_000) },
	"2M triangles.glb":     func() *scene.Model { return newTerrainModel(2_000_000) },
	"20M triangles.glb":    func() *scene.Model { return newTerrainModel(20_000_000) },
	"10k nodes.glb":        func() *scene.Model { return newSphereGridModel(10_000, 1) },
	"1k materials.glb":     func() *scene.Model { return newSphereGridModel(1000, 1000) },
	"50k instances.glb":    func() *scene.Model { return newInstancedModel(50_000) },
	"6k blended quads.glb": func() *scene.Model { return newBlendedQuadsModel(6000) },
}

func writeModel(path string, model *scene.Model) error {
	glb, err := gltf.Write(model)
	if err != nil {
		return err
	}
	return os.WriteFile(path, glb, 0o600)
}

// newMatteMaterial returns a dielectric material whose hue depends on index.
func newMatteMaterial(index int) scene.Material {
	material := scene.NewMaterial(fmt.Sprint("material ", index))
	for channel := range 3 {
		material.BaseColor[channel] = float32(0.4 + 0.3*math.Cos(2.4*float64(index)+2*float64(channel)))
	}
	material.Metallic = 0
	material.Roughness = 0.6
	return material
}

func newSinglePrimitiveModel(primitive scene.Primitive) *scene.Model {
	model := shape.NewModel()
	shape.Add(model, "shape", primitive, newMatteMaterial(0), mgl64.Ident4())
	return model
}

func newTriangleModel() *scene.Model {
	quad := shape.Quad(1, 1)
	quad.Indices = quad.Indices[:3]
	return newSinglePrimitiveModel(quad)
}

// newTerrainModel tessellates a fixed height field into about triangleCount triangles.
func newTerrainModel(triangleCount int) *scene.Model {
	cellsPerSide := int(math.Sqrt(float64(triangleCount) / 2))
	terrain := shape.Sheet(cellsPerSide, cellsPerSide, func(u, v float64) mgl64.Vec3 {
		height := 0.08*math.Sin(11*u)*math.Cos(9*v) + 0.01*math.Sin(70*u+50*v)
		return mgl64.Vec3{u, height, v}
	})
	terrain.UVs = nil // With UVs, the largest model would exceed the default upload limit.
	return newSinglePrimitiveModel(terrain)
}

// newBlendedQuadsModel returns a small file that is slow to draw: a stack of quads that each fill the view.
func newBlendedQuadsModel(quadCount int) *scene.Model {
	model := newSinglePrimitiveModel(shape.Quad(1, 1))
	model.Materials[0].AlphaMode = scene.Blend
	model.Materials[0].BaseColor[3] = 0.01
	for i := range quadCount {
		transform := scene.NewNode("").Transform
		transform.Translation[2] = 0.1 * float64(i) / float64(quadCount)
		model.Nodes[0].Instances = append(model.Nodes[0].Instances, transform)
	}
	return model
}

func newGridSphere() scene.Primitive {
	return shape.Sphere(0.45, 12)
}

// computeGridTransform returns the transform of an object on a square grid of count objects.
func computeGridTransform(index, count int) scene.Transform {
	columnCount := int(math.Ceil(math.Sqrt(float64(count))))
	transform := scene.NewNode("").Transform
	transform.Translation = mgl64.Vec3{
		float64(index % columnCount),
		math.Sin(float64(index)),
		float64(index / columnCount),
	}
	return transform
}

// newSphereGridModel returns nodeCount spheres that share meshCount meshes, each with its own material.
func newSphereGridModel(nodeCount, meshCount int) *scene.Model {
	model := shape.NewModel()
	for i := range nodeCount {
		name := fmt.Sprint("sphere ", i)
		transform := computeGridTransform(i, nodeCount)
		if i < meshCount {
			shape.Add(model, name, newGridSphere(), newMatteMaterial(i), transform.Mat4())
			continue
		}

		node := scene.NewNode(name)
		node.Mesh = i % meshCount
		node.Transform = transform
		shape.AddNode(model, scene.None, node)
	}
	return model
}

func newInstancedModel(instanceCount int) *scene.Model {
	model := newSinglePrimitiveModel(newGridSphere())
	node := &model.Nodes[0]
	for i := range instanceCount {
		node.Instances = append(node.Instances, computeGridTransform(i, instanceCount))
	}
	return model
}
