package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// mainPlacement is the index of the placement whose model is the main model.
const mainPlacement = 0

// Placement is one use of a model in a request.
type Placement struct {
	Model   *Model
	Name    string // a selector that matches the name selects the whole model
	Scene   int
	Variant int // or None
	Clip    int // or None
	// ConcurrentClips play together with Clip, and loop with it after the longest of them.
	ConcurrentClips []int
	// IsSequence plays Clip and ConcurrentClips one after another instead. See [Placement.ListSequenceIntervals].
	IsSequence bool
	Transform  mgl64.Mat4

	// Path holds keyframes of a translation that follows Transform. It does not loop.
	Path []PathKey
	// FacesPath rotates the model about the vertical axis, so that +Z points in the direction of travel.
	FacesPath bool
	// IsDropped translates the model vertically onto the main model. See [Layout.DropModels].
	IsDropped bool
}

// PathKey is a keyframe of a path.
type PathKey struct {
	Time     float64
	Position mgl64.Vec3
}

// listClips returns the clips that the placement plays.
func (p *Placement) listClips() []*Clip {
	if p.Clip == None {
		return nil
	}
	clips := []*Clip{&p.Model.Clips[p.Clip]}
	for _, index := range p.ConcurrentClips {
		clips = append(clips, &p.Model.Clips[index])
	}
	return clips
}

// getLoopDuration returns the period of the placement's clips in seconds, or 0.
func (p *Placement) getLoopDuration() float64 {
	if p.IsSequence {
		intervals := p.ListSequenceIntervals()
		return intervals[len(intervals)-1].End + sequenceGap
	}
	var duration float64
	for _, clip := range p.listClips() {
		duration = max(duration, clip.Duration)
	}
	return duration
}

// getPathInterval returns the times between which the path moves the model.
func (p *Placement) getPathInterval() Interval {
	if len(p.Path) < 2 {
		return Interval{}
	}
	return Interval{Start: p.Path[0].Time, End: p.Path[len(p.Path)-1].Time}
}

// evaluateTransform returns Transform, moved along the path to its position at time.
func (p *Placement) evaluateTransform(time float64) mgl64.Mat4 {
	if len(p.Path) == 0 {
		return p.Transform
	}
	spline := Spline{
		KeyCount: len(p.Path),
		GetKey:   func(index int) (float64, mgl64.Vec3) { return p.Path[index].Time, p.Path[index].Position },
	}
	transform := mgl64.Translate3D(spline.Evaluate(time).Elem())
	if p.FacesPath {
		transform = transform.Mul4(mgl64.HomogRotate3DY(computeHeading(spline, p.getPathInterval(), time)))
	}
	return transform.Mul4(p.Transform)
}

// computeHeading returns the azimuth in radians of the direction of travel at time. Where the path is stationary, it
// widens the central difference until that includes some horizontal motion.
func computeHeading(spline Spline, interval Interval, time float64) float64 {
	time = mgl64.Clamp(time, interval.Start, interval.End)
	for fraction := 1.0 / 4096; fraction <= 1; fraction *= 2 {
		step := fraction * interval.Duration()
		after := spline.Evaluate(time + step)
		travel := after.Sub(spline.Evaluate(time - step))
		if math.Hypot(travel.X(), travel.Z()) > 1e-12*after.Len() {
			return math.Atan2(travel.X(), travel.Z())
		}
	}
	return 0
}

// evaluatePlacement returns a placement whose Transform is the one in effect at time.
func (l *Layout) evaluatePlacement(index int, time float64) *Placement {
	placement := l.Placements[index]
	placement.Transform = placement.evaluateTransform(time)
	if placement.IsDropped && l.dropTarget != nil {
		offset := l.dropTarget.computeOffset(index, placement.Transform)
		placement.Transform = mgl64.Translate3D(0, offset, 0).Mul4(placement.Transform)
	}
	return &placement
}
