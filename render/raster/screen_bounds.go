package raster

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// minClipW is the w below which a point counts as behind the eye.
const minClipW = 1e-9

// screenExtent is the maximum of -x, -y, x and y over a set of points, in pixels.
type screenExtent [4]float64

// add extends e to contain the homogeneous point p.
func (e *screenExtent) add(p mgl64.Vec4) {
	w := max(p.W(), minClipW)
	x, y := p.X()/w, p.Y()/w
	*e = screenExtent{max(e[0], -x), max(e[1], -y), max(e[2], x), max(e[3], y)}
}

func (e *screenExtent) area() float64 { return (e[0] + e[2]) * (e[1] + e[3]) }

// BoxRect returns a rectangle of pixels that contains the visible part of a world-space box.
func (v *View) BoxRect(box scene.Box) image.Rectangle {
	if box.Empty() {
		return image.Rectangle{}
	}
	extent, _ := v.projectBox(box)
	return v.roundToPixels(extent)
}

// PoseRect returns a rectangle of pixels that contains pose. It is tighter than the BoxRect of the pose's bounds.
func (v *View) PoseRect(pose *scene.Pose) image.Rectangle {
	extent, isInFront := v.projectBox(pose.Bounds())
	if !isInFront {
		return v.Rect()
	}
	maxW := 1.0
	if !v.Camera.Orthographic {
		_, maxDepth := v.Camera.DepthRange(pose.Bounds())
		maxW = maxDepth * v.space.Scale
	}

	// Each side of the extent is a bound x/w <= s, so x - s*w <= 0 over the pose. The maximum of x - s*w, divided by
	// the maximum w, is an amount by which s can be tightened.
	xRow, yRow, wRow := v.Matrix.Row(0), v.Matrix.Row(1), v.Matrix.Row(3)
	planes := [4]mgl64.Vec4{xRow.Mul(-1), yRow.Mul(-1), xRow, yRow}
	normals := make([]mgl64.Vec3, len(planes))
	for i := range planes {
		planes[i] = planes[i].Sub(wRow.Mul(extent[i]))
		normals[i] = planes[i].Vec3()
	}
	for i, support := range pose.LooseSupport(normals) {
		maxDistance := (support-normals[i].Dot(v.space.Center))*v.space.Scale + planes[i].W()
		extent[i] += min(maxDistance, 0) / maxW
	}
	return v.roundToPixels(extent)
}

// projectBox returns the extent of the part of a world-space box that is in front of the eye, and whether that is the
// whole box.
func (v *View) projectBox(box scene.Box) (extent screenExtent, isInFront bool) {
	var corners [8]mgl64.Vec4
	for i, corner := range box.Corners() {
		corners[i] = v.Matrix.Mul4x1(v.space.FromWorld(corner).Vec4(1))
	}

	extent = screenExtent{math.Inf(-1), math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	isInFront = true
	for i, corner := range corners {
		if corner.W() > minClipW {
			extent.add(corner)
			continue
		}

		// Clip the three edges that leave this corner.
		isInFront = false
		for axis := range 3 {
			if neighbor := corners[i^(1<<axis)]; neighbor.W() > minClipW {
				t := (minClipW - corner.W()) / (neighbor.W() - corner.W())
				extent.add(corner.Add(neighbor.Sub(corner).Mul(t)))
			}
		}
	}
	return extent, isInFront
}

// roundToPixels pads extent for the width of points and lines, rounds it outward, and clips it to the viewport.
func (v *View) roundToPixels(extent screenExtent) image.Rectangle {
	const maxCoordinate = 1e6 // keeps the conversion to int defined
	var sides [4]int
	for i, side := range extent {
		sides[i] = int(math.Ceil(mgl64.Clamp(side+v.pointLineWidth+1, -maxCoordinate, maxCoordinate)))
	}
	return image.Rectangle{Min: image.Pt(-sides[0], -sides[1]), Max: image.Pt(sides[2], sides[3])}.Intersect(v.Rect())
}
