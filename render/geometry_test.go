package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestGeometry_MirroredNodeIsMirrorImage(t *testing.T) {
	tilt := mgl64.Translate3D(0.5, 0, 0).Mul4(mgl64.HomogRotate3DX(1)).Mul4(mgl64.HomogRotate3DZ(0.5))
	for _, isDoubleSided := range []bool{false, true} {
		material := rendertest.NewMatteMaterial(0.8, 0.5, 0.2)
		material.DoubleSided = isDoubleSided
		torus := rendertest.NewPart(shape.Transform(shape.Torus(0.3, 0.1, 24), tilt), material)
		model := rendertest.NewModel(torus, torus.Transformed(mgl64.Scale3D(-1, 1, 1)))
		rendertest.AddSolidTexture(model, scene.NormalMap, 1, 1, rendertest.RGB(160, 150, 245))
		model.Materials[1] = model.Materials[0]

		normals := rendertest.PNG(t, model, frontView.WithStage("normals"))
		for point, c := range normals.Pixels() {
			if rendertest.IsCovered(c) {
				normals.Expect(t, imageSide-1-point.X, point.Y, rendertest.RGB(255-c.R, c.G, c.B), 2)
			}
		}
		if count, _ := normals.Find(func(c color.NRGBA) bool { return c.A > 0 && c.B > 200 }); count < 200 {
			t.Errorf("only %d pixels face the camera", count)
		}
	}
}

func TestGeometry_BackFaces(t *testing.T) {
	quad := rendertest.NewPart(shape.Quad(2, 2), whiteMatte).Transformed(mgl64.HomogRotate3DY(math.Pi))
	rendertest.PNG(t, rendertest.NewModel(quad), frontView).Expect(t, center, center, color.NRGBA{}, 0)

	quad.Material.DoubleSided = true
	normals := rendertest.PNG(t, rendertest.NewModel(quad), frontView.WithStage("normals"))
	normals.Expect(t, center, center, rendertest.RGB(128, 128, 255), 1)
}

func TestGeometry_MissingNormalsGiveDistinctFlatFaces(t *testing.T) {
	box := shape.Box(1, 1, 1)
	cube := shape.Weld(scene.Primitive{Topology: scene.Triangles, Positions: box.Positions, Indices: box.Indices})
	cube.Normals = nil
	model := rendertest.NewSingleMeshModel(cube, scene.NewMaterial(""))

	directions := map[color.NRGBA]bool{}
	for _, c := range rendertest.PNG(t, model, defaultView.WithStage("normals")).Pixels() {
		directions[rendertest.RGBA(c.R/200, c.G/200, c.B/200, c.A)] = true
	}
	if len(directions) != 4 {
		t.Errorf("the normals are %v, expected three faces and the background", directions)
	}
	shaded := rendertest.PNG(t, model, defaultView)
	left, right := shaded.Pixel(20, 36), shaded.Pixel(50, 36)
	if min(left.R, right.R) < 100 || rendertest.Distance(left, right) < 8 {
		t.Errorf("the faces are %v and %v", left, right)
	}
}

func TestGeometry_PointsAndLinesHaveScreenSpaceWidth(t *testing.T) {
	endpoints := []mgl32.Vec3{{-0.5, 0, 0}, {0.5, 0, 0}}
	expectedAreas := map[scene.Topology]float64{scene.Points: 2 * 1.5 * 1.5, scene.Lines: 33.5 * 1.5}
	for topology, expectedArea := range expectedAreas {
		primitive := scene.Primitive{Topology: topology, Positions: endpoints, Indices: []uint32{0, 1}}
		model := rendertest.NewSingleMeshModel(primitive, rendertest.NewMatteMaterial(1, 0, 0))
		area := 0.0
		for _, c := range rendertest.PNG(t, model, furnaceView.With("output.antialias", 16)).Pixels() {
			area += float64(c.A) / 255
			if rendertest.IsCovered(c) && (c.R != 255 || c.G != 0) {
				t.Fatalf("a pixel is %v, expected red", c)
			}
		}
		rendertest.ExpectNear(t, "the covered area", area, expectedArea, 0.6)
	}
}

// The largest size is rasterized in several bands.
func TestGeometry_SameViewAtAnyImageSize(t *testing.T) {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Quad(9000, 1), rendertest.NewUnlitMaterial(1, 0, 0, 1)).At(0, 0.5, 0),
		rendertest.NewPart(shape.Quad(9000, 1), rendertest.NewUnlitMaterial(0, 0, 1, 0.5)).At(0, -0.5, 0),
	)
	halves := [2]color.NRGBA{rendertest.RGB(255, 0, 0), rendertest.RGBA(0, 0, 255, 128)}
	for _, size := range []image.Point{image.Pt(1, 2), image.Pt(3, 6), image.Pt(61, 10), image.Pt(8192, 300)} {
		actual := rendertest.PNG(t, model, furnaceView.WithSize(size.X, size.Y))
		if actual.Bounds().Size() != size {
			t.Fatalf("the bounds are %v, expected a size of %v", actual.Bounds(), size)
		}
		for point, c := range actual.Pixels() {
			if expected := halves[2*point.Y/size.Y]; rendertest.Distance(c, expected) > 1 {
				t.Fatalf("size %v: pixel %v is %v, expected %v", size, point, c, expected)
			}
		}
	}
}

func TestGeometry_InvariantToScaleAndTranslation(t *testing.T) {
	torus := rendertest.NewPart(shape.Torus(1, 0.3, 32), rendertest.NewMatteMaterial(0.8, 0.3, 0.1)).At(0, 0.5, 0)
	slab := rendertest.NewPart(shape.Box(3, 0.1, 3), rendertest.NewMatteMaterial(0.5, 0.5, 0.5))
	renderTransformed := func(transform mgl64.Mat4) rendertest.Image {
		model := rendertest.NewModel(torus.Transformed(transform), slab.Transformed(transform))
		return rendertest.PNG(t, model, defaultView.With("lighting.ground_shadow", true))
	}
	expected := renderTransformed(mgl64.Ident4())
	for _, transform := range []mgl64.Mat4{
		mgl64.Scale3D(1e-9, 1e-9, 1e-9),
		mgl64.Scale3D(1e12, 1e12, 1e12),
		mgl64.Translate3D(6.4e6, -3e7, 1e8),
	} {
		if count := renderTransformed(transform).Differing(expected, 2); count > 4 {
			t.Errorf("%d pixels differ under %v", count, transform)
		}
	}
}
