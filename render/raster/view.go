package raster

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
	"glimpse/scene/camera"
)

const (
	// Points and lines are minPointLineWidth pixels wide, or one pixel per rowsPerPointLinePixel rows of a taller view.
	minPointLineWidth     = 1.5
	rowsPerPointLinePixel = 512
	// minReversedDepth is the far plane of a camera that has none. Reversed depth 0 marks an empty sample.
	minReversedDepth = 1e-20
)

// View is a camera and its viewport.
type View struct {
	Camera camera.Camera
	Size   image.Point
	// Matrix maps scene space to (x*w, y*w, reversedDepth*w, w), with x and y in pixels.
	Matrix mgl64.Mat4
	// Near and Far are the eye depths, in scene space, at which reversed depth is 1 and, if orthographic, 0.
	Near, Far float64
	// Bindings are the inputs of view.glsl.
	Bindings gpu.Bindings

	space            gpuscene.Space
	principalPoint   mgl64.Vec2 // in pixels
	pointLineWidth   float64    // in pixels
	farReversedDepth float64
}

type viewParameters struct {
	ViewProjection mgl64.Mat4
	RayOrigins     mgl64.Mat3
	RayDirections  mgl64.Mat3
	ViewSize       mgl64.Vec2
	ViewRange      mgl64.Vec2
	Orthographic   bool
	PointLineWidth float64
}

// NewView returns the view of c, with a depth range that contains bounds. aspect is the ratio of the view's width to
// its height in the scene, so pixels need not be square.
func NewView(c camera.Camera, size image.Point, aspect float64, space gpuscene.Space, bounds scene.Box) *View {
	v := &View{
		Camera:         c,
		Size:           size,
		space:          space,
		principalPoint: c.GetIntrinsics(size, aspect).PrincipalPoint,
		pointLineWidth: max(minPointLineWidth, float64(size.Y)/rowsPerPointLinePixel),
	}
	v.Near, v.Far = computeDepthRange(c, space, bounds)

	// The size of a pixel in scene space; for a perspective camera, at an eye depth of 1.
	halfExtent := mgl64.Vec2{aspect / cmp.Or(c.Stretch, 1), 1}.Mul(c.HalfHeight())
	pixelSize := mgl64.Vec2{2 * halfExtent.X() / float64(size.X), 2 * halfExtent.Y() / float64(size.Y)}
	if c.Orthographic {
		pixelSize = pixelSize.Mul(space.Scale)
	}
	v.Matrix = v.computeMatrix(pixelSize)
	v.farReversedDepth = v.computeFarReversedDepth()

	rayOrigins, rayDirections := v.computeRayMatrices(pixelSize)
	v.Bindings = gpu.Bind(viewParameters{
		ViewProjection: v.Matrix,
		RayOrigins:     rayOrigins,
		RayDirections:  rayDirections,
		ViewSize:       mgl64.Vec2{float64(size.X), float64(size.Y)},
		ViewRange:      mgl64.Vec2{v.Near, v.Far},
		Orthographic:   c.Orthographic,
		PointLineWidth: v.pointLineWidth,
	})
	return v
}

// Rect returns the whole viewport.
func (v *View) Rect() image.Rectangle { return image.Rectangle{Max: v.Size} }

// computeDepthRange returns View.Near and View.Far.
func computeDepthRange(c camera.Camera, space gpuscene.Space, bounds scene.Box) (near, far float64) {
	minDepth, maxDepth := c.DepthRange(bounds)
	diagonal := max(bounds.Diagonal()*space.Scale, 1)
	if c.Orthographic {
		padding := diagonal / 10
		near = max(c.Near*space.Scale, minDepth*space.Scale-padding)
		return near, max(maxDepth*space.Scale, near) + padding
	}

	const (
		minNearFraction = 1e-5
		maxDefaultNear  = 1e-3 // in scene space, so that a large backdrop does not clip the subject
	)
	near = max(c.Near*space.Scale, min(diagonal*minNearFraction, maxDefaultNear))
	return near, max(maxDepth*space.Scale, 2*near)
}

func (v *View) computeMatrix(pixelSize mgl64.Vec2) mgl64.Mat4 {
	c := v.Camera
	eye := v.space.FromWorld(c.Eye)
	// distanceAlong returns the row that measures the offset from the eye along axis.
	distanceAlong := func(axis mgl64.Vec3) mgl64.Vec4 { return axis.Vec4(-axis.Dot(eye)) }

	depthRow := mgl64.Vec4{0, 0, 0, v.Near}
	wRow := distanceAlong(c.Forward())
	if c.Orthographic {
		depthRow = mgl64.Vec4{0, 0, 0, v.Far}.Sub(distanceAlong(c.Forward())).Mul(1 / (v.Far - v.Near))
		wRow = mgl64.Vec4{0, 0, 0, 1}
	}
	xRow := distanceAlong(c.Right()).Mul(1 / pixelSize.X()).Add(wRow.Mul(v.principalPoint.X()))
	yRow := distanceAlong(c.Up).Mul(-1 / pixelSize.Y()).Add(wRow.Mul(v.principalPoint.Y()))
	return mgl64.Mat4FromRows(xRow, yRow, depthRow, wRow)
}

func (v *View) computeFarReversedDepth() float64 {
	c := v.Camera
	if c.Far <= 0 {
		return minReversedDepth
	}
	farPoint := v.space.FromWorld(c.Eye).Add(c.Forward().Mul(c.Far * v.space.Scale))
	projected := v.Matrix.Mul4x1(farPoint.Vec4(1))
	return max(minReversedDepth, projected.Z()/projected.W())
}

// computeRayMatrices returns the matrices that map (x, y, 1) to the ray through pixel coordinates (x, y).
func (v *View) computeRayMatrices(pixelSize mgl64.Vec2) (origins, directions mgl64.Mat3) {
	c := v.Camera
	eye := v.space.FromWorld(c.Eye)
	dx := c.Right().Mul(pixelSize.X())
	dy := c.Up.Mul(-pixelSize.Y())
	topLeft := dx.Mul(-v.principalPoint.X()).Add(dy.Mul(-v.principalPoint.Y()))

	var zero mgl64.Vec3
	if c.Orthographic {
		return mgl64.Mat3FromCols(dx, dy, eye.Add(topLeft)), mgl64.Mat3FromCols(zero, zero, c.Forward())
	}
	return mgl64.Mat3FromCols(zero, zero, eye), mgl64.Mat3FromCols(dx, dy, c.Forward().Add(topLeft))
}
