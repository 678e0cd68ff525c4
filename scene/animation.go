package scene

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// animatedNode is the state that a clip gives one node at one time.
type animatedNode struct {
	transform    Transform
	hasTransform bool      // a channel animates the translation, rotation or scale
	weights      []float64 // nil unless a channel animates the morph weights
}

// evaluateClips returns, by node index, the state of each node that the placement's clips animate.
func (p *Placement) evaluateClips(time float64) map[int]*animatedNode {
	time = wrapTime(time, p.getLoopDuration())
	nodes := map[int]*animatedNode{}
	for _, clip := range p.listClips() {
		for i := range clip.Channels {
			channel := &clip.Channels[i]
			node := nodes[channel.Node]
			if node == nil {
				node = &animatedNode{transform: p.Model.Nodes[channel.Node].Transform}
				nodes[channel.Node] = node
			}
			node.applyChannel(channel, time)
		}
	}
	return nodes
}

func (n *animatedNode) applyChannel(channel *Channel, time float64) {
	if channel.Property != Weights {
		n.hasTransform = true
	}
	switch channel.Property {
	case Translation:
		channel.evaluate(time, n.transform.Translation[:])
	case Scale:
		channel.evaluate(time, n.transform.Scale[:])
	case Rotation:
		var rotation [4]float64
		channel.evaluate(time, rotation[:])
		n.transform.Rotation = UnitQuat(rotation)
	case Weights:
		n.weights = make([]float64, channel.Width())
		channel.evaluate(time, n.weights)
	}
}

// wrapTime maps time into [0, duration), except that it keeps duration itself, so that the last pose is reachable.
func wrapTime(time, duration float64) float64 {
	if duration <= 0 {
		return 0
	}

	// Keyframe times are float32, so a multiple of the intended duration has up to this relative error.
	const tolerance = 2e-7
	cycles := time / duration
	switch wholeCycles := math.Round(cycles); {
	case math.Abs(cycles-wholeCycles) > tolerance*math.Abs(cycles):
		return max(0, time-math.Floor(cycles)*duration)
	case wholeCycles == 1:
		return duration
	default:
		return 0
	}
}

// evaluate writes the channel's value at time to dst, following appendix C of the glTF specification. A rotation is
// not normalized.
func (c *Channel) evaluate(time float64, dst []float64) {
	// The comparison is in float32, so that a time of 0.1 selects the keyframe that was written as 0.1.
	firstLater := sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > float32(time) })
	previous := max(firstLater-1, 0)
	next := min(firstLater, len(c.Times)-1)
	interval := float64(c.Times[next]) - float64(c.Times[previous])

	var t float64 // normalized position between the two keyframes
	if interval > 0 && c.Interpolation != Step {
		t = mgl64.Clamp((time-float64(c.Times[previous]))/interval, 0, 1)
	}

	clear(dst)
	accumulate := func(element int, weight float64) {
		for i, value := range chunkAt(c.Values, element, len(dst)) {
			dst[i] += weight * float64(value)
		}
	}
	switch {
	case c.Interpolation == CubicSpline:
		const inTangent, value, outTangent = 0, 1, 2
		accumulate(3*previous+value, (2*t-3)*t*t+1)
		accumulate(3*previous+outTangent, ((t-2)*t+1)*t*interval)
		accumulate(3*next+value, (3-2*t)*t*t)
		accumulate(3*next+inTangent, (t-1)*t*t*interval)
	case c.Property == Rotation:
		previousWeight, nextWeight := computeSlerpWeights(chunkAt(c.Values, previous, 4), chunkAt(c.Values, next, 4), t)
		accumulate(previous, previousWeight)
		accumulate(next, nextWeight)
	default:
		accumulate(previous, 1-t)
		accumulate(next, t)
	}
}

// computeSlerpWeights returns the weights that interpolate from quaternion a to b along the shorter arc. The weighted
// sum must be normalized.
func computeSlerpWeights(a, b []float32, t float64) (weightA, weightB float64) {
	var cos float64
	for i := range a {
		cos += float64(a[i]) * float64(b[i])
	}

	const maxCos = 1 - 1e-6 // above this the sines vanish, and linear interpolation is accurate
	if math.Abs(cos) >= maxCos {
		return 1 - t, math.Copysign(t, cos)
	}
	angle := math.Acos(math.Abs(cos))
	return math.Sin((1 - t) * angle), math.Copysign(math.Sin(t*angle), cos)
}
