package scene

import "slices"

// trimmedPrimitive is a primitive without its stray elements: zero-area triangles, outliers, and the fringe of a
// point cloud.
type trimmedPrimitive struct {
	points      *pointBVH // nil if no element remains
	bounds      Box
	hasOutliers bool
	hasFringe   bool
}

// trimPrimitive returns nil unless stray elements enlarge bounds, which are those of the primitive.
func trimPrimitive(primitive *Primitive, bounds Box) *trimmedPrimitive {
	var isOutlier func(Box) bool
	core, hasFringe := primitive.findCloudCore(bounds)
	switch {
	case hasFringe:
		core = core.Grow(fringeFraction * core.Diagonal()) // for the size of a splat
		isOutlier = func(box Box) bool { return !core.contains(box) }
	case primitive.mayHaveStrayElements(bounds):
		isOutlier = findOutliers(primitive.countElements(), primitive.computeElementBounds)
	default:
		return nil
	}

	trimmed := &trimmedPrimitive{bounds: EmptyBox(), hasOutliers: isOutlier != nil, hasFringe: hasFringe}
	var vertices []uint32
	for element := range primitive.countElements() {
		box := primitive.computeElementBounds(element)
		if !box.Empty() && (isOutlier == nil || !isOutlier(box)) {
			vertices = append(vertices, chunkAt(primitive.Indices, element, int(primitive.Topology))...)
			trimmed.bounds = trimmed.bounds.Union(box)
		}
	}
	if trimmed.bounds == bounds {
		return nil
	}
	if len(vertices) > 0 {
		slices.Sort(vertices)
		trimmed.points = newPointBVH(gatherVertices(primitive.Positions, slices.Compact(vertices)))
	}
	return trimmed
}

// mayHaveStrayElements examines a sample of the elements, so that an ordinary primitive costs no pass over all of them.
func (p *Primitive) mayHaveStrayElements(bounds Box) bool {
	const maxSampleCount = 128
	samples := make([]Box, 0, maxSampleCount)
	sampleBounds := EmptyBox()
	for element := range sampleIndices(p.countElements(), maxSampleCount) {
		box := p.computeElementBounds(element)
		samples = append(samples, box)
		sampleBounds = sampleBounds.Union(box)
	}

	if isComplete := len(samples) == p.countElements(); isComplete && sampleBounds != bounds {
		return true
	}
	return sampleBounds.Diagonal() < bounds.Diagonal()/2 ||
		findOutliers(len(samples), func(index int) Box { return samples[index] }) != nil
}

func (p *Primitive) countElements() int {
	return len(p.Indices) / int(p.Topology)
}

// computeElementBounds returns the bounds of a point, line or triangle. They are empty for a zero-area triangle.
func (p *Primitive) computeElementBounds(element int) Box {
	vertices := chunkAt(p.Indices, element, int(p.Topology))
	first := p.position(vertices[0])
	bounds := Box{Min: first, Max: first}
	for _, vertex := range vertices[1:] {
		bounds = bounds.Add(p.position(vertex))
	}

	if p.Topology == Triangles {
		const minRelativeArea = 1e-7 // the precision of float32
		doubleArea := p.position(vertices[1]).Sub(first).Cross(p.position(vertices[2]).Sub(first)).Len()
		if doubleArea <= minRelativeArea*bounds.Size().LenSqr() {
			return EmptyBox()
		}
	}
	return bounds
}
