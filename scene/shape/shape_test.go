package shape

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

func getCorners(primitive scene.Primitive, triangle []uint32) (a, b, c mgl64.Vec3) {
	positions := primitive.Positions
	return toFloat64(positions[triangle[0]]), toFloat64(positions[triangle[1]]), toFloat64(positions[triangle[2]])
}

// The signed volume is correct only if a solid is closed, has the correct size, and faces outward.
func TestSolids_SignedVolume(t *testing.T) {
	circle := SampleCurve(256, func(t float64) mgl64.Vec3 {
		sin, cos := sincosTurns(t)
		return mgl64.Vec3{2 * sin, 0, 2 * cos}
	})
	inflate := func(position, normal mgl64.Vec3) mgl64.Vec3 { return position.Add(normal) }
	translatedBox := Transform(Box(1, 2, 1), mgl64.Translate3D(5, 0, 0))

	tests := map[string]struct {
		solid    scene.Primitive
		expected float64
	}{
		"box":      {solid: Box(1, 2, 3), expected: 6},
		"sphere":   {solid: Sphere(2, 128), expected: 4 * math.Pi * 8 / 3},
		"torus":    {solid: Torus(2, 0.5, 128), expected: 2 * math.Pi * math.Pi * 2 * 0.25},
		"cylinder": {solid: Cylinder(2, 3, 128), expected: math.Pi * 4 * 3},
		"rounded":  {solid: RoundedBox(2, 2, 2, 0.5, 8), expected: 1 + 3 + 3*math.Pi/4 + math.Pi/6},
		"tube":     {solid: Tube(0.5, 64, circle...), expected: math.Pi * math.Pi},
		"deformed": {solid: Deform(Sphere(1, 128), inflate), expected: 4 * math.Pi * 8 / 3},
		"welded":   {solid: Weld(Sphere(1, 128)), expected: 4 * math.Pi / 3},
		"faceted":  {solid: Facet(Box(1, 2, 3), 1), expected: 6},
		"mirrored": {solid: Transform(Box(1, 1, 1), mgl64.Scale3D(-2, 1, 3)), expected: 6},
		"merged":   {solid: Merge(Box(1, 1, 1), translatedBox), expected: 3},
	}
	for name, test := range tests {
		var actual float64
		for triangle := range slices.Chunk(test.solid.Indices, 3) {
			a, b, c := getCorners(test.solid, triangle)
			actual += a.Dot(b.Cross(c)) / 6

			faceNormal := b.Sub(a).Cross(c.Sub(a)).Normalize()
			vertexNormal := toFloat64(test.solid.Normals[triangle[0]])
			if isAligned := faceNormal.Dot(vertexNormal) > 0.9; !isAligned {
				t.Fatalf("%s: triangle %v has normal %v, expected about %v", name, triangle, vertexNormal, faceNormal)
			}
		}
		if math.Abs(actual/test.expected-1) > 0.005 {
			t.Errorf("%s: volume = %g, expected %g", name, actual, test.expected)
		}
	}
}

func TestRectangles_Orientation(t *testing.T) {
	rectanglesByAreaVector := map[mgl64.Vec3]scene.Primitive{{0, 0, 6}: Quad(2, 3), {0, 6, 0}: Plane(2, 3)}
	for expected, rectangle := range rectanglesByAreaVector {
		a, b, c := getCorners(rectangle, rectangle.Indices)
		if actual := b.Sub(a).Cross(c.Sub(a)); actual != expected {
			t.Errorf("area vector = %v, expected %v", actual, expected)
		}
		if actual := toFloat64(rectangle.Normals[0]); actual != expected.Normalize() {
			t.Errorf("normal = %v, expected %v", actual, expected.Normalize())
		}
	}
}
