package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func newEmissiveMaterial(r, g, b float32) scene.Material {
	material := rendertest.NewMatteMaterial(0, 0, 0)
	material.Emissive = mgl32.Vec3{r, g, b}
	return material
}

func newQuadModel(material scene.Material) *scene.Model {
	return rendertest.NewSingleMeshModel(shape.Quad(2, 2), material)
}

func TestAntialias_EdgesHaveStraightAlpha(t *testing.T) {
	quad := rendertest.NewPart(shape.Quad(1, 1), whiteUnlit).Transformed(mgl64.HomogRotate3DZ(math.Pi / 6))
	for sampleCount, minLevelCount := range map[int]int{1: 2, 4: 5, 16: 12} {
		image := rendertest.PNG(t, rendertest.NewModel(quad), furnaceView.With("output.antialias", sampleCount))
		alphaLevels, area := map[uint8]bool{}, 0.0
		for point, c := range image.Pixels() {
			alphaLevels[c.A] = true
			area += float64(c.A) / 255
			if c.A > 0 && min(c.R, c.G, c.B) < 254 {
				t.Fatalf("%d samples: %v at %v is not white", sampleCount, c, point)
			}
		}
		if len(alphaLevels) < minLevelCount || len(alphaLevels) > sampleCount+1 || image.Pixel(0, 0).A != 0 {
			t.Errorf(
				"%d samples: %d alpha levels, and %v in the corner",
				sampleCount,
				len(alphaLevels),
				image.Pixel(0, 0),
			)
		}
		rendertest.ExpectNear(t, "the covered area", area, 32*32, 4)
	}
}

func TestColorSpace_FactorsAreLinearAndTexturesSRGB(t *testing.T) {
	const linear128 = 0.2159
	models := []*scene.Model{
		newQuadModel(whiteUnlit),
		newQuadModel(newEmissiveMaterial(1, 1, 1)),
		newQuadModel(rendertest.NewUnlitMaterial(linear128, linear128, linear128, 1)),
		newQuadModel(newEmissiveMaterial(linear128, linear128, linear128)),
	}
	rendertest.AddSolidTexture(models[0], scene.BaseColorMap, 3, 3, rendertest.Gray(128))
	rendertest.AddSolidTexture(models[1], scene.EmissiveMap, 300, 200, rendertest.Gray(128))
	for _, model := range models {
		rendertest.PNG(t, model, unlitView).Expect(t, 20, 40, rendertest.Gray(128), 1)
	}
}

func TestToneMap_DefaultKeepsBaseColors(t *testing.T) {
	// The curve subtracts a Fresnel reflection of 0.04, which a rough surface partly lacks.
	const tolerance = 0.04
	view := frontView.With("lighting.environment.preset", "uniform")
	for _, baseColor := range []mgl32.Vec3{{0.5, 0.2, 0.1}, {0.18, 0.18, 0.18}, {0.1, 0.3, 0.6}} {
		image := rendertest.PNG(t, newQuadModel(rendertest.NewMatteMaterial(baseColor.Elem())), view)
		for channel, actual := range image.Linear(center, center) {
			rendertest.ExpectNear(
				t,
				fmt.Sprint("a channel of ", baseColor),
				actual,
				float64(baseColor[channel]),
				tolerance,
			)
		}
	}
}

func TestToneMap_MiddleGrayAfterExposure(t *testing.T) {
	model := newQuadModel(rendertest.NewUnlitMaterial(0.09, 0.09, 0.09, 1))
	// The expected values are computed from each curve's published formula.
	for toneMap, expected := range map[string]uint8{"none": 118, "neutral": 105, "aces": 127, "agx": 127} {
		image := rendertest.PNG(t, model, frontView.With("lighting.exposure", 2, "lighting.tone_map", toneMap))
		image.Expect(t, center, center, rendertest.Gray(expected), 1)
	}
}

func TestBackground_CompositesInLinearLight(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Quad(1, 1), rendertest.NewUnlitMaterial(1, 0, 0, 0.5))

	overBlue := rendertest.PNG(t, model, furnaceView.With("output.background", "#0000ff"))
	overBlue.Expect(t, 0, 0, rendertest.RGB(0, 0, 255), 0)
	overBlue.Expect(t, 15, center, rendertest.RGB(0, 0, 255), 0)
	overBlue.Expect(t, center, center, rendertest.RGB(188, 0, 188), 1)

	overEnvironment := rendertest.PNG(t, model, furnaceView.With("output.background", "environment"))
	overEnvironment.Expect(t, 0, 0, rendertest.Gray(255), 0)
	overEnvironment.Expect(t, center, center, rendertest.RGB(255, 188, 188), 1)

	rendertest.PNG(t, model, furnaceView).Expect(t, center, center, rendertest.RGBA(255, 0, 0, 128), 1)
}

func TestBloom_SpreadsOnlyRadianceAboveOne(t *testing.T) {
	view := frontView.With("lighting.environment.preset", "none", "lighting.bloom", 1)
	for radiance, hasGlow := range map[float32]bool{0.9: false, 20: true} {
		model := rendertest.NewSingleMeshModel(shape.Quad(0.25, 0.25), newEmissiveMaterial(radiance, 0, 0))
		image := rendertest.PNG(t, model, view)
		left, right, corner := image.Pixel(24, center), image.Pixel(39, center), image.Pixel(0, 0)
		if rendertest.IsCovered(right) != hasGlow || left != right || corner.A != 0 {
			t.Errorf("radiance %v: %v and %v beside the quad, %v in the corner", radiance, left, right, corner)
		}
	}
}
