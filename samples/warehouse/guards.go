package warehouse

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/samples/figure"
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// The clip is one lap of a patrol route. A lap is an integer number of walk cycles, so that the clip loops.
const (
	lapDuration  = 8 // seconds
	lapCycles    = 5
	lapIntervals = 160 // between keyframes
)

// A route is a stadium curve: two straight segments along X, joined by semicircles. Each half lap starts and ends in
// the middle of a semicircle, where the guard pauses and looks around.
const (
	turnRadius     = 0.36
	halfLapLength  = lapCycles * figure.StrideLength / 2
	arcLength      = math.Pi / 2 * turnRadius // of half a semicircle
	straightLength = halfLapLength - 2*arcLength
	pauseFraction  = 0.12 // of the duration of a half lap, at each of its ends
)

type patrol struct {
	name  string
	x, z  float64 // the point of the route with minimum x, where the guard faces +Z
	phase float64 // fraction of a lap that has elapsed at time 0
}

var patrols = []patrol{
	{name: "guard by the wall", x: -1.45, z: 0.48, phase: 0.965},
	{name: "guard by the crates", x: 1.5, z: -0.45, phase: 0.825},
	{name: "guard behind the glass", x: -2.45, z: -4.9, phase: 0.33},
}

func addGuards(model *scene.Model) {
	body := buildGuardBody()
	clip := scene.Clip{Name: "patrol", Duration: lapDuration}
	for _, patrol := range patrols {
		poses := shape.SampleCurve(lapIntervals, patrol.computePose)
		rig := figure.Add(model, procedural.NewDielectric(patrol.name, procedural.White, 0.45), body, poses[0])
		model.Nodes[rig.MeshNode].Extras = scene.Extras{"xray": true}
		clip.Channels = append(clip.Channels, rig.BuildChannels(lapDuration, poses)...)
	}
	model.Clips = append(model.Clips, clip)
}

// computePose returns the pose of the guard at the fraction t of the clip.
func (p patrol) computePose(t float64) figure.Pose {
	halfLaps, progress := math.Modf(2 * (p.phase + t))
	distance := halfLapLength * procedural.Smoothstep(pauseFraction, 1-pauseFraction, progress)
	position, heading := p.locateOnRoute(halfLaps, distance)

	pose := figure.NewWalkingPose(position, heading, (halfLaps*halfLapLength+distance)/figure.StrideLength)
	standing := figure.NewStandingPose(position, heading)
	standingWeight := procedural.Smoothstep(2.5*pauseFraction, pauseFraction, min(progress, 1-progress))
	for joint := range pose.Angles {
		pose.Angles[joint] = procedural.Mix(pose.Angles[joint], standing.Angles[joint], standingWeight)
	}

	const maxHeadYaw, maxChestYaw = 50, 14
	look := standingWeight * math.Sin(2*math.Pi*progress)
	pose.Angles[figure.Head] = vec3{0, maxHeadYaw * look, 0}
	pose.Angles[figure.Chest][1] += maxChestYaw * look

	setRifleGrip(&pose)
	pose.Position[1] = computeFloorClearance(pose)
	return pose
}

// locateOnRoute returns the position, and the heading in degrees, at a distance past an integer number of half laps.
func (p patrol) locateOnRoute(halfLaps, distance float64) (position vec3, heading float64) {
	straightDistance := min(max(distance-arcLength, 0), straightLength)
	angle := (distance - straightDistance) / turnRadius

	offset := vec3{straightDistance - straightLength/2 - turnRadius*math.Cos(angle), 0, turnRadius * math.Sin(angle)}
	center := vec3{p.x + turnRadius + straightLength/2, 0, p.z}
	position = procedural.Euler(0, 180*halfLaps, 0).Rotate(offset).Add(center)
	return position, 180 * (halfLaps + angle/math.Pi)
}

func setRifleGrip(pose *figure.Pose) {
	left, right := figure.Sides[0], figure.Sides[1]
	pose.Angles[left.Arm] = vec3{-24, 0, 12}
	pose.Angles[left.Forearm] = vec3{-42, -22, 0}
	pose.Angles[right.Arm] = vec3{4, 0, -20}
	pose.Angles[right.Forearm] = vec3{-100, 46, 0}
}

// computeFloorClearance returns the vertical offset that keeps a tilted boot above the floor. The x-ray effect would
// highlight any part below the floor as occluded.
func computeFloorClearance(pose figure.Pose) float64 {
	const (
		boneLength  = 0.42 // of the thigh and of the shin
		ankleHeight = 0.08
		toeLength   = 0.21
		heelLength  = 0.1
		margin      = 0.008
	)
	var maxAnkleDepth, maxSoleDepth float64 // below the hips
	for _, side := range figure.Sides {
		thighAngle := mgl64.DegToRad(pose.Angles[side.Thigh].X())
		shinAngle := thighAngle + mgl64.DegToRad(pose.Angles[side.Shin].X())
		footSin, footCos := math.Sincos(shinAngle + mgl64.DegToRad(pose.Angles[side.Foot].X()))

		ankleDepth := boneLength * (math.Cos(thighAngle) + math.Cos(shinAngle))
		soleDepth := ankleDepth + ankleHeight*footCos + max(toeLength*footSin, -heelLength*footSin)
		maxAnkleDepth = max(maxAnkleDepth, ankleDepth)
		maxSoleDepth = max(maxSoleDepth, soleDepth)
	}
	return maxSoleDepth - maxAnkleDepth - ankleHeight + margin
}
