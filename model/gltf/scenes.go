package gltf

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/scene"
)

// readScenes also verifies that the nodes form a forest. A file without scenes gets one that contains all its nodes.
func (r *reader) readScenes() error {
	subtrees, err := r.findSubtrees()
	if err != nil {
		return err
	}
	if len(r.doc.Scenes) == 0 {
		r.model.Scenes = []scene.Scene{{Roots: r.model.Roots()}}
		return nil
	}

	r.model.Scenes, err = convertArray("scenes", r.doc.Scenes, func(def *sceneDef) (scene.Scene, error) {
		roots, err := r.readSceneRoots(def.Nodes, subtrees)
		return scene.Scene{Name: def.Name, Roots: roots}, err
	})
	if err != nil {
		return err
	}
	r.selectDefaultScene(subtrees)
	return nil
}

// subtree describes a node and its descendants, which are consecutive in depth-first order.
type subtree struct {
	start, size        int
	hasParent, hasMesh bool
}

// findSubtrees returns the subtree of each node, or an error if a node has several parents or is in a cycle.
func (r *reader) findSubtrees() ([]subtree, error) {
	parents, err := r.findParents()
	if err != nil {
		return nil, err
	}

	nodes := r.model.Nodes
	subtrees := make([]subtree, len(nodes))
	order := r.model.WalkNodes(r.model.Roots())
	for _, node := range slices.Backward(order) {
		current := subtree{size: 1, hasParent: parents[node] != scene.None, hasMesh: nodes[node].Mesh != scene.None}
		for _, child := range nodes[node].Children {
			subtrees[child].start = current.size // relative to the parent until the next loop
			current.size += subtrees[child].size
			current.hasMesh = current.hasMesh || subtrees[child].hasMesh
		}
		subtrees[node] = current
	}
	nextStart := 0
	for _, node := range order {
		if parent := parents[node]; parent != scene.None {
			subtrees[node].start += subtrees[parent].start
		} else {
			subtrees[node].start = nextStart
			nextStart += subtrees[node].size
		}
	}

	node := slices.IndexFunc(subtrees, func(candidate subtree) bool { return candidate.size == 0 })
	if node < 0 {
		return subtrees, nil
	}
	// A node without a root is in a cycle or below one. Following len(parents) links ends inside the cycle.
	for range parents {
		node = parents[node]
	}
	return nil, apperr.Invalid("nodes[%d].children: the node is its own descendant, which makes a cycle", node)
}

// findParents also removes the duplicates from each list of children.
func (r *reader) findParents() ([]int, error) {
	nodes := r.model.Nodes
	parents := slices.Repeat([]int{scene.None}, len(nodes))
	for i := range nodes {
		children := nodes[i].Children[:0]
		for _, child := range nodes[i].Children {
			switch parents[child] {
			case scene.None:
				parents[child] = i
				children = append(children, child)
			case i:
				r.session.Warnings.Addf("nodes[%d] lists a child twice: drew it once", i)
			default:
				return nil, apperr.Invalid("nodes[%d].children: nodes[%d] is already a child of nodes[%d]: "+
					"a node has at most one parent, and cannot be in a cycle", i, child, parents[child])
			}
		}
		nodes[i].Children = children
	}
	return parents, nil
}

// readSceneRoots returns the nodes of a scene, without duplicates and without descendants of other listed nodes.
func (r *reader) readSceneRoots(indices []jsonInt, subtrees []subtree) ([]int, error) {
	listedNodes, err := convertIndices("nodes", indices, "nodes", len(subtrees))
	if err != nil {
		return nil, err
	}

	isRoot := map[int]bool{}
	coveredEnd := 0
	compareStarts := func(a, b int) int { return cmp.Compare(subtrees[a].start, subtrees[b].start) }
	for _, node := range slices.SortedFunc(slices.Values(listedNodes), compareStarts) {
		if subtree := subtrees[node]; subtree.start >= coveredEnd {
			isRoot[node] = true
			coveredEnd = subtree.start + subtree.size
		}
	}
	if len(isRoot) < len(listedNodes) {
		r.session.Warnings.Addf("a scene lists nodes that it already shows: drew them once")
	}

	var roots []int
	for _, node := range listedNodes {
		if !isRoot[node] {
			continue
		}
		delete(isRoot, node)
		roots = append(roots, node)
		if subtrees[node].hasParent {
			r.session.Warnings.Addf("a scene lists a node whose parent is not in it: applied the parent's transform")
		}
	}
	return roots, nil
}

// selectDefaultScene prefers the scene that the file names, unless it has no mesh and another scene has one.
func (r *reader) selectDefaultScene(subtrees []subtree) {
	if int(r.doc.Scene) < len(r.model.Scenes) {
		r.model.DefaultScene = int(r.doc.Scene)
	} else {
		r.session.Warnings.Addf("scene: there is no scenes[%d]: used the first scene with a mesh", r.doc.Scene)
	}

	hasMesh := func(candidate scene.Scene) bool {
		return slices.ContainsFunc(candidate.Roots, func(root int) bool { return subtrees[root].hasMesh })
	}
	if hasMesh(r.model.Scenes[r.model.DefaultScene]) {
		return
	}
	if index := slices.IndexFunc(r.model.Scenes, hasMesh); index >= 0 {
		r.session.Warnings.Addf("scenes[%d] has no mesh: the default of scene.index is %d", r.model.DefaultScene, index)
		r.model.DefaultScene = index
	} else if allNodes := (scene.Scene{Roots: r.model.Roots()}); hasMesh(allNodes) {
		r.session.Warnings.Addf("no scene has a mesh: drew all nodes")
		r.model.Scenes[r.model.DefaultScene].Roots = allNodes.Roots
	}
}

// applyRelativeToCenter applies CESIUM_RTC, whose center is in Z-up coordinates.
func (r *reader) applyRelativeToCenter() {
	if center := r.doc.Extensions.RelativeToCenter.Center; center != nil {
		root := scene.NewNode("CESIUM_RTC")
		root.Translation = mgl64.Vec3{center[0], center[2], -center[1]}
		importer.AddRootNode(r.model, root)
	}
}
