package scene

import "math"

const (
	// minGroundRatio is the minimum ratio of the shorter side of a ground plane to the longest side of what stands on
	// it. A rug under furniture and a board under its pieces are below it.
	minGroundRatio = 6
	// maxSlabThickness is the maximum ratio of the height of a horizontal slab to its shorter side.
	maxSlabThickness = 0.05
	// maxPlaneThickness is the ratio below which a slab has no visible relief.
	maxPlaneThickness = 0.001
	// minHorizontalAreaFraction separates a slab from low terrain, few of whose triangles are exactly horizontal.
	minHorizontalAreaFraction = 0.85
	// minRelativeHeight separates content that stands on the ground from markings that are part of it.
	minRelativeHeight = 0.02
)

// findGround returns the members that form a ground plane, or nil.
func (a *subjectAnalysis) findGround() []int {
	slabs, solids := partition(a.members, a.isHorizontalSlab)
	if len(slabs) == 0 || len(solids) == 0 {
		return nil
	}
	cluster, _ := a.splitOutliers(solids)
	content := a.computeUnion(cluster)
	contentSize := content.longestSide()

	// A slab within the neighborhood, such as a table top or a rug, belongs to the content.
	neighborhood := content.Grow(contentSize)
	groundDraws, _ := partition(slabs, func(draw int) bool {
		return a.bounds[draw].Max.Y() < content.Max.Y() && !neighborhood.contains(a.bounds[draw])
	})
	ground := a.computeUnion(groundDraws)

	center := content.Center()
	center[1] = ground.Max.Y()
	isGround := contentSize > 0 &&
		ground.shorterHorizontalSide() >= minGroundRatio*contentSize &&
		content.Size().Y() >= minRelativeHeight*contentSize &&
		ground.contains(Box{Min: center, Max: center})
	if !isGround || a.hasRelief(groundDraws, ground) {
		return nil
	}
	return groundDraws
}

func (a *subjectAnalysis) isHorizontalSlab(draw int) bool {
	bounds := a.bounds[draw]
	side := bounds.shorterHorizontalSide()
	return side > 0 && bounds.Size().Y() <= maxSlabThickness*side
}

// hasRelief reports whether draws, whose union is bounds, are terrain and not a plane or a plate.
func (a *subjectAnalysis) hasRelief(draws []int, bounds Box) bool {
	if bounds.Size().Y() <= maxPlaneThickness*bounds.shorterHorizontalSide() {
		return false
	}
	const minCosine = 1 - 1e-7
	samples := a.pose.sampleSurface(draws)
	isHorizontal := func(sample *surfaceSample) bool { return math.Abs(sample.normal.Y()) > minCosine }
	return samples.sumArea(isHorizontal) < minHorizontalAreaFraction*samples.sumArea(nil)
}
