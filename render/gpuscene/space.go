package gpuscene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Space defines scene space, the coordinate system of shaders. It has the world's axes, its origin is the center of
// the subject's bounds, and its unit is their diagonal. So float32 is precise enough for a model of any size at any
// distance from the world origin. Backdrops may extend far beyond one unit.
type Space struct {
	Center mgl64.Vec3
	Scale  float64 // converts a world length to scene space
}

func newSpace(pose *scene.Pose) Space {
	bounds := pose.Subject().Bounds()
	if bounds.Diagonal() == 0 {
		bounds = pose.Bounds()
	}
	space := Space{Center: bounds.Center(), Scale: 1}
	if bounds.Diagonal() != 0 {
		space.Scale = 1 / bounds.Diagonal()
	}
	return space
}

// FromWorld converts a position from world space to scene space.
func (s Space) FromWorld(world mgl64.Vec3) mgl64.Vec3 { return world.Sub(s.Center).Mul(s.Scale) }

// ToWorld converts a position from scene space to world space.
func (s Space) ToWorld(point mgl64.Vec3) mgl64.Vec3 { return point.Mul(1 / s.Scale).Add(s.Center) }

// appendTransform converts an object-to-world matrix to an object-to-scene matrix and appends its first three rows.
func (s Space) appendTransform(rows []mgl32.Vec4, toWorld mgl64.Mat4) []mgl32.Vec4 {
	for i := range transformRows {
		values := toWorld.Row(i)
		values[3] -= s.Center[i]
		values = values.Mul(s.Scale)
		rows = append(rows, mgl32.Vec4{float32(values[0]), float32(values[1]), float32(values[2]), float32(values[3])})
	}
	return rows
}
