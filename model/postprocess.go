package model

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/scene"
)

// postProcessMeshes applies the repairs and checks that the decoded geometry of every format needs.
func postProcessMeshes(model *scene.Model, session *importer.Session) error {
	if err := removeNonFiniteElements(model, session); err != nil {
		return err
	}
	removeEmptyPrimitives(model, session.Warnings)
	for i, mesh := range model.Meshes {
		for j := range mesh.Primitives {
			repairUVSets(model, i, &mesh.Primitives[j], session.Warnings)
		}
	}
	if err := checkJointIndices(model); err != nil {
		return err
	}

	// The decoded geometry can exceed the counts that the file declares, for example in a Draco mesh.
	countMesh := func(mesh int) scene.DrawCounts { return model.Meshes[mesh].DrawCounts() }
	countInstances := func(node int) int { return len(model.Nodes[node].Instances) }
	return importer.CheckDrawCounts(model, session.Limits, countMesh, countInstances)
}

func removeEmptyPrimitives(model *scene.Model, warnings *importer.Warnings) {
	isEmpty := func(primitive scene.Primitive) bool { return len(primitive.Indices) == 0 }
	for i := range model.Meshes {
		mesh := &model.Meshes[i]
		originalCount := len(mesh.Primitives)
		mesh.Primitives = slices.DeleteFunc(mesh.Primitives, isEmpty)
		if len(mesh.Primitives) < originalCount {
			warnings.Addf("meshes[%d]: skipped a primitive that has no positions, or too few to draw", i)
		}
	}
}

// repairUVSets substitutes the first UV set of primitive for each set that a texture reads and that it lacks.
func repairUVSets(model *scene.Model, meshIndex int, primitive *scene.Primitive, warnings *importer.Warnings) {
	requiredCount := countUVSets(&model.Materials[primitive.Material])
	for _, material := range primitive.Variants {
		requiredCount = max(requiredCount, countUVSets(&model.Materials[material]))
	}

	switch {
	case len(primitive.UVs) >= requiredCount:
	case len(primitive.UVs) == 0:
		warnings.Addf("meshes[%d] has a texture but no texture coordinates: used one texel of it", meshIndex)
	default:
		warnings.Addf("meshes[%d] has no TEXCOORD_%d for its texture: used TEXCOORD_0", meshIndex, requiredCount-1)
		for len(primitive.UVs) < requiredCount {
			primitive.UVs = append(primitive.UVs, primitive.UVs[0])
		}
	}
}

// countUVSets returns one more than the highest UV set that material reads, or 0 if it has no texture.
func countUVSets(material *scene.Material) int {
	count := 0
	for _, texture := range &material.Textures {
		if texture != nil {
			count = max(count, texture.UVSet+1)
		}
	}
	return count
}

// checkJointIndices checks each skinned mesh against every skin that a node pairs it with.
func checkJointIndices(model *scene.Model) error {
	counter := jointCounter{byMesh: map[*scene.Mesh]int{}, byAttribute: map[*mgl32.Vec4]int{}}
	for i := range model.Nodes {
		node := &model.Nodes[i]
		if node.Mesh == scene.None || node.Skin == scene.None {
			continue
		}
		requiredCount := counter.countJoints(&model.Meshes[node.Mesh])
		jointCount := len(model.Skins[node.Skin].Joints)
		if requiredCount > jointCount {
			return apperr.Invalid("nodes[%d]: meshes[%d] uses joint %d, but skins[%d] has only %d",
				i, node.Mesh, requiredCount-1, node.Skin, jointCount)
		}
	}
	return nil
}

// jointCounter memoizes joint counts, because many nodes can share a mesh and many primitives an attribute.
type jointCounter struct {
	byMesh      map[*scene.Mesh]int
	byAttribute map[*mgl32.Vec4]int // keyed by the address of the first element
}

// countJoints returns one more than the highest joint index in mesh, or 0 if it has none.
func (c *jointCounter) countJoints(mesh *scene.Mesh) int {
	if count, ok := c.byMesh[mesh]; ok {
		return count
	}

	count := 0
	for i := range mesh.Primitives {
		for _, influences := range mesh.Primitives[i].Influences {
			key := &influences.Joints[0]
			if c.byAttribute[key] == 0 {
				// Non-negative floats have the same order as their bit patterns.
				maxBits := importer.FindMaxIndex(importer.CastSlice[uint32](influences.Joints))
				c.byAttribute[key] = 1 + int(math.Float32frombits(maxBits))
			}
			count = max(count, c.byAttribute[key])
		}
	}
	c.byMesh[mesh] = count
	return count
}

// rotateToYUp maps (x, y, z) in a Z-up model to (x, z, -y).
func rotateToYUp(model *scene.Model) {
	root := scene.NewNode("")
	root.Matrix = &mgl64.Mat4{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1}
	importer.AddRootNode(model, root)
}
