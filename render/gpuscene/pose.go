package gpuscene

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/scene"
)

// MaxLights is the maximum number of a scene's punctual lights that are used for shading.
const MaxLights = 1024

// Pose is the state of a scene at one time, with the table that ApplyPose uploads.
type Pose struct {
	*scene.Pose

	// rows holds a transform for each draw, then each distinct list of morph weights or joint transforms.
	rows []mgl32.Vec4
	// materials replaces the material table. It is nil unless a material is animated.
	materials table
}

// PoseAt returns the pose of the scene at time, in seconds. A static scene always returns the same pointer.
func (s *Scene) PoseAt(time float64) *Pose {
	if time == 0 || !s.Layout.Animated() {
		return s.initialPose
	}
	return s.getAnimatedPose(time)
}

// MemoizeLastPose wraps getPose with a cache of its most recent result. The returned function is safe for concurrent
// use.
func MemoizeLastPose(getPose func(time float64) *Pose) func(time float64) *Pose {
	type cacheEntry struct {
		time float64
		pose *Pose
	}
	var last atomic.Pointer[cacheEntry]

	return func(time float64) *Pose {
		entry := last.Load()
		if entry == nil || entry.time != time {
			entry = &cacheEntry{time: time, pose: getPose(time)}
			last.Store(entry)
		}
		return entry.pose
	}
}

func (s *Scene) newPose(pose *scene.Pose) *Pose {
	rows := make([]mgl32.Vec4, 0, s.deformer.poseRowCount)
	for _, draw := range s.Layout.Draws {
		if !draw.Skinned {
			rows = s.Space.appendTransform(rows, pose.World[draw.Object])
			continue
		}
		scale := s.Space.computeSkeletonScale(pose.Joints[draw.Object])
		for axis := range transformRows {
			var row mgl32.Vec4
			row[axis] = float32(scale[axis])
			rows = append(rows, row)
		}
	}

	for _, source := range s.deformer.poseRanges {
		if source.isJoints {
			rows = appendJoints(rows, s.Space, pose.Joints[source.object])
			continue
		}
		for _, weight := range pose.Weights[source.object] {
			rows = append(rows, mgl32.Vec4{float32(weight)})
		}
	}
	return &Pose{Pose: pose, rows: rows, materials: s.materialTable.computePosedRows(pose)}
}

// appendJoints appends the joint transforms of one object, without the result of computeSkeletonScale.
func appendJoints(rows []mgl32.Vec4, space Space, joints []mgl64.Mat4) []mgl32.Vec4 {
	scale := space.computeSkeletonScale(joints)
	for _, joint := range joints {
		rows = space.appendTransform(rows, joint)
		for axis, row := range rows[len(rows)-transformRows:] {
			rows[len(rows)-transformRows+axis] = row.Mul(float32(1 / scale[axis]))
		}
	}
	return rows
}

// computeSkeletonScale returns the part of the joint transforms that moves to the transform of a skinned draw. Shaders
// take the winding of triangles and the unit of a material's thickness from that transform. So x is negative for a
// mirrored skeleton, and the magnitude is that of the largest joint.
func (s Space) computeSkeletonScale(joints []mgl64.Mat4) mgl64.Vec3 {
	const minScale = 1e-20 // An animation may scale every joint to 0.
	magnitude := minScale
	for _, joint := range joints {
		magnitude = max(magnitude, joint.Col(0).Vec3().Len()*s.Scale)
	}
	scale := mgl64.Vec3{magnitude, magnitude, magnitude}
	if len(joints) > 0 && joints[0].Mat3().Det() < 0 {
		scale[0] = -magnitude
	}
	return scale
}

// ApplyPose uploads pose and deforms the vertices, unless pose is already applied.
func (s *Scene) ApplyPose(pose *Pose) {
	if s.appliedPose == pose {
		return
	}

	s.appliedPose = nil // stays nil if the device fails below
	s.poseBuffer.Write(0, gpu.Bytes(pose.rows))
	if pose.materials != nil {
		s.materialBuffer.Write(0, gpu.Bytes(pose.materials))
	}
	s.deformer.dispatch(s.arena, s.Bindings)
	s.appliedPose = pose
}

// Bounds returns the world-space bounds of the applied pose.
func (s *Scene) Bounds() scene.Box { return s.appliedPose.Bounds() }
