package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// minOutlierDistance is the minimum distance of an outlier from the seed, in diagonals of the main cluster.
	minOutlierDistance = 5
	// maxOutlierWeight is the maximum fraction of the total weight that all outliers together may have.
	maxOutlierWeight = 0.1
)

// findOutliers searches count boxes for a minority that is small and far from the main cluster. It returns a function
// that reports whether a box belongs to that minority, or nil if there is none. It ignores empty boxes, and takes
// linear time.
//
// The weight of a box is its squared diagonal, which approximates its area in an image.
func findOutliers(count int, getBox func(index int) Box) func(Box) bool {
	largest, maxDiagonal := EmptyBox(), -1.0
	for index := range count {
		if box := getBox(index); !box.Empty() && box.Diagonal() > maxDiagonal {
			largest, maxDiagonal = box, box.Diagonal()
		}
	}
	if largest.Empty() {
		return nil
	}

	// The largest box is in the main cluster of a few objects, and the medoid in that of many similar elements.
	for _, seed := range []mgl64.Vec3{largest.Center(), findMedoid(count, getBox)} {
		histogram := newDistanceHistogram(seed, count, getBox, maxDiagonal == 0)
		if threshold, ok := histogram.findGap(); ok {
			return func(box Box) bool { return box.distanceTo(seed) >= threshold }
		}
	}
	return nil
}

// findMedoid returns the center, among those of a few evenly spaced boxes, that is closest to the others.
func findMedoid(count int, getBox func(index int) Box) mgl64.Vec3 {
	const maxSampleCount = 15
	var centers []mgl64.Vec3
	for index := range sampleIndices(count, maxSampleCount) {
		if box := getBox(index); !box.Empty() {
			centers = append(centers, box.Center())
		}
	}

	var medoid mgl64.Vec3
	minSum := math.Inf(1)
	for _, center := range centers {
		var sum float64
		for _, other := range centers {
			sum += center.Sub(other).Len()
		}
		if sum < minSum {
			medoid, minSum = center, sum
		}
	}
	return medoid
}

// distanceHistogram groups boxes by the binary exponent of their distance from a seed point.
type distanceHistogram struct {
	bins        [2 * maxDistanceExponent]distanceBin
	totalWeight float64
}

const maxDistanceExponent = 64

type distanceBin struct {
	boxCount    int
	bounds      Box
	weight      float64
	minDistance float64
}

// newDistanceHistogram gives all boxes the same weight if hasOnlyPoints is set.
func newDistanceHistogram(seed mgl64.Vec3, count int, getBox func(int) Box, hasOnlyPoints bool) *distanceHistogram {
	histogram := &distanceHistogram{}
	for index := range count {
		box := getBox(index)
		if box.Empty() {
			continue
		}
		weight := box.Size().LenSqr()
		if hasOnlyPoints {
			weight = 1
		}

		distance := box.distanceTo(seed)
		exponent := min(max(math.Ilogb(distance), -maxDistanceExponent), maxDistanceExponent-1)
		bin := &histogram.bins[exponent+maxDistanceExponent]
		if bin.boxCount == 0 {
			bin.bounds, bin.minDistance = box, distance
		}
		bin.boxCount++
		bin.bounds.expand(&box.Min, &box.Max)
		bin.weight += weight
		bin.minDistance = min(bin.minDistance, distance)
		histogram.totalWeight += weight
	}
	return histogram
}

// findGap returns the distance at which the outliers begin.
func (h *distanceHistogram) findGap() (threshold float64, ok bool) {
	cluster, remainingWeight := EmptyBox(), h.totalWeight
	for i := range h.bins {
		bin := &h.bins[i]
		if bin.boxCount == 0 {
			continue
		}
		diagonal := cluster.Diagonal()
		isMinority := remainingWeight <= maxOutlierWeight*h.totalWeight
		if isMinority && diagonal > 0 && bin.minDistance > minOutlierDistance*diagonal {
			return bin.minDistance, true
		}
		cluster = cluster.Union(bin.bounds)
		remainingWeight -= bin.weight
	}
	return 0, false
}
