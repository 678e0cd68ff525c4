package figure

// Joint is an index in the skeleton. A parent precedes its children.
type Joint int

// The joints of the spine. The joints of the limbs are in [Sides].
const (
	Hips Joint = iota
	Chest
	Head
)

const (
	jointCount     = 13
	hipOffset      = 0.1   // distance of a leg from x = 0
	shoulderOffset = 0.235 // distance of an arm from x = 0
)

// Side holds the joints of the limbs on one side of the body.
type Side struct {
	Sign                            float64 // sign of the x coordinates
	Thigh, Shin, Foot, Arm, Forearm Joint
}

// Sides holds the left side, then the right side.
var Sides = [2]Side{
	{Sign: 1, Thigh: 3, Shin: 4, Foot: 5, Arm: 6, Forearm: 7},
	{Sign: -1, Thigh: 8, Shin: 9, Foot: 10, Arm: 11, Forearm: 12},
}

type bone struct {
	name     string
	parent   Joint
	position vec3 // in model space, in the bind pose
}

var skeleton = buildSkeleton()

func buildSkeleton() [jointCount]bone {
	bones := [jointCount]bone{
		Hips:  {name: "hips", parent: Hips, position: vec3{0, 0.96, 0}},
		Chest: {name: "chest", parent: Hips, position: vec3{0, 1.12, 0}},
		Head:  {name: "head", parent: Chest, position: vec3{0, 1.55, 0}},
	}
	for i, prefix := range []string{"left ", "right "} {
		side := Sides[i]
		legX := side.Sign * hipOffset
		bones[side.Thigh] = bone{name: prefix + "thigh", parent: Hips, position: vec3{legX, 0.92, 0}}
		bones[side.Shin] = bone{name: prefix + "shin", parent: side.Thigh, position: vec3{legX, 0.5, 0}}
		bones[side.Foot] = bone{name: prefix + "foot", parent: side.Shin, position: vec3{legX, 0.08, 0}}

		armX := side.Sign * shoulderOffset
		bones[side.Arm] = bone{name: prefix + "arm", parent: Chest, position: vec3{armX, 1.43, 0}}
		bones[side.Forearm] = bone{name: prefix + "forearm", parent: side.Arm, position: vec3{armX, 1.15, 0}}
	}
	return bones
}
