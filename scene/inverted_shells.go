package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
)

// minShellVolume is the least volume of a shell, per cube of its diagonal. A two-sided sheet has less.
const minShellVolume = 2e-4

// InvertedShells are the single-sided draws of the subject whose faces point inward: a room that is made or scanned
// from within, or the hull that outlines a cartoon character. A camera outside such a shell sees through its near side.
type InvertedShells struct {
	isMember []bool // indexed by draw
	bounds   []Box  // of each shell, at time 0
}

// InvertedShells returns the shells of the layout. The analysis runs once per layout.
func (l *Layout) InvertedShells() InvertedShells { return l.invertedShells() }

// Contains reports whether a draw is part of a shell.
func (s InvertedShells) Contains(draw int) bool { return s.isMember[draw] }

// AreSeenFromOutside reports whether there is a shell, and eye is outside the bounds of all.
func (s InvertedShells) AreSeenFromOutside(eye mgl64.Vec3) bool {
	containsEye := func(bounds Box) bool { return bounds.contains(Box{Min: eye, Max: eye}) }
	return len(s.bounds) > 0 && !slices.ContainsFunc(s.bounds, containsEye)
}

// signedVolume is the volume between a surface and a point. It is negative if the faces point toward that point.
type signedVolume struct {
	origin mgl64.Vec3
	volume float64
	area   mgl64.Vec3 // the sum of the triangles' area vectors, which is 0 for a closed surface
}

func (v signedVolume) measureFrom(point mgl64.Vec3) float64 {
	return v.volume + v.origin.Sub(point).Dot(v.area)/3
}

func (v *signedVolume) add(other signedVolume) {
	v.volume += other.measureFrom(v.origin)
	v.area = v.area.Add(other.area)
}

// classify returns the sign that the volume has from every point within bounds, or 0 if it has no single sign.
func (v signedVolume) classify(bounds Box) float64 {
	diagonal, volume := bounds.Diagonal(), v.measureFrom(bounds.Center())
	if math.Abs(volume) > v.area.Len()*diagonal/6+minShellVolume*diagonal*diagonal*diagonal {
		return math.Copysign(1, volume)
	}
	return 0
}

// applyTransform keeps the sign under a mirroring matrix, as the front faces of glTF do.
func (v signedVolume) applyTransform(matrix mgl64.Mat4) signedVolume {
	x, y, z := matrix.Mat3().Cols()
	determinant := matrix.Mat3().Det()
	area := mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul3x1(v.area)
	return signedVolume{
		origin: matrix.Mul4x1(v.origin.Vec4(1)).Vec3(),
		volume: v.volume * math.Abs(determinant),
		area:   area.Mul(math.Copysign(1, determinant)),
	}
}

// measureSignedVolume measures a primitive that has at least one triangle.
func measureSignedVolume(primitive *Primitive) signedVolume {
	const chunkSize = 1 << 15
	positions, triangleCount := primitive.Positions, len(primitive.Indices)/3
	origin := positions[primitive.Indices[0]]

	chunks := make([]signedVolume, (triangleCount+chunkSize-1)/chunkSize)
	parallel.For(triangleCount, chunkSize, func(start, end int) {
		var volume, x, y, z float64 // Scalars stay in registers, which arrays do not.
		for indices := primitive.Indices[3*start : 3*end]; len(indices) >= 3; indices = indices[3:] {
			a, b, c := &positions[indices[0]], &positions[indices[1]], &positions[indices[2]]
			ux, uy, uz := float64(b[0]-a[0]), float64(b[1]-a[1]), float64(b[2]-a[2])
			vx, vy, vz := float64(c[0]-a[0]), float64(c[1]-a[1]), float64(c[2]-a[2])
			nx, ny, nz := uy*vz-uz*vy, uz*vx-ux*vz, ux*vy-uy*vx
			volume += nx*float64(a[0]-origin[0]) + ny*float64(a[1]-origin[1]) + nz*float64(a[2]-origin[2])
			x, y, z = x+nx, y+ny, z+nz
		}
		area := mgl64.Vec3{x, y, z}.Mul(0.5)
		chunks[start/chunkSize] = signedVolume{origin: toFloat64(origin), volume: volume / 6, area: area}
	})

	total := chunks[0]
	for _, chunk := range chunks[1:] {
		total.add(chunk)
	}
	return total
}

// findInvertedShells tests each draw, and then all together, because each wall of a room may be a draw of its own.
func (l *Layout) findInvertedShells() InvertedShells {
	pose, subjectBounds := l.initialPose, l.initialPose.Subject().Bounds()
	shells := InvertedShells{isMember: make([]bool, len(l.Draws))}
	volumes := map[*Primitive]signedVolume{}
	total := signedVolume{origin: subjectBounds.Center()}
	var openDraws []int
	for index, draw := range l.Draws {
		hasTriangles := draw.Primitive.Topology == Triangles && len(draw.Primitive.Indices) >= 3
		// The inner wall of hollow glass also faces inward, but rays must still refract at it.
		material := l.DrawMaterial(index)
		if !hasTriangles || material.DoubleSided || material.Transmission > 0 || !l.Subject().Contains(index) {
			continue
		}
		if _, isMeasured := volumes[draw.Primitive]; !isMeasured {
			volumes[draw.Primitive] = measureSignedVolume(draw.Primitive)
		}
		volume := volumes[draw.Primitive].applyTransform(*pose.getObjectTransform(draw.Object))
		total.add(volume)
		switch volume.classify(pose.DrawBounds(index)) {
		case -1:
			shells.isMember[index] = true
			shells.bounds = append(shells.bounds, pose.DrawBounds(index))
		case 0:
			openDraws = append(openDraws, index)
		}
	}

	if len(openDraws) > 0 && total.classify(subjectBounds) < 0 {
		for _, draw := range openDraws {
			shells.isMember[draw] = true
		}
		shells.bounds = []Box{subjectBounds}
	}
	return shells
}
