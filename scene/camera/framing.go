package camera

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// MaxSampledViews bounds the work of framing a long video: it is the number of views whose poses are measured.
const MaxSampledViews = 240

// FramingContext describes the scene that cameras look at.
type FramingContext struct {
	PoseAt func(time float64) *scene.Pose
	Bounds scene.Box // of everything that is drawn, over all frames
	Aspect float64   // the image's width divided by its height
}

// GetSize returns the diagonal of bounds. If they are a single point, it returns that of c.Bounds, or else 1.
func (c FramingContext) GetSize(bounds scene.Box) float64 {
	return cmp.Or(bounds.Diagonal(), c.Bounds.Diagonal(), 1)
}

// FramedView is a camera that has its final orientation and field of view, but not yet its final position.
type FramedView struct {
	Camera        *Camera
	Time          float64
	Subject       *scene.Subject
	SubjectBounds scene.Box // over all views
	// Coverage is the fraction of the image's width and height that the subject may fill.
	Coverage float64
	// HasFixedTarget prevents the camera from panning to center the subject.
	HasFixedTarget bool
}

// framingKey identifies the views that share one distance and pan.
type framingKey struct {
	subject                        *scene.Subject
	isOrthographic, hasFixedTarget bool
	fov, coverage                  float64
}

// Fit moves the cameras as close as possible while every posed vertex of their subject stays in view, and centers
// its image. Views with the same subject, projection and coverage get the same scale.
func Fit(views []FramedView, context FramingContext) {
	groups := map[framingKey][]FramedView{}
	for _, view := range views {
		key := framingKey{
			subject:        view.Subject,
			isOrthographic: view.Camera.Orthographic,
			hasFixedTarget: view.HasFixedTarget,
			fov:            view.Camera.FOV,
			coverage:       view.Coverage,
		}
		groups[key] = append(groups[key], view)
	}
	for _, group := range groups {
		fitGroup(group, context)
	}
}

// fitGroup slides each side plane of the frustum along its normal until it touches the subject. The pair of opposite
// planes that intersect farthest away determines the distance.
func fitGroup(views []FramedView, context FramingContext) {
	first := views[0]
	var slopes mgl64.Vec2
	if !first.Camera.Orthographic {
		slopes = mgl64.Vec2{context.Aspect, 1}.Mul(first.Camera.HalfHeight() * first.Coverage)
	}
	extents := measureExtents(SampleEvenly(views, MaxSampledViews), slopes, context)

	// An orbit keeps its axis of rotation centered.
	canPan := [2]bool{!first.HasFixedTarget && !extents.isOrbiting, !first.HasFixedTarget}
	halfWidth, halfHeight := extents.axes[0].getHalfSize(canPan[0]), extents.axes[1].getHalfSize(canPan[1])
	size := context.GetSize(first.SubjectBounds)
	var distance float64
	if !first.Camera.Orthographic {
		clearance := size / 100
		distance = max(halfWidth/slopes.X(), halfHeight/slopes.Y(), extents.near+clearance, clearance)
	}
	var pan mgl64.Vec2
	for axis := range pan {
		if canPan[axis] {
			pan[axis] = extents.axes[axis].computePan(distance)
		}
	}

	for _, view := range views {
		c := view.Camera
		offset := c.Forward().Mul(-distance)
		if c.Orthographic {
			c.Height = max(2*max(halfWidth/context.Aspect, halfHeight)/view.Coverage, size/1000)
			offset = c.Eye.Sub(c.Target)
		}
		c.Target = c.Target.Add(c.Right().Mul(pan.X())).Add(c.Up.Mul(pan.Y()))
		c.Eye = c.Target.Add(offset)
	}
}

// SampleEvenly returns items, or maxCount of them evenly spaced from the first to the last if there are more.
func SampleEvenly[T any](items []T, maxCount int) []T {
	if len(items) <= maxCount {
		return items
	}
	samples := make([]T, maxCount)
	for index := range samples {
		samples[index] = items[index*(len(items)-1)/(maxCount-1)]
	}
	return samples
}
