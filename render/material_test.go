package render_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func expectRadiance(t *testing.T, radiance rendertest.FloatImage, x, y int, expected mgl64.Vec3, tolerance float64) {
	t.Helper()
	distance := radiance.Value(x, y).Vec3().Sub(expected).Len()
	rendertest.ExpectNear(t, fmt.Sprintf("the distance of pixel %d,%d from %v", x, y, expected), distance, 0, tolerance)
}

func TestAlphaMask_CutsSurfaceAndShadow(t *testing.T) {
	leaf := rendertest.NewMatteMaterial(1, 0, 0)
	leaf.AlphaMode = scene.Mask
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Plane(2, 2), leaf).At(2, 3, 0),
		rendertest.NewPart(shape.Plane(8, 8), whiteMatte),
	)
	texture := rendertest.AddTexture(model, scene.BaseColorMap, 2, 1, func(x, _ int) color.NRGBA {
		return rendertest.RGBA(255, 255, 255, uint8(255*x))
	})
	texture.Nearest = true

	radiance := rendertest.RenderRadiance(t, model, withOnlySun(topView, 90, 45))
	litGround := mgl64.Vec3{0.7, 0.7, 0.7}
	for x, expected := range map[int]mgl64.Vec3{44: litGround, 52: {0.7, 0, 0}, 20: litGround, 28: {}} {
		expectRadiance(t, radiance, x, center, expected, 0.04)
	}
}

func TestAlphaBlend_IntersectingSurfacesSortPerPixel(t *testing.T) {
	newQuad := func(width, height float64, r, g, b, alpha float32) rendertest.Part {
		return rendertest.NewPart(shape.Quad(width, height), rendertest.NewUnlitMaterial(r, g, b, alpha))
	}
	image := rendertest.PNG(t, rendertest.NewModel(
		newQuad(4, 2, 1, 0, 0, 0.5).Transformed(mgl64.HomogRotate3DY(0.5)),
		newQuad(2, 2, 0, 0, 1, 1).At(0, 0, -2),
		newQuad(4, 2, 0, 1, 0, 0.5).Transformed(mgl64.HomogRotate3DY(-0.5)),
		newQuad(2, 2, 1, 1, 1, 0.5).At(0, 0, -3),
		newQuad(2, 0.5, 0, 0, 0, 1).At(0, 0.75, 2),
	), furnaceView)
	for x := range center - 1 {
		image.Expect(t, x, 40, rendertest.RGB(188, 137, 137), 1)
		image.Expect(t, imageSide-1-x, 40, rendertest.RGB(137, 188, 137), 1)
		image.Expect(t, x, 4, rendertest.Gray(0), 0)
	}
}

func TestTransmission_AttenuatesThroughVolume(t *testing.T) {
	glass := whiteMatte
	glass.Transmission = 1
	glass.Roughness = 0
	glass.IOR = 1
	glass.Specular = 0
	glass.Thickness = 1
	glass.AttenuationDistance = 0.5
	glass.AttenuationColor = mgl32.Vec3{1, 0.5, 1}
	radiance := rendertest.RenderRadiance(t, rendertest.NewModel(
		rendertest.NewPart(shape.Quad(2, 2), glass).At(0, 0, 1),
		rendertest.NewPart(shape.Quad(1, 2), whiteUnlit).At(-0.5, 0, -1),
		rendertest.NewPart(shape.Quad(1, 1), rendertest.NewUnlitMaterial(0, 0, 0, 0.5)).At(-0.5, 0.5, 0),
	), unlitView)

	expectRadiance(t, radiance, 16, 48, mgl64.Vec3{1, 0.25, 1}, 0.02)
	expectRadiance(t, radiance, 16, 16, mgl64.Vec3{0.5, 0.125, 0.5}, 0.02) // behind the blended quad
	rendertest.ExpectNear(t, "the alpha over the background", radiance.Value(48, center).W(), 0.75, 0.02)
}

func TestMaterial_ReflectanceAtNormalIncidence(t *testing.T) {
	for name, test := range map[string]struct {
		modify   func(*scene.Material)
		expected float64
	}{
		"default":   {modify: func(*scene.Material) {}, expected: 0.04},
		"ior":       {modify: func(m *scene.Material) { m.IOR = 3 }, expected: 0.25},
		"specular":  {modify: func(m *scene.Material) { m.Specular = 0.25 }, expected: 0.01},
		"clearcoat": {modify: func(m *scene.Material) { m.Clearcoat = 1 }, expected: 0.04 + 0.96*0.04},
		"specular-glossiness": {
			modify: func(m *scene.Material) {
				m.SpecularGlossiness = true
				m.SpecularColor = mgl32.Vec3{0.6, 0.6, 0.6}
			},
			expected: 0.6,
		},
	} {
		material := rendertest.NewMatteMaterial(0, 0, 0)
		material.Roughness = 0
		test.modify(&material)
		radiance := rendertest.RenderRadiance(t, newQuadModel(material), furnaceView)
		rendertest.ExpectNear(t, name, radiance.Value(center, center).X(), test.expected, 0.012)
	}
}

func TestMaterial_SheenIsBrightestAtGrazingAngles(t *testing.T) {
	velvet := rendertest.NewMatteMaterial(0, 0, 0)
	velvet.SheenColor = mgl32.Vec3{1, 0, 0}
	velvet.SheenRoughness = 0.4
	radiance := rendertest.RenderRadiance(t, rendertest.NewSingleMeshModel(shape.Sphere(1, 48), velvet), furnaceView)
	rim, middle := radiance.Value(imageSide-2, center), radiance.Value(center, center)
	if rim.X() < 4*middle.X() || rim.X() < 3*rim.Y() {
		t.Errorf("the radiance is %v at the rim and %v in the middle", rim, middle)
	}
}
