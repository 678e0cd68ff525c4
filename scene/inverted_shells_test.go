package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestInvertedShells_FindsInwardFacingDraws(t *testing.T) {
	room, crate := reverseWinding(shape.Box(4, 3, 4)), shape.Box(1, 1, 1)
	valley := shape.Deform(shape.Sheet(8, 8, func(u, v float64) mgl64.Vec3 { return mgl64.Vec3{u - 0.5, 0, v - 0.5} }),
		func(p, _ mgl64.Vec3) mgl64.Vec3 { return p.Add(mgl64.Vec3{0, p.LenSqr(), 0}) })
	distantMirror := mgl64.Translate3D(1e6, 0, 0).Mul4(mgl64.Scale3D(-2, 1, 1))
	for name, test := range map[string]struct {
		primitives    []scene.Primitive
		expectedCount int // of the first draws
	}{
		"solid":           {primitives: []scene.Primitive{crate}},
		"solid of quads":  {primitives: splitIntoQuads(crate)},
		"valley":          {primitives: []scene.Primitive{valley}},
		"hill":            {primitives: []scene.Primitive{reverseWinding(valley)}},
		"two-sided solid": {primitives: []scene.Primitive{shape.Merge(crate, reverseWinding(crate))}},
		"room":            {primitives: []scene.Primitive{room, crate}, expectedCount: 1},
		"room of quads":   {primitives: append(splitIntoQuads(room), crate), expectedCount: 6},
		"outline": {
			primitives:    []scene.Primitive{reverseWinding(shape.Torus(1, 0.11, 300)), shape.Torus(1, 0.1, 16)},
			expectedCount: 1,
		},
	} {
		for _, matrix := range []mgl64.Mat4{mgl64.Ident4(), distantMirror} {
			model := newModelOf(test.primitives...)
			for node := range model.Nodes {
				model.Nodes[node].Matrix = &matrix
			}
			shells := newLayout(t, newPlacement(model)).InvertedShells()
			for draw := range test.primitives {
				if actual, expected := shells.Contains(draw), draw < test.expectedCount; actual != expected {
					t.Errorf("%s: Contains(%d) = %v, expected %v", name, draw, actual, expected)
				}
			}
			center := matrix.Col(3).Vec3()
			if shells.AreSeenFromOutside(center) {
				t.Errorf("%s: the center counts as outside", name)
			}
			eye := center.Add(mgl64.Vec3{0, 9, 0})
			if actual := shells.AreSeenFromOutside(eye); actual != (test.expectedCount > 0) {
				t.Errorf("%s: AreSeenFromOutside = %v for a distant eye", name, actual)
			}
		}
	}
}

func TestInvertedShells_ExcludesGlassAndDoubleSidedMaterials(t *testing.T) {
	model := newModelOf(reverseWinding(shape.Sphere(1, 8)), reverseWinding(shape.Sphere(1.1, 8)))
	model.Materials[model.Meshes[0].Primitives[0].Material].Transmission = 1
	model.Materials[model.Meshes[1].Primitives[0].Material].DoubleSided = true
	if newLayout(t, newPlacement(model)).InvertedShells().AreSeenFromOutside(mgl64.Vec3{0, 9, 0}) {
		t.Error("the model has a shell, expected none")
	}
}
