package scene_test

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

// generator produces the inputs of property tests.
type generator struct {
	*rand.Rand
}

func newGenerator(seed, stream uint64) generator {
	return generator{Rand: rand.New(rand.NewPCG(seed, stream))}
}

func (g generator) newVector() mgl64.Vec3 {
	return mgl64.Vec3{g.NormFloat64(), g.NormFloat64(), g.NormFloat64()}
}

func (g generator) newPoints(count int) []mgl32.Vec3 {
	points := make([]mgl32.Vec3, count)
	for i := range points {
		points[i] = mgl32.Vec3{g.Float32() - 0.5, g.Float32() - 0.5, g.Float32() - 0.5}
	}
	return points
}

func (g generator) newTransform() scene.Transform {
	return scene.Transform{
		Translation: g.newVector(),
		Scale:       g.newVector(),
		Rotation:    mgl64.QuatRotate(g.Float64()*6, g.newVector().Normalize()),
	}
}

// newPrimitive returns triangles with three morph targets, influences of three joints, and some unused vertices.
func (g generator) newPrimitive() scene.Primitive {
	vertexCount := 3 + g.IntN(400)
	primitive := scene.Primitive{Topology: scene.Triangles, Positions: g.newPoints(vertexCount)}
	for range 3 * (1 + g.IntN(vertexCount)) {
		primitive.Indices = append(primitive.Indices, uint32(g.IntN(vertexCount)))
	}
	primitive.Targets = []scene.Target{{Positions: g.newPoints(vertexCount)}, {}, {Positions: g.newPoints(vertexCount)}}

	var influences scene.Influences
	for range vertexCount {
		weight := float32(g.IntN(5)) / 4
		influences.Joints = append(influences.Joints, mgl32.Vec4{float32(g.IntN(3)), float32(g.IntN(3))})
		influences.Weights = append(influences.Weights, mgl32.Vec4{weight, 1 - weight})
	}
	primitive.Influences = []scene.Influences{influences}
	return primitive
}

// newModel returns a mix of rigid, instanced, skinned and morphed nodes.
func (g generator) newModel() *scene.Model {
	model := shape.NewModel()
	model.Skins = []scene.Skin{{
		Joints:      []int{0, 1, 2},
		InverseBind: []mgl64.Mat4{g.newTransform().Mat4(), g.newTransform().Mat4(), mgl64.Ident4()},
	}}

	for range 3 + g.IntN(12) {
		index := shape.Add(model, "", g.newPrimitive(), scene.NewMaterial(""), mgl64.Ident4())
		node := &model.Nodes[index]
		node.Transform = g.newTransform()
		if g.IntN(2) == 0 {
			node.Weights = []float64{g.NormFloat64(), 1, g.NormFloat64()}
		}
		switch g.IntN(3) {
		case 0:
			node.Skin = 0
		case 1:
			node.Instances = []scene.Transform{g.newTransform(), g.newTransform()}
		}
	}
	return model
}

// computeWorldPositions is the reference implementation of morphing and skinning. It returns one position per index.
func computeWorldPositions(pose *scene.Pose, drawIndex int) []mgl64.Vec3 {
	toFloat64 := func(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
	draw := pose.Layout.Draws[drawIndex]

	var positions []mgl64.Vec3
	for _, vertex := range draw.Primitive.Indices {
		position := toFloat64(draw.Primitive.Positions[vertex])
		for i, weight := range pose.Weights[draw.Object] {
			if displacements := draw.Primitive.Targets[i].Positions; displacements != nil {
				position = position.Add(toFloat64(displacements[vertex]).Mul(weight))
			}
		}

		matrix := pose.World[draw.Object]
		if draw.Skinned {
			matrix = mgl64.Mat4{}
			influences := draw.Primitive.Influences[0]
			for i, weight := range influences.Weights[vertex] {
				joint := int(influences.Joints[vertex][i])
				matrix = matrix.Add(pose.Joints[draw.Object][joint].Mul(float64(weight)))
			}
		}
		positions = append(positions, mgl64.TransformCoordinate(position, matrix))
	}
	return positions
}
