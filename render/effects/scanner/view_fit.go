package scanner

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
)

const (
	// viewSampleColumns and viewSampleRows are the size of the grid of rays that samples the camera's view.
	viewSampleColumns = 16
	viewSampleRows    = 12
	// minViewSampleCount is the number of hits below which their distribution is not meaningful.
	minViewSampleCount = 8

	// stillFrontFraction is the radius of the wavefront in a default still, relative to the range.
	stillFrontFraction = 0.65
	// foregroundFraction is the part of the view, nearest to the origin, that is its foreground.
	foregroundFraction = 0.33
	// maxRangePerForeground keeps a distant horizon from determining the range.
	maxRangePerForeground = 4
	// maxRangePerSubject keeps an overview's scan near the subject if a ground plane continues beyond it.
	maxRangePerSubject = 1.25
	// densityExponent is set by eye. Icon spacing is divided by the square of the density.
	densityExponent = 0.7
	// uniformRangePerForeground is that ratio in a view that sees the ground evenly.
	uniformRangePerForeground = 2
)

// Extent is the size of a scan that suits a view.
type Extent struct {
	Range float64
	// Density is at least 1. It is higher if most of a first-person view is near the origin, for finer spacing.
	Density float64
}

// sampleView returns the points at which a grid of rays through the camera's view hits the scene.
func (q *GroundQuery) sampleView() []mgl64.Vec3 {
	rows := make([][]mgl64.Vec3, viewSampleRows)
	parallel.For(viewSampleRows, 1, func(row, _ int) {
		for column := range viewSampleColumns {
			x := float64(2*column+1)/viewSampleColumns - 1
			y := float64(2*row+1)/viewSampleRows - 1
			if point, isHit := q.castViewRay(x, y); isHit {
				rows[row] = append(rows[row], point)
			}
		}
	})
	return slices.Concat(rows...)
}

// castViewRay returns the surface that the camera sees at x and y, which are in [-1, 1].
func (q *GroundQuery) castViewRay(x, y float64) (point mgl64.Vec3, isHit bool) {
	c := q.camera
	offset := c.Right().Mul(x * q.aspect).Add(c.Up.Mul(y)).Mul(c.HalfHeight())
	origin, direction := c.Eye, c.Forward().Add(offset).Normalize()
	if c.Orthographic {
		origin, direction = c.Eye.Add(offset), c.Forward()
	}
	hit, isHit := q.pose.RaycastVisible(origin, direction, q.isScenery)
	return origin.Add(direction.Mul(hit.Distance)), isHit
}

// FitExtent returns the extent at which a scan of sector covers what the camera sees.
func (q *GroundQuery) FitExtent(sector Sector) Extent {
	var distances []float64
	for _, point := range q.getViewSamples() {
		if sector.containsPoint(point) {
			distances = append(distances, point.Sub(sector.Origin).Len())
		}
	}
	subjectRange := 1e-3 / q.sceneScale
	for _, corner := range q.subjectBounds.Corners() {
		subjectRange = max(subjectRange, corner.Sub(sector.Origin).Len())
	}
	if len(distances) < minViewSampleCount {
		return Extent{Range: subjectRange, Density: 1}
	}

	slices.Sort(distances)
	getQuantile := func(fraction float64) float64 { return distances[int(fraction*float64(len(distances)-1))] }
	foreground := max(getQuantile(foregroundFraction), 1e-4/q.sceneScale)
	// The wave ends at the farthest surfaces, and in a still it has passed most of the view.
	scanRange := max(getQuantile(0.98), getQuantile(0.75)/stillFrontFraction, foreground)
	scanRange = min(scanRange, maxRangePerForeground*foreground)
	if !q.isFirstPerson() {
		return Extent{Range: min(scanRange, maxRangePerSubject*subjectRange), Density: 1}
	}
	density := math.Pow(max(scanRange/(uniformRangePerForeground*foreground), 1), densityExponent)
	return Extent{Range: scanRange, Density: density}
}

// measureViewCoverage returns the fraction of the visible subject that is inside sector.
func (q *GroundQuery) measureViewCoverage(sector Sector) float64 {
	totalCount, insideCount := 0, 0
	for _, point := range q.getViewSamples() {
		if !isWithinFootprint(q.subjectBounds, point) {
			continue
		}
		totalCount++
		if sector.containsPoint(point) {
			insideCount++
		}
	}
	if totalCount == 0 {
		return 1
	}
	return float64(insideCount) / float64(totalCount)
}
