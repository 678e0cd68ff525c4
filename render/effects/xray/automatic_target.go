package xray

import (
	"image"
	"slices"

	"glimpse/render/frame"
	"glimpse/render/raster"
	"glimpse/scene"
)

const (
	// measurementSide is the longer side, in pixels, of the view in which candidates are measured.
	measurementSide    = 320
	maxCandidateCount  = 48
	minOccludedPixels  = 12
	minOccludedShare   = 0.15
	minSilhouetteCover = 0.25 // of its bounding rectangle; scattered fragments cover less
	maxViewCover       = 0.4  // an object whose bounds cover more of the view is its surroundings
)

// chooseAutomaticTarget makes the most occluded object the target if there is none, or if the default characters of a
// still are in plain view.
func (x *XRay) chooseAutomaticTarget(f *frame.Frame) {
	isReplaceable := x.targets.isSkinnedDefault && len(f.Settings.Views) == 1 && len(x.settings.Groups) == 1
	if len(x.targets.list) > 0 && !isReplaceable {
		return
	}
	view := newMeasurementView(f)
	if isReplaceable {
		counts := countTargetPixels(f, view, x.newOccluderList(f.Arena), x.getMeasuredTargets())
		if slices.ContainsFunc(counts, func(c pixelCounts) bool { return c.occludedFraction() >= minOccludedShare }) {
			return
		}
	}

	for _, group := range groupings {
		if best, isFound := x.findMostOccluded(f, view, group); isFound {
			x.targets = newSingleTargetSet(f.Scene.Layout, best)
			return
		}
	}
}

func (x *XRay) findMostOccluded(f *frame.Frame, view *raster.View, group grouping) (best target, isFound bool) {
	candidates := listCandidates(f.Pose.Pose, group, maxCandidateCount, func(bounds scene.Box) float64 {
		rect := view.BoxRect(bounds)
		if area := float64(rect.Dx() * rect.Dy()); area <= maxViewCover*float64(view.Size.X*view.Size.Y) {
			return area
		}
		return 0
	})
	targets := make([]target, len(candidates))
	for index := range candidates {
		targets[index] = candidates[index].target
	}
	bestScore := 0.0
	for index, counts := range countTargetPixels(f, view, x.solidDraws, targets) {
		if score := scoreOcclusion(counts) * candidates[index].computeSolidity(); score > bestScore {
			best, bestScore = targets[index], score
		}
	}
	return best, bestScore > 0
}

func newMeasurementView(f *frame.Frame) *raster.View {
	size := f.Settings.Size
	longerSide := max(size.X, size.Y)
	return f.NewView(size.Mul(measurementSide).Add(image.Pt(longerSide-1, longerSide-1)).Div(longerSide))
}

// scoreOcclusion favors a silhouette that is large, mostly occluded and in one piece. An unsuitable one scores 0.
func scoreOcclusion(counts pixelCounts) float64 {
	bounds, share := counts.bounds(), counts.occludedFraction()
	cover := float64(counts.total) / float64(max(bounds.Dx()*bounds.Dy(), 1))
	if counts.occluded < minOccludedPixels || share < minOccludedShare || cover < minSilhouetteCover {
		return 0
	}
	return float64(counts.occluded) * share * share * cover
}
