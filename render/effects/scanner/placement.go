package scanner

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

const (
	// A camera whose view direction has a Y below mapViewMaxY shows a map instead of a first-person view.
	mapViewMaxY = -0.85
	// minGroundElevation is the camera elevation, in degrees, from which hills and walls hide little of the ground.
	minGroundElevation = 42
	// coreHalfAngle is the part of the default sector that its soft sides leave clearly visible, in radians.
	coreHalfAngle = 52 * math.Pi / 180
)

// ChooseViewpoint returns the default direction of the camera, given the one that suits the subject without a scan.
// A subject with ground is seen from above, and any other from that same direction.
func ChooseViewpoint(pose *scene.Pose, viewpoint scene.Viewpoint) scene.Viewpoint {
	if hasGround(pose, pose.Subject().Bounds()) {
		viewpoint.Elevation = max(viewpoint.Elevation, minGroundElevation)
	}
	return viewpoint
}

// detectGround reports whether bounds contain terrain or a floor, as opposed to a character or a prop: whether
// many rays from above hit a low surface that faces up.
func detectGround(pose *scene.Pose, bounds scene.Box) bool {
	const gridSide, minNormalY, minFraction = 6, 0.7, 0.4
	size := bounds.Size()
	maxHeight := bounds.Min.Y() + max(size.X(), size.Z())/5
	isScenery := newSceneryFilter(pose.Layout)

	groundCount := 0.0
	for index := range gridSide * gridSide {
		origin := bounds.Min.Add(mgl64.Vec3{
			size.X() * (float64(index%gridSide) + 0.5) / gridSide,
			size.Y() + bounds.Diagonal()/100,
			size.Z() * (float64(index/gridSide) + 0.5) / gridSide,
		})
		hit, ok := pose.Raycast(origin, down, isScenery)
		if ok && hit.Normal.Y() > minNormalY && origin.Y()-hit.Distance <= maxHeight {
			groundCount++
		}
	}
	return groundCount >= minFraction*gridSide*gridSide
}

// ChooseOrigin returns the default origin and direction of a scan: the ground under a first-person camera, or else
// the camera's side of the subject.
func (q *GroundQuery) ChooseOrigin() (origin, direction mgl64.Vec3) {
	if q.isFirstPerson() {
		origin, _ = q.ProjectOntoGround(q.camera.Eye)
		return origin, q.cameraHeading()
	}

	side := q.cameraHeading().Mul(-1)
	if !isWithinFootprint(q.subjectBounds, q.camera.Eye) {
		side = projectHorizontal(q.camera.Eye.Sub(q.subjectBounds.Center())).Normalize()
	}
	if hasGround(q.pose, q.subjectBounds) {
		const minCoverage = 0.6
		origin = q.findGroundEdge(side)
		direction = q.ChooseDirection(origin)
		if q.measureViewCoverage(Sector{Origin: origin, Forward: direction, HalfAngle: coreHalfAngle}) >= minCoverage {
			return origin, direction
		}
	}
	return q.findPointInFront(side), side.Mul(-1)
}

// ChooseDirection returns the horizontal direction from origin to the center of the subject, or the camera's heading
// if there is none.
func (q *GroundQuery) ChooseDirection(origin mgl64.Vec3) mgl64.Vec3 {
	toCenter := projectHorizontal(q.subjectBounds.Center().Sub(origin))
	if toCenter.Len()*q.sceneScale > 1e-6 {
		return toCenter.Normalize()
	}
	return q.cameraHeading()
}

// isFirstPerson reports whether the camera is within the subject, or stands on the ground next to it.
func (q *GroundQuery) isFirstPerson() bool {
	if q.camera.Forward().Y() < mapViewMaxY {
		return false
	}
	if isWithinFootprint(q.subjectBounds, q.camera.Eye) {
		return true
	}
	_, hasGroundBelow := q.pose.Raycast(q.camera.Eye, down, q.isScenery)
	return hasGroundBelow && q.camera.Eye.Y() < q.subjectBounds.Max.Y()
}

// cameraHeading returns the horizontal unit vector that points up in the image, or away from the camera.
func (q *GroundQuery) cameraHeading() mgl64.Vec3 {
	heading := up.Cross(q.camera.Right())
	if heading.Len() < 1e-6 { // the camera is rolled by 90 degrees
		heading = projectHorizontal(q.camera.Forward().Add(q.camera.Right()))
	}
	return heading.Normalize()
}

// isWithinFootprint reports whether point is inside bounds, or directly above or below them.
func isWithinFootprint(bounds scene.Box, point mgl64.Vec3) bool {
	point[1] = bounds.Min.Y()
	return !intersectBoxes(bounds, scene.Box{Min: point, Max: point}).Empty()
}

// findGroundEdge returns the point where the ground starts in direction side from the center of the subject. It takes
// the lowest of the first few hits inwards, so that the result is not on top of an outer wall.
func (q *GroundQuery) findGroundEdge(side mgl64.Vec3) mgl64.Vec3 {
	const stepCount, maxHitCount = 64, 12
	distance, halfSize := q.subjectBounds.Diagonal(), q.subjectBounds.Size().Mul(0.5)
	for _, axis := range horizontalAxes {
		if side[axis] != 0 {
			distance = min(distance, halfSize[axis]/math.Abs(side[axis]))
		}
	}

	var edge mgl64.Vec3
	minDrop := distance / stepCount * maxHitCount / 2
	hitCount := 0
	for step := 0; step < stepCount && hitCount < maxHitCount; step++ {
		offset := side.Mul(distance * (1 - (float64(step)+0.5)/stepCount))
		point, isFound := q.ProjectOntoGround(q.subjectBounds.Center().Add(offset))
		if step == 0 || isFound && (hitCount == 0 || point.Y() < edge.Y()-minDrop) {
			edge = point
		}
		if isFound {
			hitCount++
		}
	}
	return edge
}

// findPointInFront returns the nearest point at the level of the subject's base, in direction side from its center,
// from which the core of the sector contains all of it.
func (q *GroundQuery) findPointInFront(side mgl64.Vec3) mgl64.Vec3 {
	center := q.subjectBounds.Center()
	// Each side of the sector slides along the axis until it touches the subject.
	lateral := side.Cross(up).Mul(1 / math.Tan(coreHalfAngle))
	normals := []mgl64.Vec3{side.Add(lateral), side.Sub(lateral)}
	distance := 0.0
	for index, support := range q.pose.Subject().Support(normals) {
		distance = max(distance, support-normals[index].Dot(center))
	}

	point := center.Add(side.Mul(distance))
	point[1] = q.subjectBounds.Min.Y()
	return point
}
