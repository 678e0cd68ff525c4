package camera

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Intrinsics map camera space to pixel coordinates, whose origin is the top left corner of the image.
type Intrinsics struct {
	// FocalLength is in pixels or, for an orthographic camera, in pixels per world unit.
	FocalLength    mgl64.Vec2
	PrincipalPoint mgl64.Vec2
}

// GetIntrinsics returns the intrinsics for an image of size. aspect is the ratio of the view's width to its height.
func (c Camera) GetIntrinsics(size image.Point, aspect float64) Intrinsics {
	width, height := float64(size.X), float64(size.Y)
	return Intrinsics{
		FocalLength:    mgl64.Vec2{width / aspect * cmp.Or(c.Stretch, 1), height}.Mul(0.5 / c.HalfHeight()),
		PrincipalPoint: mgl64.Vec2{width * (0.5 + c.Shift.X()/aspect), height * (0.5 + c.Shift.Y())},
	}
}

// SetIntrinsics sets the projection of c from the intrinsics of an image of size.
func (c *Camera) SetIntrinsics(intrinsics Intrinsics, size image.Point) {
	width, height := float64(size.X), float64(size.Y)
	if extent := height / intrinsics.FocalLength.Y(); c.Orthographic {
		c.Height = extent
	} else {
		c.FOV = mgl64.RadToDeg(2 * math.Atan(extent/2))
	}
	c.Stretch = intrinsics.FocalLength.X() / intrinsics.FocalLength.Y()
	c.Shift = intrinsics.PrincipalPoint.Sub(mgl64.Vec2{width / 2, height / 2}).Mul(1 / height)
}

// ToWorld returns the camera-to-world matrix. In camera space the view direction is -Z, and +Y is up.
func (c Camera) ToWorld() mgl64.Mat4 {
	return mgl64.Mat4FromCols(c.Right().Vec4(0), c.Up.Vec4(0), c.Forward().Mul(-1).Vec4(0), c.Eye.Vec4(1))
}

// GetProjection returns OpenGL's matrix from camera space to clip space, for depths from near to far.
func (c Camera) GetProjection(aspect, near, far float64) mgl64.Mat4 {
	intrinsics := c.GetIntrinsics(image.Pt(1, 1), aspect)
	focal, principal := intrinsics.FocalLength, intrinsics.PrincipalPoint
	left, right := -principal.X()/focal.X(), (1-principal.X())/focal.X()
	bottom, top := (principal.Y()-1)/focal.Y(), principal.Y()/focal.Y()
	if c.Orthographic {
		return mgl64.Ortho(left, right, bottom, top, near, far)
	}
	const minNearFraction = 1e-6 // a perspective matrix is singular if near is 0
	near = max(near, far*minNearFraction)
	return mgl64.Frustum(left*near, right*near, bottom*near, top*near, near, far)
}
