package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// slopeSteps is the number of intervals at which axisExtents samples the slopes from 0 to that of the frustum.
const slopeSteps = 2

// axisExtents holds how far a subject extends beyond a camera's target along one image axis. A plane of slope s has
// the normal s*backward + axis on the positive side, and s*backward - axis on the negative side.
type axisExtents struct {
	maxSlope           float64                 // of the frustum; 0 for an orthographic camera
	positive, negative [slopeSteps + 1]float64 // indexed by slope
}

// viewExtents holds the maximum extents of a subject over several views.
type viewExtents struct {
	axes       [2]axisExtents // horizontal and vertical
	near       float64        // towards the camera
	isOrbiting bool           // the views differ in azimuth
}

// extentPlane is a plane through a camera's target, and the extent that takes the subject's distance from it.
type extentPlane struct {
	normal mgl64.Vec3
	offset float64
	extent *float64
}

// measureExtents takes views of one subject.
func measureExtents(views []FramedView, maxSlopes mgl64.Vec2, context FramingContext) viewExtents {
	extents := viewExtents{axes: [2]axisExtents{{maxSlope: maxSlopes.X()}, {maxSlope: maxSlopes.Y()}}}
	for _, plane := range extents.appendPlanes(nil, views[0].Camera) {
		*plane.extent = math.Inf(-1)
	}

	var planes []extentPlane
	for index, view := range views {
		isTurned := !view.Camera.Right().ApproxEqualThreshold(views[0].Camera.Right(), 1e-9)
		extents.isOrbiting = extents.isOrbiting || isTurned
		planes = extents.appendPlanes(planes, view.Camera)
		// Consecutive views of one pose share a query, which runs in parallel.
		if index == len(views)-1 || views[index+1].Time != view.Time {
			extendToSubject(planes, view.Subject.At(context.PoseAt(view.Time)))
			planes = planes[:0]
		}
	}
	return extents
}

func (e *viewExtents) appendPlanes(planes []extentPlane, c *Camera) []extentPlane {
	add := func(normal mgl64.Vec3, extent *float64) {
		planes = append(planes, extentPlane{normal: normal, offset: normal.Dot(c.Target), extent: extent})
	}
	backward := c.Forward().Mul(-1)
	add(backward, &e.near)
	for axisIndex, direction := range []mgl64.Vec3{c.Right(), c.Up} {
		axis := &e.axes[axisIndex]
		for step := range slopeSteps + 1 {
			tilt := backward.Mul(axis.getSlope(step))
			add(tilt.Add(direction), &axis.positive[step])
			add(tilt.Sub(direction), &axis.negative[step])
		}
	}
	return planes
}

func extendToSubject(planes []extentPlane, subject scene.PosedSubject) {
	normals := make([]mgl64.Vec3, len(planes))
	for index, plane := range planes {
		normals[index] = plane.normal
	}
	for index, support := range subject.Support(normals) {
		plane := planes[index]
		*plane.extent = max(*plane.extent, support-plane.offset)
	}
}

func (a *axisExtents) getSlope(step int) float64 {
	return a.maxSlope * float64(step) / slopeSteps
}

// getHalfSize returns half the distance, in the plane of the target, between the two frustum planes that touch the
// subject. If canPan is false, they are symmetric about the target.
func (a *axisExtents) getHalfSize(canPan bool) float64 {
	if canPan {
		return (a.positive[slopeSteps] + a.negative[slopeSteps]) / 2
	}
	return max(a.positive[slopeSteps], a.negative[slopeSteps])
}

// computePan returns the offset of the target that centers the image of the subject for an eye at distance. The image
// is centered if the eye lies on the intersection of two planes of equal slope that touch the subject. That slope is
// less than the frustum's unless this axis determined distance.
func (a *axisExtents) computePan(distance float64) float64 {
	getPan := func(step int) float64 { return (a.positive[step] - a.negative[step]) / 2 }
	getExcess := func(step int) float64 { return (a.positive[step]+a.negative[step])/2 - a.getSlope(step)*distance }
	for step := range slopeSteps {
		if before, after := getExcess(step), getExcess(step+1); after < 0 && after < before {
			return getPan(step) + (getPan(step+1)-getPan(step))*before/(before-after)
		}
	}
	return getPan(slopeSteps)
}
