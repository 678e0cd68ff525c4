// Package camera defines a camera in world space, and moves cameras so that they frame a scene.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Camera is a position, an orientation and a projection.
type Camera struct {
	Eye, Target  mgl64.Vec3
	Up           mgl64.Vec3 // a unit vector perpendicular to the view direction
	Orthographic bool
	FOV          float64 // the vertical field of view of a perspective camera, in degrees
	Height       float64 // the height of an orthographic view
	Near, Far    float64 // the clipping distances; 0 for none
	// Shift is the offset of the principal point from the image's center, rightward and downward, in image heights.
	Shift mgl64.Vec2
	// Stretch is the ratio of the horizontal focal length to the vertical one. 0 means 1.
	Stretch float64
	// Aperture is the diameter of the lens, or 0 for a pinhole. FocusDistance is the depth of the focal plane.
	Aperture, FocusDistance float64
}

// WorldUp is glTF's vertical axis.
var WorldUp = mgl64.Vec3{0, 1, 0}

// Direction returns the unit vector at azimuth and elevation, in degrees. Azimuth 0 is +Z, and 90 is +X.
func Direction(azimuth, elevation float64) mgl64.Vec3 {
	return scene.OrbitDirection(azimuth, elevation)
}

// LookAt returns a camera at eye that faces target. If up is parallel to the view direction, it is replaced by -Z for
// a camera that looks down and by +Z for one that looks up.
func LookAt(eye, target, up mgl64.Vec3) Camera {
	forward := target.Sub(eye).Normalize()
	right := forward.Cross(up.Normalize())
	for _, fallbackUp := range []mgl64.Vec3{{0, 0, forward.Y()}, WorldUp} {
		if right.Len() > 1e-9 {
			break
		}
		right = forward.Cross(fallbackUp)
	}
	return Camera{Eye: eye, Target: target, Up: right.Normalize().Cross(forward)}
}

// Forward returns the view direction as a unit vector.
func (c Camera) Forward() mgl64.Vec3 { return c.Target.Sub(c.Eye).Normalize() }

// Right returns the unit vector that points right in the image.
func (c Camera) Right() mgl64.Vec3 { return c.Forward().Cross(c.Up) }

// Azimuth returns the azimuth from which the camera looks, in degrees.
func (c Camera) Azimuth() float64 {
	backward := c.Right().Cross(WorldUp)
	return mgl64.RadToDeg(math.Atan2(backward.X(), backward.Z()))
}

// HalfHeight returns half the view's height: in world units if the camera is orthographic, otherwise at a depth of 1.
func (c Camera) HalfHeight() float64 {
	if c.Orthographic {
		return c.Height / 2
	}
	return math.Tan(mgl64.DegToRad(c.FOV) / 2)
}

// DepthRange returns the minimum and maximum distance of box from the camera's plane.
func (c Camera) DepthRange(box scene.Box) (near, far float64) {
	forward := c.Forward()
	extents := BoxSupport(box)([]mgl64.Vec3{forward.Mul(-1), forward})
	eyeOffset := c.Eye.Dot(forward)
	return -extents[0] - eyeOffset, extents[1] - eyeOffset
}

// Orbit returns the camera rotated by degrees about the vertical axis through pivot.
func (c Camera) Orbit(pivot mgl64.Vec3, degrees float64) Camera {
	if degrees == 0 {
		return c
	}
	rotation := mgl64.Rotate3DY(mgl64.DegToRad(degrees))
	c.Eye = pivot.Add(rotation.Mul3x1(c.Eye.Sub(pivot)))
	c.Target = pivot.Add(rotation.Mul3x1(c.Target.Sub(pivot)))
	c.Up = rotation.Mul3x1(c.Up)
	return c
}
