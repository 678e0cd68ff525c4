// Package scene is the in-memory representation of models: meshes, materials, the node hierarchy and animation. It
// evaluates poses and answers bounds and ray queries. It depends on no file format and no graphics API.
package scene

import (
	"slices"
	"sync"

	"glimpse/pixel"
)

// None is the value of an index that refers to nothing.
const None = -1

// Model is one loaded file. Every index in it is in range, every number is finite, and its nodes form a forest.
// Concurrent requests share a model, so it is immutable once it is in use.
type Model struct {
	Scenes       []Scene
	DefaultScene int
	Nodes        []Node
	Meshes       []Mesh
	Materials    []Material
	Images       []pixel.Image
	Skins        []Skin
	Clips        []Clip
	Cameras      []Camera
	Lights       []Light
	Variants     []string
	Warnings     []string // what the importer ignored or repaired

	primitiveCaches sync.Map // *Primitive to *primitiveCache
}

// Scene is a set of root nodes.
type Scene struct {
	Name  string
	Roots []int
}

// Extras is the application-specific data of a node, mesh or material, if that data is a JSON object.
type Extras map[string]any

// ShallowCopy returns a model that has its own Images and Warnings slices, which a GPU upload modifies, and shares all
// other data with m, including the pixels.
func (m *Model) ShallowCopy() *Model {
	return &Model{
		Scenes:       m.Scenes,
		DefaultScene: m.DefaultScene,
		Nodes:        m.Nodes,
		Meshes:       m.Meshes,
		Materials:    m.Materials,
		Images:       slices.Clone(m.Images),
		Skins:        m.Skins,
		Clips:        m.Clips,
		Cameras:      m.Cameras,
		Lights:       m.Lights,
		Variants:     m.Variants,
		Warnings:     slices.Clone(m.Warnings),
	}
}

// WalkNodes returns roots and all their descendants in breadth-first order, so a parent precedes its children.
func (m *Model) WalkNodes(roots []int) []int {
	nodes := make([]int, 0, len(m.Nodes))
	nodes = append(nodes, roots...)
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, m.Nodes[nodes[i]].Children...)
	}
	return nodes
}

// Roots returns the nodes that have no parent, whether or not a scene contains them.
func (m *Model) Roots() []int {
	hasParent := make([]bool, len(m.Nodes))
	for i := range m.Nodes {
		for _, child := range m.Nodes[i].Children {
			hasParent[child] = true
		}
	}

	var roots []int
	for i := range m.Nodes {
		if !hasParent[i] {
			roots = append(roots, i)
		}
	}
	return roots
}
