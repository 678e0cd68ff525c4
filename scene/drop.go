package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
)

// dropTarget is the surface that dropped models rest on: the main model in its initial pose.
type dropTarget struct {
	pose      *Pose
	isSupport []bool // indexed by the draws of pose
	// footprints holds, by placement, the extent of each dropped model in its initial pose.
	footprints map[int]footprint
}

type footprint struct {
	bottomCenter mgl64.Vec3 // in model space
	height       float64    // in world units
}

// DropModels returns a layout in which the lowest point of each placement with IsDropped is level with the surface of
// the main model under its center, at all times.
func (l *Layout) DropModels() (*Layout, error) {
	if !slices.ContainsFunc(l.Placements, func(placement Placement) bool { return placement.IsDropped }) {
		return l, nil
	}
	main := l.filterDraws(l.Placements[:mainPlacement+1], func(draw int) bool {
		return l.Objects[l.Draws[draw].Object].Placement == mainPlacement
	})
	if len(main.Draws) == 0 {
		return nil, apperr.Invalid("the main model draws nothing, so there is no surface to drop a model onto")
	}
	if err := main.initialize(); err != nil {
		return nil, err
	}

	dropped := l.filterDraws(l.Placements, func(int) bool { return true })
	dropped.dropTarget = &dropTarget{
		pose:       main.initialPose,
		isSupport:  main.findSupportingDraws(),
		footprints: l.measureFootprints(),
	}
	return dropped, dropped.initialize()
}

func (l *Layout) findSupportingDraws() []bool {
	isSupport := make([]bool, len(l.Draws))
	for draw := range isSupport {
		isSupport[draw] = !l.IsTransparent(draw)
	}
	for _, backdrop := range l.Subject().Backdrops() {
		isSupport[backdrop.Draw] = backdrop.Kind != Enclosure
	}
	return isSupport
}

func (l *Layout) measureFootprints() map[int]footprint {
	boundsByPlacement := slices.Repeat([]Box{EmptyBox()}, len(l.Placements))
	for index, object := range l.Objects {
		if bounds := &boundsByPlacement[object.Placement]; l.Placements[object.Placement].IsDropped {
			*bounds = bounds.Union(l.initialPose.ObjectBounds(index))
		}
	}

	footprints := map[int]footprint{}
	for index, bounds := range boundsByPlacement {
		if bounds.Empty() {
			continue
		}
		bottomCenter := bounds.Center()
		bottomCenter[1] = bounds.Min.Y()
		toModel := l.Placements[index].evaluateTransform(0).Inv()
		footprints[index] = footprint{bottomCenter: transformPoint(&toModel, bottomCenter), height: bounds.Size().Y()}
	}
	return footprints
}

// computeOffset returns the vertical translation that drops a placement whose transform is otherwise toWorld.
func (t *dropTarget) computeOffset(placement int, toWorld mgl64.Mat4) float64 {
	footprint := t.footprints[placement]
	bottom := transformPoint(&toWorld, footprint.bottomCenter)
	return t.findSurfaceLevel(bottom.Add(mgl64.Vec3{0, footprint.height, 0})) - bottom.Y()
}

// findSurfaceLevel returns the height of the first upward-facing surface below point, or else that of the lowest one
// above it. If there is neither, it returns the height of the bottom of the main model.
func (t *dropTarget) findSurfaceLevel(point mgl64.Vec3) float64 {
	const maxSurfaceCount = 256
	bounds := t.pose.Bounds()
	origin := mgl64.Vec3{point.X(), bounds.Max.Y() + bounds.Diagonal()/100, point.Z()}
	level := t.pose.Subject().Bounds().Min.Y()
	for count := range maxSurfaceCount {
		hit, isHit := t.pose.Raycast(origin, mgl64.Vec3{0, -1, 0}, func(draw int) bool { return t.isSupport[draw] })
		if !isHit {
			break
		}
		origin[1] -= hit.Distance
		if hit.IsFrontFace || count == 0 { // the topmost surface counts even if its winding is reversed
			level = origin.Y()
			if level <= point.Y() {
				break
			}
		}
		origin[1] -= 1e-7 * bounds.Diagonal()
	}
	return level
}
