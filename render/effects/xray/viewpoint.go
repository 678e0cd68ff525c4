package xray

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/cache"
	"glimpse/internal/parallel"
	"glimpse/scene"
)

const (
	maxProbedTargets = 12
	// lowElevation, in degrees, lets walls hide what a camera above them would see.
	lowElevation = 32
	// minVisibleWeight is the relative weight of a target that covers a few pixels of the whole subject's image.
	minVisibleWeight = 5e-4
	// A mere part as the target, or an unusual viewpoint, requires this hidden share, and this weight relative to the
	// surface area of the subject's bounds.
	minFallbackShare, minFallbackWeight = 0.5, 0.01
	// A viewpoint is acceptable if it scores this fraction of the best one.
	minRelativeScore = 0.7
)

// azimuthOffsets lists the alternatives to the default azimuth, in degrees and in order of preference.
var azimuthOffsets = []float64{0, -60, 30, -90, 90, -150, 120, 180}

// viewpointCache is shared by all requests, because the search takes longer than a frame does on a GPU.
var viewpointCache = cache.NewLRU[viewpointKey, scene.Viewpoint](256)

type viewpointKey struct {
	pose          weak.Pointer[scene.Pose]
	selectorsHash [sha256.Size]byte
	initial       scene.Viewpoint
}

// ChooseViewpoint returns the default direction of the camera, given the one that suits the subject without the effect.
// It is the first of a few alternatives from which the targets are well hidden, or else viewpoint itself.
func ChooseViewpoint(pose *scene.Pose, groups []Group, viewpoint scene.Viewpoint) scene.Viewpoint {
	var selectors [][]string
	for _, group := range groups {
		selectors = append(selectors, group.Selector)
	}
	key := viewpointKey{
		pose:          weak.Make(pose),
		selectorsHash: sha256.Sum256(fmt.Appendf(nil, "%q", selectors)),
		initial:       viewpoint,
	}
	return viewpointCache.GetOrCompute(key, func() scene.Viewpoint { return searchViewpoints(pose, groups, viewpoint) })
}

func searchViewpoints(pose *scene.Pose, groups []Group, viewpoint scene.Viewpoint) scene.Viewpoint {
	set, err := findTargets(pose.Layout, groups)
	if err != nil { // New reports it
		return viewpoint
	}

	var targets []probedTarget
	for _, target := range set.list[:min(len(set.list), maxProbedTargets)] {
		bounds := computeBounds(pose, target.draws)
		targets = append(targets, probeTarget(pose, target, bounds, 1))
	}
	isTarget := func(_ probedTarget, draw int) bool { return set.drawTargets[draw] != scene.None }
	best, isHidden := findBestViewpoint(listUsualViewpoints(viewpoint), func(direction mgl64.Vec3) float64 {
		total := 0.0
		for _, target := range targets {
			total += target.scoreDirection(pose, direction, minOccludedShare, isTarget)
		}
		return total
	})
	if isHidden || len(set.list) > 0 && !set.isSkinnedDefault {
		return best
	}
	return chooseAutomaticViewpoint(pose, viewpoint)
}

// chooseAutomaticViewpoint returns the viewpoint that best hides any one candidate.
func chooseAutomaticViewpoint(pose *scene.Pose, initial scene.Viewpoint) scene.Viewpoint {
	usual, grazing := listUsualViewpoints(initial), listGrazingViewpoints(initial)
	subjectArea := computeSurfaceArea(pose.Subject().Bounds())
	// In order of preference. minWeight is relative to subjectArea.
	for _, search := range []struct {
		group               grouping
		viewpoints          []scene.Viewpoint
		minShare, minWeight float64
	}{
		{group: assemblies, viewpoints: usual, minShare: minOccludedShare, minWeight: minVisibleWeight},
		{group: singleParts, viewpoints: usual, minShare: minFallbackShare, minWeight: minFallbackWeight},
		{group: assemblies, viewpoints: grazing, minShare: minFallbackShare, minWeight: minFallbackWeight},
		{group: assemblies, viewpoints: usual, minShare: minOccludedShare},
	} {
		var targets []probedTarget
		for _, c := range listCandidates(pose, search.group, maxProbedTargets, computeSurfaceArea) {
			target := probeTarget(pose, c.target, c.bounds, c.computeSolidity())
			// A part that probes miss is a frame or a set of fasteners, which is no object by itself.
			if search.group == assemblies || len(target.points) == probeCount {
				targets = append(targets, target)
			}
		}
		best, isHidden := findBestViewpoint(search.viewpoints, func(direction mgl64.Vec3) float64 {
			maxScore := 0.0
			for _, target := range targets {
				if target.weight > max(maxScore, search.minWeight*subjectArea) { // the weight bounds the score
					score := target.scoreDirection(pose, direction, search.minShare, probedTarget.containsDraw)
					maxScore = max(maxScore, score)
				}
			}
			return maxScore
		})
		if isHidden {
			return best
		}
	}
	return initial
}

// listUsualViewpoints returns initial and its alternatives, in order of preference.
func listUsualViewpoints(initial scene.Viewpoint) (viewpoints []scene.Viewpoint) {
	for _, elevation := range slices.Compact([]float64{initial.Elevation, min(initial.Elevation, lowElevation)}) {
		for _, offset := range azimuthOffsets {
			viewpoints = append(viewpoints, scene.Viewpoint{Azimuth: initial.Azimuth + offset, Elevation: elevation})
		}
	}
	return viewpoints
}

// listGrazingViewpoints returns a circle of viewpoints near the horizon, where objects overlap most.
func listGrazingViewpoints(initial scene.Viewpoint) (viewpoints []scene.Viewpoint) {
	const elevation, azimuthStep = 10, 15
	for offset := 0.0; offset < 360; offset += azimuthStep {
		viewpoints = append(viewpoints, scene.Viewpoint{Azimuth: initial.Azimuth + offset, Elevation: elevation})
	}
	return viewpoints
}

// findBestViewpoint returns the first of viewpoints with an acceptable score, and whether any is above 0.
func findBestViewpoint(viewpoints []scene.Viewpoint, score func(direction mgl64.Vec3) float64) (scene.Viewpoint, bool) {
	scores := make([]float64, len(viewpoints))
	parallel.For(len(viewpoints), 1, func(index, _ int) {
		scores[index] = score(scene.OrbitDirection(viewpoints[index].Azimuth, viewpoints[index].Elevation))
	})

	maxScore := slices.Max(scores)
	index := slices.IndexFunc(scores, func(score float64) bool { return score >= minRelativeScore*maxScore })
	return viewpoints[max(index, 0)], maxScore > 0
}

func computeSurfaceArea(box scene.Box) float64 {
	size := box.Size()
	return 2 * (size.X()*size.Y() + size.Y()*size.Z() + size.Z()*size.X())
}
