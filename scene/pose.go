package scene

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
)

// Pose is a layout evaluated at one time, in world space. It is safe for concurrent use.
type Pose struct {
	Layout  *Layout
	Time    float64
	World   []mgl64.Mat4   // world matrix of each object
	Joints  [][]mgl64.Mat4 // joint matrices of each object, from bind space to world space; nil unless skinned
	Weights [][]float64    // morph weights of each object; nil unless morphed
	Lights  []PosedLight

	nodeMatrices [][]mgl64.Mat4       // world matrices, indexed by placement, then by node
	properties   []*posedProperties   // indexed by placement
	spatialIndex func() *spatialIndex // memoized
	bounds       func() Box           // memoized
}

// Pose evaluates the layout at a time in seconds. Each clip loops after it has reached its last keyframe.
func (l *Layout) Pose(time float64) *Pose {
	if time != 0 && l.Animated() {
		return l.computePose(time)
	}
	pose := *l.initialPose
	pose.Time = time
	return &pose
}

func (l *Layout) computePose(time float64) *Pose {
	objectCount := len(l.Objects)
	pose := &Pose{
		Layout:  l,
		Time:    time,
		World:   make([]mgl64.Mat4, objectCount),
		Joints:  make([][]mgl64.Mat4, objectCount),
		Weights: make([][]float64, objectCount),
	}
	pose.spatialIndex = sync.OnceValue(pose.buildSpatialIndex)
	pose.bounds = sync.OnceValue(pose.computeBounds)

	object := 0
	for placement := range l.Placements {
		posed := l.evaluatePlacement(placement, time).evaluateModel(time)
		pose.nodeMatrices = append(pose.nodeMatrices, posed.worldMatrices)
		pose.properties = append(pose.properties, posed.properties)
		for object < objectCount && l.Objects[object].Placement == placement {
			pose.setObject(object, posed)
			object++
		}
		pose.addLights(posed, l.sceneNodes[placement])
	}
	return pose
}

func (p *Pose) setObject(index int, posed *posedModel) {
	object := &p.Layout.Objects[index]
	node := &posed.model.Nodes[object.Node]
	firstDraw := &p.Layout.Draws[p.Layout.firstDraws[index]]

	switch {
	case firstDraw.Skinned:
		p.World[index] = mgl64.Ident4()
		p.Joints[index] = posed.getJointMatrices(node.Skin)
	case object.Instance != None:
		p.World[index] = posed.worldMatrices[object.Node].Mul4(node.Instances[object.Instance].Mat4())
	default:
		p.World[index] = posed.worldMatrices[object.Node]
	}
	p.Weights[index] = posed.getMorphWeights(object.Node)
	p.applyVisibility(index, posed.getVisibility(object.Node))
}

func (p *Pose) addLights(posed *posedModel, nodes []int) {
	for _, node := range nodes {
		light := posed.model.Nodes[node].Light
		if light == None || posed.getVisibility(node) >= currentlyHidden {
			continue
		}

		world := &posed.worldMatrices[node]
		back := world.Col(2).Vec3()
		if back.Len() > 0 { // a scale of zero hides a light, as it does a mesh
			p.Lights = append(p.Lights, PosedLight{
				Light:     *cmp.Or(posed.properties.lights[light], &posed.model.Lights[light]),
				Position:  world.Col(3).Vec3(),
				Direction: back.Normalize().Mul(-1),
			})
		}
	}
}

// checkMatrixRange returns an error if the world matrix of a node is not finite in float32.
func (p *Pose) checkMatrixRange() error {
	overflows := func(value float64) bool { return math.IsNaN(value) || math.Abs(value) > math.MaxFloat32 }
	for _, matrices := range p.nodeMatrices {
		for node := range matrices {
			if slices.ContainsFunc(matrices[node][:], overflows) {
				return apperr.Invalid("nodes[%d]: its world scale or position overflows a 32-bit float", node)
			}
		}
	}
	return nil
}
