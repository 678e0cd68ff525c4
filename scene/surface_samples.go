package scene

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// surfaceSample is one triangle in world space that represents several.
type surfaceSample struct {
	center        mgl64.Vec3
	normal        mgl64.Vec3 // of the front face
	area          float64    // of all triangles that the sample represents
	isDoubleSided bool
}

// surfaceSamples estimates sums over a surface at a cost that does not depend on its triangle count.
type surfaceSamples []surfaceSample

// sampleIndices yields 0 to count-1 or, if these are more than maxCount, one index from each of maxCount equal strata.
// The offsets within the strata follow the golden ratio sequence, so that they do not alias with regular meshes.
func sampleIndices(count, maxCount int) iter.Seq[int] {
	return func(yield func(int) bool) {
		sampleCount := min(count, maxCount)
		for stratum := range sampleCount {
			start, end := stratum*count/sampleCount, (stratum+1)*count/sampleCount
			_, offset := math.Modf(float64(stratum) * math.Phi)
			if !yield(start + int(offset*float64(end-start))) {
				return
			}
		}
	}
}

// sampleSurface samples the triangles of draws.
func (p *Pose) sampleSurface(draws []int) surfaceSamples {
	const (
		maxDrawCount      = 256
		minSamplesPerDraw = 12 // all triangles of a box
		targetSampleCount = 512
	)
	drawCount := max(min(len(draws), maxDrawCount), 1)
	samplesPerDraw := max(minSamplesPerDraw, targetSampleCount/drawCount)

	samples := make(surfaceSamples, 0, targetSampleCount)
	for index := range sampleIndices(len(draws), maxDrawCount) {
		samples = p.appendDrawSamples(samples, draws[index], samplesPerDraw, float64(len(draws))/float64(drawCount))
	}
	return samples
}

func (p *Pose) appendDrawSamples(samples surfaceSamples, drawIndex, maxCount int, drawWeight float64) surfaceSamples {
	draw := &p.Layout.Draws[drawIndex]
	if draw.Primitive.Topology != Triangles {
		return samples
	}
	getPosition := func(vertex uint32) mgl64.Vec3 {
		return transformPoint(&p.World[draw.Object], draw.Primitive.position(vertex))
	}
	if deformed := p.spatialIndex().deformed[drawIndex]; deformed != nil {
		getPosition = deformed.position
	}

	triangleCount := draw.Primitive.countElements()
	weight := drawWeight * max(1, float64(triangleCount)/float64(maxCount))
	handedness := p.getHandedness(draw.Object)
	isDoubleSided := p.Layout.DrawMaterial(drawIndex).DoubleSided
	for triangle := range sampleIndices(triangleCount, maxCount) {
		vertices := chunkAt(draw.Primitive.Indices, triangle, 3)
		a, b, c := getPosition(vertices[0]), getPosition(vertices[1]), getPosition(vertices[2])
		cross := b.Sub(a).Cross(c.Sub(a))
		if length := cross.Len(); length > 0 {
			samples = append(samples, surfaceSample{
				center:        a.Add(b).Add(c).Mul(1.0 / 3),
				normal:        cross.Mul(handedness / length),
				area:          weight * length / 2,
				isDoubleSided: isDoubleSided,
			})
		}
	}
	return samples
}

// getHandedness returns -1 if the transform of an object reverses the winding of its triangles, and 1 otherwise.
func (p *Pose) getHandedness(object int) float64 {
	if p.getObjectTransform(object).Mat3().Det() < 0 {
		return -1
	}
	return 1
}

// sumArea returns the area of the samples that filter accepts. A nil filter accepts all.
func (s surfaceSamples) sumArea(filter func(*surfaceSample) bool) float64 {
	var area float64
	for i := range s {
		if filter == nil || filter(&s[i]) {
			area += s[i].area
		}
	}
	return area
}

// sumProjectedArea returns the area that a viewer in direction sees after back-face culling, ignoring occlusion.
func (s surfaceSamples) sumProjectedArea(direction mgl64.Vec3) float64 {
	var area float64
	for i := range s {
		area += s[i].area * s[i].computeVisibleCosine(direction)
	}
	return area
}

// computeVisibleCosine returns the foreshortening of the sample for a viewer in direction, or 0 if it is culled.
func (s *surfaceSample) computeVisibleCosine(direction mgl64.Vec3) float64 {
	cosine := s.normal.Dot(direction)
	if s.isDoubleSided {
		return math.Abs(cosine)
	}
	return max(cosine, 0)
}
