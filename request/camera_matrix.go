package request

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
)

// matrixTolerance accepts a matrix whose elements are rounded to four decimal places.
const matrixTolerance = 1e-3

// Matrix is a 4x4 matrix as a list of rows.
type Matrix = [4][4]float64

// NewMatrix returns the rows of m.
func NewMatrix(m mgl64.Mat4) Matrix { return Matrix{m.Row(0), m.Row(1), m.Row(2), m.Row(3)} }

// Intrinsics are the parameters of a pinhole camera in pixels, with the origin at the top left corner of the image.
type Intrinsics struct {
	Width  int     `json:"width,omitzero" minimum:"1" doc:"Width of the image that the other values refer to, in pixels. Default: output.width."`
	Height int     `json:"height,omitzero" minimum:"1" doc:"Height of the image that the other values refer to, in pixels. They are scaled to output.height, which is the default."`
	FX     float64 `json:"fx" exclusiveMinimum:"0" doc:"Horizontal focal length in pixels or, if orthographic, pixels per scene unit."`
	FY     float64 `json:"fy" exclusiveMinimum:"0" doc:"Vertical focal length in pixels or, if orthographic, pixels per scene unit."`
	CX     float64 `json:"cx" minimum:"-100000" maximum:"100000" doc:"Distance of the principal point from the left edge, in pixels."`
	CY     float64 `json:"cy" minimum:"-100000" maximum:"100000" doc:"Distance of the principal point from the top edge, in pixels."`
}

// IsOrbit reports whether the camera is positioned by azimuth, elevation and distance.
func (c *Camera) IsOrbit() bool {
	return c.Name == "" && c.Position == nil && c.Path == nil && c.Matrix == nil
}

// GetToWorld returns Matrix, which must be set.
func (c *Camera) GetToWorld() mgl64.Mat4 {
	return mgl64.Mat4FromRows(c.Matrix[0], c.Matrix[1], c.Matrix[2], c.Matrix[3])
}

func (c *Camera) validateDepthRange() error {
	const maxFar = 1e100
	if (c.Near == nil) != (c.Far == nil) || c.Near != nil && (*c.Near >= *c.Far || *c.Far > maxFar) {
		return apperr.Invalid("near and far must be set together, with near < far <= %g", maxFar)
	}
	return nil
}

// validateMatrix accepts position, target and up if they agree with the matrix, as in a reported camera.
func (c *Camera) validateMatrix() error {
	toWorld := c.GetToWorld()
	rotation, eye := toWorld.Mat3(), toWorld.Col(3).Vec3()
	product, identity := rotation.Transpose().Mul3(rotation), mgl64.Ident3()
	isRigid := rotation.Det() > 0 && toWorld.Row(3).Sub(mgl64.Vec4{0, 0, 0, 1}).Len() < matrixTolerance
	for index := range product {
		isRigid = isRigid && math.Abs(product[index]-identity[index]) < matrixTolerance
	}
	if !isRigid {
		return apperr.Invalid("matrix: expected the rows of a rotation and a translation, ending in [0, 0, 0, 1]")
	}

	isAlong := func(vector, axis mgl64.Vec3) bool { return vector.Normalize().Sub(axis).Len() < matrixTolerance }
	if c.Position != nil && eye.Sub(*c.Position).Len() > matrixTolerance*eye.Len() ||
		c.Target != nil && !isAlong(eye.Sub(*c.Target), rotation.Col(2)) ||
		c.Up != nil && !isAlong(*c.Up, rotation.Col(1)) {
		return apperr.Invalid("position, target or up contradicts matrix: remove either them or it")
	}
	return nil
}
