package scene

// Clip is one animation.
type Clip struct {
	Name     string
	Duration float64 // time of the last keyframe, in seconds
	Channels []Channel
	Pointers []PointerChannel
}

// Property is the node property that a channel animates.
type Property int

// The animation target paths of glTF.
const (
	Translation Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is the method by which a channel is evaluated between keyframes.
type Interpolation int

// The interpolation modes of glTF.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Channel holds keyframes in the layout of glTF: a rotation is x, y, z, w, and a cubic spline keyframe is an
// in-tangent, a value and an out-tangent.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32
	Values        []float32
}

// Width returns the number of components in one value of the channel.
func (c *Channel) Width() int {
	componentsPerKeyframe := len(c.Values) / len(c.Times)
	if c.Interpolation == CubicSpline {
		return componentsPerKeyframe / 3
	}
	return componentsPerKeyframe
}
