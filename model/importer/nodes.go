package importer

import (
	"slices"

	"glimpse/scene"
)

// AddRootNode appends root to model as the parent of all nodes that have none, so its transform applies to every scene.
func AddRootNode(model *scene.Model, root scene.Node) {
	root.Children = model.Roots()
	for i := range model.Scenes {
		if slices.Equal(model.Scenes[i].Roots, root.Children) {
			model.Scenes[i].Roots = []int{len(model.Nodes)}
		}
	}
	model.Nodes = append(model.Nodes, root)
}
