package scene

import (
	"cmp"
	"math"

	"glimpse/internal/limits"
)

// DrawCounts measures the work of drawing a scene. Draws and Triangles count every instance.
type DrawCounts struct {
	Nodes, Draws, Triangles int64
}

// Triangles returns the number of triangles that indexCount indices draw. A point or a line is drawn as a quad and
// counts as two.
func (t Topology) Triangles(indexCount int) int64 {
	elementCount := int64(indexCount / int(t))
	if t == Triangles {
		return elementCount
	}
	return 2 * elementCount
}

// Add adds the draws and triangles of instanceCount instances of a mesh. The counts saturate instead of overflowing.
func (c *DrawCounts) Add(mesh DrawCounts, instanceCount int) {
	c.Draws = multiplyAddSaturating(mesh.Draws, instanceCount, c.Draws)
	c.Triangles = multiplyAddSaturating(mesh.Triangles, instanceCount, c.Triangles)
}

func multiplyAddSaturating(value int64, factor int, addend int64) int64 {
	return int64(min(float64(addend)+float64(value)*float64(factor), math.MaxInt64/2))
}

// Check returns an error if a count exceeds its limit.
func (c *DrawCounts) Check(maximums limits.Limits) error {
	return cmp.Or(
		limits.Check("max-nodes", "nodes", c.Nodes, maximums.MaxNodes),
		limits.Check("max-triangles", "triangles drawn, instances included", c.Triangles, maximums.MaxTriangles),
		limits.Check("max-nodes", "primitives drawn, instances included", c.Draws, maximums.MaxNodes),
	)
}

// DrawCounts returns the counts of one instance of the mesh.
func (m *Mesh) DrawCounts() DrawCounts {
	counts := DrawCounts{Draws: int64(len(m.Primitives))}
	for i := range m.Primitives {
		primitive := &m.Primitives[i]
		counts.Triangles += primitive.Topology.Triangles(len(primitive.Indices))
	}
	return counts
}

// addPlacement adds the counts of one placement of model that draws sceneNodes.
func (c *DrawCounts) addPlacement(model *Model, sceneNodes []int) {
	meshCounts := make([]DrawCounts, len(model.Meshes))
	for i := range model.Meshes {
		meshCounts[i] = model.Meshes[i].DrawCounts()
	}

	c.Nodes += int64(len(model.Nodes))
	for _, index := range sceneNodes {
		node := &model.Nodes[index]
		if node.Mesh != None {
			c.Add(meshCounts[node.Mesh], max(1, len(node.Instances)))
		}
	}
}
