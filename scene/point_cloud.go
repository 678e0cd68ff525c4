package scene

import "slices"

const (
	// fringeFraction is the fraction of a point cloud, at each end of each axis, that may be left out of its bounds.
	fringeFraction = 0.005
	// maxCoreSize is the size of the remainder, relative to the whole cloud, above which the fringe is not sparse.
	maxCoreSize = 0.85
	// minCloudElements is the size from which a cloud has enough points for those fractions.
	minCloudElements = 2000
	// maxCloudThickness is the relative thickness below which a cloud is a scan of the ground or of a wall. It exceeds
	// that of a flat mesh because of noise and vegetation.
	maxCloudThickness = 0.25
)

// findCloudCore returns the bounds of a point cloud without the sparse fringe that scanners and photogrammetry leave.
// It returns false for another primitive, and for a cloud without such a fringe.
func (p *Primitive) findCloudCore(bounds Box) (core Box, hasFringe bool) {
	const maxSampleCount = 8192
	if !p.IsPointCloud || p.countElements() < minCloudElements {
		return bounds, false
	}
	var coordinates [3][]float64
	for element := range sampleIndices(p.countElements(), maxSampleCount) {
		for axis, coordinate := range p.position(p.Indices[element*int(p.Topology)]) {
			coordinates[axis] = append(coordinates[axis], coordinate)
		}
	}
	for axis, values := range coordinates {
		slices.Sort(values)
		fringeCount := int(fringeFraction * float64(len(values)))
		core.Min[axis], core.Max[axis] = values[fringeCount], values[len(values)-1-fringeCount]
	}
	return core, core.Diagonal() > 0 && core.Diagonal() < maxCoreSize*bounds.Diagonal()
}

// isFlatCloud reports whether the subject, which has bounds, is a flat point cloud.
func (s *Subject) isFlatCloud(bounds Box) bool {
	for draw, isMember := range s.isMember {
		if isMember && !s.layout.Draws[draw].Primitive.IsPointCloud {
			return false
		}
	}
	return isThinnerThan(bounds, maxCloudThickness)
}
