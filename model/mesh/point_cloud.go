package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/parallel"
	"glimpse/model/importer"
	"glimpse/scene"
)

const (
	// maxSplatCount bounds the cost of splats. A larger cloud is dense enough to draw with the renderer's own points.
	maxSplatCount = 500_000
	// maxOctahedronCount is the size above which points are too small to tell an octahedron from a tetrahedron.
	maxOctahedronCount = 50_000

	spacingSampleCount = 65
	neighborCount      = 4
	// radiusPerSpacing makes the splats of a regular grid overlap, and those of random samples cover most of a surface.
	radiusPerSpacing = 0.9
	// maxRadiusPerExtent keeps the points of a sparse cloud distinct.
	maxRadiusPerExtent = 0.015
)

// splatShape is the geometry of one point. Its Z axis is the point's normal.
type splatShape struct {
	vertices []mgl32.Vec3
	indices  []uint32
}

var (
	square = splatShape{
		vertices: []mgl32.Vec3{{1.5, 0, 0}, {0, 1.5, 0}, {-1.5, 0, 0}, {0, -1.5, 0}},
		indices:  []uint32{0, 1, 2, 0, 2, 3},
	}
	tetrahedron = splatShape{
		vertices: []mgl32.Vec3{{0.8, 0.8, 0.8}, {0.8, -0.8, -0.8}, {-0.8, 0.8, -0.8}, {-0.8, -0.8, 0.8}},
		indices:  []uint32{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2},
	}
	octahedron = splatShape{
		vertices: []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
		indices:  []uint32{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5},
	}
)

// AddPointCloud adds the positions of cloud, with their normals and colors, to the document. The renderer's points have
// a fixed size on screen, so each point of a smaller cloud becomes a splat whose size follows the spacing: a square
// perpendicular to its normal, or a polyhedron if there are no normals (Pfister et al. 2000, "Surfels").
func (d *Document) AddPointCloud(cloud *Mesh) error {
	points := scene.Primitive{
		Topology:  scene.Points,
		Indices:   NewSequence(len(cloud.Positions)),
		Positions: cloud.Positions,
		Colors:    cloud.Colors.Values,
	}
	importer.ZeroNonFinite(importer.CastSlice[float32](cloud.Normals.Values))
	if slices.ContainsFunc(cloud.Normals.Values, func(normal mgl32.Vec3) bool { return normal != mgl32.Vec3{} }) {
		points.Normals = cloud.Normals.Values
	}

	material := NewDefaultMaterial(points.Colors != nil)
	material.Unlit = points.Colors != nil && points.Normals == nil
	shape := selectSplatShape(&points)
	triangleCount := int64(len(points.Positions) * len(shape.indices) / 3)
	if len(points.Positions) <= maxSplatCount && triangleCount <= d.Session.Limits.MaxTriangles {
		if radius := estimateSplatRadius(points.Positions); radius > 0 {
			vertexCount := len(points.Positions) * len(shape.vertices)
			if err := d.Session.Budget.Reserve(vertexCount * maxVertexBytes); err != nil {
				return err
			}
			points = shape.expandPoints(&points, radius)
		}
	}
	points.IsPointCloud = true
	points.Material = d.AddMaterial(material)
	d.AddObject("", points)
	return nil
}

func selectSplatShape(points *scene.Primitive) splatShape {
	switch {
	case points.Normals != nil:
		return square
	case len(points.Positions) <= maxOctahedronCount:
		return octahedron
	default:
		return tetrahedron
	}
}

// estimateSplatRadius uses medians over a sample of the points, so outliers have no effect. It returns 0 if most
// points coincide.
func estimateSplatRadius(positions []mgl32.Vec3) float32 {
	points := importer.CastSlice[vector](positions)
	if len(points) <= neighborCount {
		return 0
	}
	var spacings, extents [spacingSampleCount]float32
	parallel.For(spacingSampleCount, 1, func(sample, _ int) {
		// The golden ratio spreads the samples without aliasing with the rows of a grid.
		_, fraction := math.Modf(float64(sample+1) * math.Phi)
		spacings[sample], extents[sample] = measureNeighbors(points, points[int(fraction*float64(len(points)))])
	})
	slices.Sort(spacings[:])
	slices.Sort(extents[:])
	const median = spacingSampleCount / 2
	return min(radiusPerSpacing*spacings[median], maxRadiusPerExtent*extents[median])
}

// measureNeighbors returns the distances from center to its neighborCount-th nearest point and to the farthest.
func measureNeighbors(points []vector, center vector) (spacing, extent float32) {
	nearest := slices.Repeat([]float32{math.MaxFloat32}, neighborCount) // squared distances, ascending
	var farthest float32
	for _, point := range points {
		offset := point.subtract(center)
		distance := offset.dot(offset)
		if distance > farthest && distance <= math.MaxFloat32 {
			farthest = distance
		}
		if distance < nearest[neighborCount-1] && distance > 0 {
			nearest[neighborCount-1] = distance
			slices.Sort(nearest)
		}
	}
	return float32(math.Sqrt(float64(nearest[neighborCount-1]))), float32(math.Sqrt(float64(farthest)))
}

func (s splatShape) expandPoints(points *scene.Primitive, radius float32) scene.Primitive {
	splats := scene.Primitive{
		Topology:  scene.Triangles,
		Indices:   make([]uint32, 0, len(points.Positions)*len(s.indices)),
		Positions: make([]mgl32.Vec3, 0, len(points.Positions)*len(s.vertices)),
	}
	for i, center := range points.Positions {
		for _, index := range s.indices {
			splats.Indices = append(splats.Indices, uint32(len(splats.Positions))+index)
		}
		basis := mgl32.Ident3()
		if points.Normals != nil {
			basis = computeBasis(points.Normals[i])
		}
		for _, offset := range s.vertices {
			splats.Positions = append(splats.Positions, center.Add(basis.Mul3x1(offset).Mul(radius)))
		}
	}
	if points.Colors != nil {
		splats.Colors = make([]mgl32.Vec4, len(splats.Positions))
		for i := range splats.Colors {
			splats.Colors[i] = points.Colors[i/len(s.vertices)]
		}
	}
	return splats
}

// computeBasis returns an orthonormal basis whose third axis is normal (Duff et al. 2017, "Building an Orthonormal
// Basis, Revisited"). A zero normal gives the XY plane.
func computeBasis(normal mgl32.Vec3) mgl32.Mat3 {
	n := vector{normal[0], normal[1], normal[2]}.normalize()
	sign := float32(math.Copysign(1, float64(n.z)))
	a := -1 / (sign + n.z)
	b := n.x * n.y * a
	return mgl32.Mat3{1 + sign*n.x*n.x*a, sign * b, -sign * n.x, b, sign + n.y*n.y*a, -n.y, n.x, n.y, n.z}
}
