package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/samples/procedural"
)

// StrideLength is the distance in meters that one walk cycle of two steps covers.
const StrideLength = 1.3

// Pose is the position of a figure and the rotations of its joints.
type Pose struct {
	Position vec3             // the ground point below the hips; the lower foot is at this height
	Heading  float64          // degrees about Y
	Angles   [jointCount]vec3 // Euler angles in degrees; a positive X angle swings a limb backward
}

// NewStandingPose returns a relaxed pose with the feet apart.
func NewStandingPose(position vec3, heading float64) Pose {
	pose := Pose{Position: position, Heading: heading}
	for _, side := range Sides {
		forwardAngle := 8 * side.Sign
		pose.Angles[side.Thigh] = vec3{-4 - forwardAngle, 8 * side.Sign, 5 * side.Sign}
		pose.Angles[side.Shin] = vec3{8, 0, 0}
		pose.Angles[side.Foot] = vec3{forwardAngle - 4, 0, -5 * side.Sign}
		pose.Angles[side.Arm] = vec3{6, 0, 10 * side.Sign}
		pose.Angles[side.Forearm] = vec3{-24, 0, 0}
	}
	return pose
}

// NewWalkingPose returns the pose after the given number of walk cycles. The arms stay in the bind pose.
func NewWalkingPose(position vec3, heading, cycles float64) Pose {
	const kneePhaseLead = 0.55 // radians
	phase := 2 * math.Pi * cycles

	pose := Pose{Position: position, Heading: heading}
	pose.Angles[Hips] = vec3{0, -4 * math.Sin(phase), 0}
	pose.Angles[Chest] = vec3{5, 7 * math.Sin(phase), 0}
	for _, side := range Sides {
		swing := max(0, side.Sign*math.Cos(phase+kneePhaseLead))
		thighAngle := -7 - 22*side.Sign*math.Sin(phase)
		kneeAngle := 8 + 52*swing*swing
		pose.Angles[side.Thigh] = vec3{thighAngle, 0, 1.5 * side.Sign}
		pose.Angles[side.Shin] = vec3{kneeAngle, 0, 0}
		pose.Angles[side.Foot] = vec3{-0.6 * (thighAngle + kneeAngle), 0, 0}
	}
	return pose
}

// computeRotation returns the rotation of joint relative to its parent.
func (p Pose) computeRotation(joint Joint) mgl64.Quat {
	angles := p.Angles[joint]
	if joint == Hips {
		angles[1] += p.Heading
	}
	return procedural.Euler(angles.Elem())
}

// computeHipPosition returns the position of the hips at which the lower ankle has its height in the bind pose.
func (p Pose) computeHipPosition() vec3 {
	var height float64
	for _, side := range Sides {
		var ankle vec3 // relative to the hips when the loop ends
		for joint := side.Foot; joint != Hips; joint = skeleton[joint].parent {
			parent := skeleton[joint].parent
			ankle = p.computeRotation(parent).Rotate(ankle.Add(skeleton[joint].position).Sub(skeleton[parent].position))
		}
		height = max(height, skeleton[side.Foot].position.Y()-ankle.Y())
	}
	return p.Position.Add(vec3{0, height, 0})
}
