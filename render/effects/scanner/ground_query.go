package scanner

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// GroundQuery casts rays against the scene in the pose of the first frame.
type GroundQuery struct {
	pose          *scene.Pose
	surfaces      []Surface // by draw
	isScenery     func(draw int) bool
	subjectBounds scene.Box
	// sceneScale converts a world length to scene space, where the subject's size is 1.
	sceneScale float64

	camera camera.Camera
	aspect float64
}

// NewGroundQuery returns the query for the first view of plan. surfaces is the result of AssignSurfaces.
func NewGroundQuery(plan *frame.Plan, surfaces []Surface) *GroundQuery {
	view, size := plan.Settings.Views[0], plan.Settings.Size
	return &GroundQuery{
		pose:          plan.PoseAt(view.Time).Pose,
		surfaces:      surfaces,
		isScenery:     newSceneryFilter(plan.Scene.Layout),
		subjectBounds: plan.Settings.SubjectBounds,
		sceneScale:    plan.Scene.Space.Scale,
		camera:        view.Camera,
		aspect:        float64(size.X) / float64(size.Y),
	}
}

// newSceneryFilter returns a filter that rejects a sky sphere or any other enclosure of the scene.
func newSceneryFilter(layout *scene.Layout) func(draw int) bool {
	isEnclosure := map[int]bool{}
	for _, backdrop := range layout.Subject().Backdrops() {
		isEnclosure[backdrop.Draw] = backdrop.Kind == scene.Enclosure
	}
	return func(draw int) bool { return !isEnclosure[draw] }
}

// ProjectOntoGround moves point vertically onto the ground, or to the bottom of the subject if there is none. It
// prefers ground below the camera's height, which selects the floor that an interior camera stands on. A character is
// not ground.
func (q *GroundQuery) ProjectOntoGround(point mgl64.Vec3) (projected mgl64.Vec3, isFound bool) {
	isGround := func(draw int) bool {
		return q.surfaces[draw] != SurfaceFoliage && !q.pose.Layout.Draws[draw].Skinned && q.isScenery(draw)
	}
	top := q.subjectBounds.Max.Y() + 1e-3/q.sceneScale
	for _, startHeight := range []float64{min(q.camera.Eye.Y(), top), top} {
		point[1] = startHeight
		if hit, ok := q.pose.Raycast(point, down, isGround); ok {
			return point.Add(down.Mul(hit.Distance)), true
		}
	}
	point[1] = q.subjectBounds.Min.Y()
	return point, false
}

// findCeilingHeight returns a height slightly below whatever covers the sector's origin, or +Inf. It takes the median
// of five rays that are spacing apart, so that a character at the origin is not a ceiling. Indoors it is at most
// the height of the camera, which cannot see the floor of a gallery above it.
func (q *GroundQuery) findCeilingHeight(sector Sector, spacing float64) float64 {
	const clearanceFraction = 0.85
	isSolid := func(draw int) bool { return q.surfaces[draw] != SurfaceWater && q.isScenery(draw) }
	offsets := []mgl64.Vec3{{}, sector.Forward, sector.Forward.Mul(-1), sector.right(), sector.right().Mul(-1)}

	clearances := slices.Repeat([]float64{math.Inf(1)}, len(offsets))
	for index, offset := range offsets {
		if hit, ok := q.pose.Raycast(sector.Origin.Add(offset.Add(up).Mul(spacing)), up, isSolid); ok {
			clearances[index] = spacing + hit.Distance
		}
	}
	slices.Sort(clearances)
	height := sector.Origin.Y() + clearanceFraction*clearances[len(clearances)/2]
	if eye := q.camera.Eye.Y(); !math.IsInf(height, 1) && eye > sector.Origin.Y()+spacing {
		return min(height, eye)
	}
	return height
}
