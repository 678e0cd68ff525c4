package mesh

import (
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/parallel"
	"glimpse/model/importer"
)

// cornerNormal is the contribution of one face to the normals at one of its positions.
type cornerNormal struct{ unit, weighted vector }

// splitCreases appends a normal for each corner at a creased position to smoothNormals.
func (g *normalGenerator) splitCreases(smoothNormals []vector, isCreased []atomic.Bool) Attribute[mgl32.Vec3] {
	corners, offsets := g.groupCorners(isCreased)
	normals := slices.Grow(smoothNormals, len(corners))[:len(smoothNormals)+len(corners)]
	indices := slices.Clone(g.indices)

	parallel.For(len(isCreased), elementsPerTask, func(start, end int) {
		var faces []cornerNormal
		for position := start; position < end; position++ {
			faces = faces[:0]
			first := len(smoothNormals) + int(offsets[position])
			for i, corner := range corners[offsets[position]:offsets[position+1]] {
				faces = append(faces, g.computeCornerNormal(corner))
				indices[corner] = uint32(first + i)
			}
			for i, face := range faces {
				normals[first+i] = averageWithinCrease(faces, face.unit)
			}
		}
	})
	return Attribute[mgl32.Vec3]{Values: importer.CastSlice[mgl32.Vec3](normals), Indices: indices}
}

// groupCorners sorts the corners at creased positions by position. Those of position p begin at offsets[p].
func (g *normalGenerator) groupCorners(isCreased []atomic.Bool) (corners, offsets []uint32) {
	offsets = make([]uint32, len(isCreased)+2)
	for _, position := range g.indices {
		if isCreased[position].Load() {
			offsets[position+2]++
		}
	}
	for i := 1; i < len(offsets); i++ {
		offsets[i] += offsets[i-1]
	}

	corners = make([]uint32, offsets[len(offsets)-1])
	for corner, position := range g.indices {
		if isCreased[position].Load() {
			corners[offsets[position+1]] = uint32(corner)
			offsets[position+1]++
		}
	}
	return corners, offsets
}

func (g *normalGenerator) computeCornerNormal(corner uint32) cornerNormal {
	face := g.indices[corner-corner%3:]
	normal, weightA, weightB, weightC := computeFace(g.positions[face[0]], g.positions[face[1]], g.positions[face[2]])
	weight := [3]float32{weightA, weightB, weightC}[corner%3]
	return cornerNormal{unit: normal.normalize(), weighted: normal.scale(weight)}
}

func averageWithinCrease(faces []cornerNormal, normal vector) vector {
	if len(faces) > maxSmoothValence {
		return normal
	}
	var sum vector
	for _, face := range faces {
		if face.unit.dot(normal) > creaseCosine {
			sum = sum.add(face.weighted)
		}
	}
	return sum.normalize()
}
