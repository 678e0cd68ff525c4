package scene

import (
	"cmp"
	"slices"
)

// subjectAnalysis is the state of the classification of a layout's draws into subject and backdrops.
type subjectAnalysis struct {
	layout *Layout
	pose   *Pose // at time 0
	bounds []Box // indexed by draw; without stray elements, and swept over the animation

	members   []int // the draws that are not yet excluded, in ascending order
	trimmed   map[int]*trimmedPrimitive
	backdrops []Backdrop
}

func (l *Layout) analyzeSubject() *Subject {
	a := &subjectAnalysis{layout: l, pose: l.initialPose, trimmed: map[int]*trimmedPrimitive{}}
	a.bounds = make([]Box, len(l.Draws))
	for draw := range l.Draws {
		a.bounds[draw] = EmptyBox()
		if !l.IsTransparent(draw) {
			a.members = append(a.members, draw)
		}
	}

	poses := l.samplePoses()
	a.measureDraws(poses)
	a.trimLargestDraws(poses)
	a.members = slices.DeleteFunc(a.members, func(draw int) bool {
		return a.bounds[draw].Empty() || l.isCollapsed(draw, a.bounds[draw])
	})
	if len(a.members) == 0 { // nothing is visible, so any framing is as good as another
		return newSubject(l, slices.Repeat([]bool{true}, len(l.Draws)), nil, nil)
	}

	a.exclude(Enclosure, a.findEnclosure())
	a.exclude(Ground, a.findGround())
	_, outliers := a.splitOutliers(a.members)
	a.exclude(Outlier, outliers)
	return a.buildSubject()
}

// samplePoses returns the initial pose and, if the layout is animated, some later ones.
func (l *Layout) samplePoses() []*Pose {
	poses := []*Pose{l.initialPose}
	if l.Animated() {
		for _, fraction := range []float64{0.37, 0.71, 1} { // irregular, to avoid aliasing with a periodic motion
			poses = append(poses, l.Pose(fraction*l.Duration()))
		}
	}
	return poses
}

func (a *subjectAnalysis) measureDraws(poses []*Pose) {
	for _, pose := range poses {
		for _, draw := range a.members {
			a.bounds[draw] = a.bounds[draw].Union(pose.DrawBounds(draw))
		}
	}
}

// trimLargestDraws removes stray elements from the bounds of the largest draws. An element that is far from the rest
// of its primitive makes its draw one of these.
func (a *subjectAnalysis) trimLargestDraws(poses []*Pose) {
	const maxDrawCount = 16
	isLarger := func(first, second int) int {
		return cmp.Compare(a.bounds[second].Diagonal(), a.bounds[first].Diagonal())
	}
	var largest []int
	for _, draw := range a.members {
		if len(largest) < maxDrawCount || isLarger(draw, largest[maxDrawCount-1]) < 0 {
			index, _ := slices.BinarySearchFunc(largest, draw, isLarger)
			largest = slices.Insert(largest, index, draw)[:min(len(largest)+1, maxDrawCount)]
		}
	}

	for _, draw := range largest {
		trimmed := a.pose.spatialIndex().caches[draw].trimmed()
		if trimmed == nil {
			continue
		}
		a.trimmed[draw] = trimmed
		a.bounds[draw] = EmptyBox()
		for _, pose := range poses {
			a.bounds[draw] = a.bounds[draw].Union(trimmed.bounds.Transformed(pose.World[a.layout.Draws[draw].Object]))
		}
	}
}

// exclude turns draws, which is in ascending order, from members into backdrops.
func (a *subjectAnalysis) exclude(kind BackdropKind, draws []int) {
	for _, draw := range draws {
		a.backdrops = append(a.backdrops, Backdrop{Draw: draw, Kind: kind})
	}
	a.members = slices.DeleteFunc(a.members, newMembershipTest(draws))
}

// newMembershipTest returns a function that reports whether sortedDraws contains a draw.
func newMembershipTest(sortedDraws []int) func(draw int) bool {
	return func(draw int) bool {
		_, isFound := slices.BinarySearch(sortedDraws, draw)
		return isFound
	}
}

// splitOutliers partitions draws into the main cluster and its outliers.
func (a *subjectAnalysis) splitOutliers(draws []int) (cluster, outliers []int) {
	isOutlier := findOutliers(len(draws), func(index int) Box { return a.bounds[draws[index]] })
	if isOutlier == nil {
		return draws, nil
	}
	return partition(draws, func(draw int) bool { return !isOutlier(a.bounds[draw]) })
}

func (a *subjectAnalysis) computeUnion(draws []int) Box {
	union := EmptyBox()
	for _, draw := range draws {
		union = union.Union(a.bounds[draw])
	}
	return union
}

func (a *subjectAnalysis) buildSubject() *Subject {
	isMember := make([]bool, len(a.layout.Draws))
	for _, draw := range a.members {
		isMember[draw] = true
	}

	// An element that is an outlier within its primitive may still be close to the other members.
	bounds := a.computeUnion(a.members)
	neighborhood := bounds.Grow(bounds.Diagonal())
	trimmedPoints := map[int]*pointBVH{}
	for draw, trimmed := range a.trimmed {
		isNearby := trimmed.hasOutliers && !trimmed.hasFringe && neighborhood.contains(a.pose.DrawBounds(draw))
		if !isMember[draw] || isNearby {
			continue
		}
		trimmedPoints[draw] = trimmed.points
		if trimmed.hasOutliers {
			a.backdrops = append(a.backdrops, Backdrop{Draw: draw, Kind: Outlier})
		}
	}

	slices.SortFunc(a.backdrops, func(first, second Backdrop) int { return cmp.Compare(first.Draw, second.Draw) })
	return newSubject(a.layout, isMember, trimmedPoints, a.backdrops)
}

// partition returns the items that satisfy predicate and those that do not, each in their original order.
func partition[T any](items []T, predicate func(T) bool) (accepted, rejected []T) {
	for _, item := range items {
		if predicate(item) {
			accepted = append(accepted, item)
		} else {
			rejected = append(rejected, item)
		}
	}
	return accepted, rejected
}
