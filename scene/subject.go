package scene

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// Subject is the geometry of a layout that a camera frames. It does not depend on time, and is safe for concurrent use.
type Subject struct {
	layout    *Layout
	isMember  []bool            // indexed by draw
	trimmed   map[int]*pointBVH // by draw: the remaining vertices of a member that has stray elements
	backdrops []Backdrop

	initialBounds  func() Box            // memoized
	surfaceSamples func() surfaceSamples // memoized; of the initial pose
	viewpoint      func() Viewpoint      // memoized
}

// BackdropKind is the reason why visible geometry is not part of the subject.
type BackdropKind string

// The kinds of backdrop.
const (
	Ground    BackdropKind = "ground"    // a horizontal plane that is far larger than what stands on it
	Enclosure BackdropKind = "enclosure" // a sky sphere, dome or box around the rest of the scene
	Outlier   BackdropKind = "outlier"   // small geometry far from the rest of the scene; may be a part of a draw
)

// Backdrop is a draw that is rendered, but not framed.
type Backdrop struct {
	Draw int
	Kind BackdropKind
}

func newSubject(layout *Layout, isMember []bool, trimmed map[int]*pointBVH, backdrops []Backdrop) *Subject {
	subject := &Subject{layout: layout, isMember: isMember, trimmed: trimmed, backdrops: backdrops}
	subject.initialBounds = sync.OnceValue(func() Box {
		if len(trimmed) == 0 && !layout.Animated() && !slices.Contains(isMember, false) {
			return layout.initialPose.Bounds()
		}
		return subject.At(layout.initialPose).computeBounds()
	})
	subject.surfaceSamples = sync.OnceValue(subject.sampleSurface)
	subject.viewpoint = sync.OnceValue(subject.chooseViewpoint)
	return subject
}

// Subject returns the visible geometry without its backdrops. The analysis runs once per layout.
func (l *Layout) Subject() *Subject {
	return l.subject()
}

// SelectSubject returns the subject that consists of the draws that a non-empty selector matches. See
// [Layout.Select].
func (l *Layout) SelectSubject(selector []string) (*Subject, error) {
	isSelected, err := l.Select(selector)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(isSelected, true) {
		return nil, l.newNoMatchError(selector[0])
	}
	return newSubject(l, isSelected, nil, nil), nil
}

// Contains reports whether a draw is part of the subject.
func (s *Subject) Contains(draw int) bool {
	return s.isMember[draw]
}

// Backdrops returns the visible draws that the subject excludes, in draw order.
func (s *Subject) Backdrops() []Backdrop {
	return s.backdrops
}

// IsSurrounding reports whether a draw is a Ground or an Enclosure.
func (s *Subject) IsSurrounding(draw int) bool {
	compare := func(backdrop Backdrop, draw int) int { return backdrop.Draw - draw }
	index, isFound := slices.BinarySearchFunc(s.backdrops, draw, compare)
	return isFound && s.backdrops[index].Kind != Outlier
}

// PosedSubject is a subject in one pose of its layout.
type PosedSubject struct {
	*Subject
	pose *Pose
}

// At returns the subject in pose.
func (s *Subject) At(pose *Pose) PosedSubject {
	return PosedSubject{Subject: s, pose: pose}
}

// Subject returns [Layout.Subject] in this pose.
func (p *Pose) Subject() PosedSubject {
	return p.Layout.Subject().At(p)
}

// Bounds returns the exact world-space bounds of the subject.
func (s PosedSubject) Bounds() Box {
	if s.pose.Time == 0 || !s.layout.Animated() {
		return s.initialBounds()
	}
	return s.computeBounds()
}

func (s PosedSubject) computeBounds() Box {
	return computeSupportBounds(s.computeSupport)
}

// Support is [Pose.Support] for the vertices of the subject.
func (s PosedSubject) Support(directions []mgl64.Vec3) []float64 {
	return mapDirections(directions, s.computeSupport)
}

// computeSupport skips the members that a scale of 0 hides in this pose, unless it hides all of them.
func (s PosedSubject) computeSupport(direction mgl64.Vec3) float64 {
	support := s.computeFilteredSupport(direction, func(draw int) bool {
		return s.isMember[draw] && !s.layout.isCollapsed(draw, s.pose.DrawBounds(draw))
	})
	if math.IsInf(support, -1) {
		return s.computeFilteredSupport(direction, s.Contains)
	}
	return support
}

func (s PosedSubject) computeFilteredSupport(direction mgl64.Vec3, filter func(draw int) bool) float64 {
	return s.pose.maximizeOverDraws(direction, func(draw int, best float64) float64 {
		if !filter(draw) {
			return best
		}
		if points := s.trimmed[draw]; points != nil {
			return points.support(&s.pose.World[s.layout.Draws[draw].Object], direction, best, 0)
		}
		return s.pose.computeDrawSupport(draw, direction, best, 0)
	})
}

// isCollapsed reports whether a draw with the given bounds consists of triangles whose vertices all coincide.
func (l *Layout) isCollapsed(draw int, bounds Box) bool {
	return bounds.Min == bounds.Max && l.Draws[draw].Primitive.Topology == Triangles
}

// IsTransparent reports whether the material of a draw has an alpha at which none of its fragments is visible.
func (l *Layout) IsTransparent(draw int) bool {
	material := l.DrawMaterial(draw)
	alpha := material.BaseColor[3]
	return (material.AlphaMode == Blend && alpha == 0) || (material.AlphaMode == Mask && alpha < material.AlphaCutoff)
}

// DrawMaterial returns the material of a draw.
func (l *Layout) DrawMaterial(draw int) *Material {
	return &l.objectModel(l.Draws[draw].Object).Materials[l.Draws[draw].Material]
}
