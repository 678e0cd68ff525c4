package scene

import (
	"cmp"
	"fmt"
	"sync"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
)

// Layout is the flattened list of everything that a request draws. It does not depend on time, and is safe for
// concurrent use.
type Layout struct {
	Placements []Placement // the first is that of the main model
	Objects    []Object    // sorted by placement
	Draws      []Draw      // sorted by object
	Warnings   []string    // what the layout ignores
	// Normalization has been applied to Placements. It is nil if they are as the request gives them.
	Normalization *Normalization

	sceneNodes    [][]int // for each placement, the nodes of its scene, parents first
	firstDraws    []int   // the first draw of each object, followed by len(Draws)
	triangleCount int64
	duration      float64
	dropTarget    *dropTarget     // nil unless DropModels created the layout
	initialPose   *Pose           // the pose at time 0
	subject       func() *Subject // memoized

	invertedShells func() InvertedShells // memoized
}

// Object is a node that has a mesh, or one instance of such a node. A node whose mesh has both skinned and rigid
// primitives yields a separate object for each kind.
type Object struct {
	Placement, Node int
	Instance        int // index in Node.Instances, or None
	Name            string
}

// Draw is one primitive of one object.
type Draw struct {
	Object    int
	Primitive *Primitive
	Material  int  // index in the object's model, with the variant applied
	Skinned   bool // Pose.Joints transforms the vertices, and the object's world matrix is the identity
}

// NewLayout flattens placements. It returns an error if they draw nothing or exceed maximums.
func NewLayout(placements []Placement, maximums limits.Limits) (*Layout, error) {
	layout := &Layout{Placements: placements}
	counts, err := layout.collectSceneNodes(maximums)
	if err != nil {
		return nil, err
	}
	if counts.Draws == 0 {
		return nil, apperr.Invalid("the scene has nothing to draw: none of its nodes has a mesh with positions")
	}

	layout.triangleCount = counts.Triangles
	layout.Draws = make([]Draw, 0, counts.Draws)
	layout.Objects = make([]Object, 0, counts.Draws)
	layout.firstDraws = make([]int, 0, counts.Draws+1)
	for placement, nodes := range layout.sceneNodes {
		for _, node := range nodes {
			layout.addNode(placement, node)
		}
	}
	layout.firstDraws = append(layout.firstDraws, len(layout.Draws))
	if err := layout.initialize(); err != nil {
		return nil, err
	}
	return layout, nil
}

// initialize sets the fields that derive from the placements and draws.
func (l *Layout) initialize() error {
	for i := range l.Placements {
		l.duration = max(l.duration, l.Placements[i].getLoopDuration(), l.Placements[i].getPathInterval().End)
	}
	l.subject = sync.OnceValue(l.analyzeSubject)
	l.invertedShells = sync.OnceValue(l.findInvertedShells)
	l.initialPose = l.computePose(0)
	return l.initialPose.checkMatrixRange()
}

// collectSceneNodes fills l.sceneNodes and returns the total counts. It stops at the first placement that makes the
// counts exceed maximums.
func (l *Layout) collectSceneNodes(maximums limits.Limits) (DrawCounts, error) {
	var counts DrawCounts
	for _, placement := range l.Placements {
		model := placement.Model
		if placement.Scene < 0 || placement.Scene >= len(model.Scenes) {
			const format = "there is no scene %d: the file has %d, numbered from 0"
			return DrawCounts{}, apperr.Invalid(format, placement.Scene, len(model.Scenes))
		}

		nodes := placement.removeHiddenNodes(model.WalkNodes(model.Scenes[placement.Scene].Roots))
		l.sceneNodes = append(l.sceneNodes, nodes)
		counts.addPlacement(model, nodes)
		if err := counts.Check(maximums); err != nil {
			return DrawCounts{}, err
		}
	}
	return counts, nil
}

func (l *Layout) addNode(placement, nodeIndex int) {
	model := l.Placements[placement].Model
	node := &model.Nodes[nodeIndex]
	if node.Mesh == None {
		return
	}

	object := Object{
		Placement: placement,
		Node:      nodeIndex,
		Instance:  None,
		Name:      cmp.Or(node.Name, model.Meshes[node.Mesh].Name),
	}
	if node.Skin != None {
		objectCount := len(l.Objects)
		l.addObject(object, true)
		if len(l.Objects) > objectCount && len(node.Instances) > 0 && len(l.Warnings) == 0 { // one example suffices
			const format = "nodes[%d]: a skinned mesh cannot be instanced: it is drawn once, not at its %d instances"
			l.Warnings = append(l.Warnings, fmt.Sprintf(format, nodeIndex, len(node.Instances)))
		}
	}
	if len(node.Instances) == 0 {
		l.addObject(object, false)
	}
	for instance := range node.Instances {
		object.Instance = instance
		l.addObject(object, false)
	}
}

// addObject adds object with either the skinned or the rigid primitives of its mesh, unless there are none.
func (l *Layout) addObject(object Object, skinned bool) {
	placement := &l.Placements[object.Placement]
	node := &placement.Model.Nodes[object.Node]
	primitives := placement.Model.Meshes[node.Mesh].Primitives
	firstDraw := len(l.Draws)

	for i := range primitives {
		primitive := &primitives[i]
		isSkinned := node.Skin != None && len(primitive.Influences) > 0
		if isSkinned != skinned {
			continue
		}
		material, ok := primitive.Variants[placement.Variant]
		if !ok {
			material = primitive.Material
		}
		draw := Draw{Object: len(l.Objects), Primitive: primitive, Material: material, Skinned: skinned}
		l.Draws = append(l.Draws, draw)
	}

	if len(l.Draws) > firstDraw {
		l.Objects = append(l.Objects, object)
		l.firstDraws = append(l.firstDraws, firstDraw)
	}
}

// Triangles returns the number of triangles drawn. A point or a line is drawn as a quad and counts as two.
func (l *Layout) Triangles() int64 {
	return l.triangleCount
}

// Duration returns the duration in seconds of the longest clip or path in use.
func (l *Layout) Duration() float64 {
	return l.duration
}

// Animated reports whether the pose depends on time.
func (l *Layout) Animated() bool {
	return l.Duration() > 0
}

func (l *Layout) objectModel(object int) *Model {
	return l.Placements[l.Objects[object].Placement].Model
}
