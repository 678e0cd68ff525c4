package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// A film whose index is the root of its base's cancels the reflection of wavelengths of four times its optical
// thickness, and leaves that of twice its optical thickness unchanged.
func TestIridescence_QuarterWaveFilmCancelsReflection(t *testing.T) {
	const greenWavelength = 550
	getReflectance := func(opticalThickness float32) float64 {
		material := rendertest.NewMatteMaterial(0, 0, 0)
		material.Roughness = 0
		material.IOR = 2.25
		material.Iridescence = 1
		material.IridescenceIOR = 1.5
		material.IridescenceThickness = opticalThickness / 1.5
		return rendertest.RenderRadiance(t, newQuadModel(material), furnaceView).Value(center, center).Y()
	}
	uncoated := getReflectance(0)
	rendertest.ExpectNear(t, "the reflectance without a film", uncoated, (1.25/3.25)*(1.25/3.25), 0.01)
	rendertest.ExpectNear(t, "the reflectance of a quarter wave", getReflectance(greenWavelength/4.0), 0, 0.02)
	rendertest.ExpectNear(t, "the reflectance of a half wave", getReflectance(greenWavelength/2.0), uncoated, 0.02)
}

func TestAnisotropy_StretchesHighlightAlongRotatedTangent(t *testing.T) {
	for rotation, isHorizontal := range map[float32]bool{0: true, math.Pi / 2: false} {
		material := scene.NewMaterial("")
		material.Roughness = 0.2
		material.Anisotropy = 0.6
		material.AnisotropyRotation = rotation
		view := withLights(unlitView, `{"type": "point", "position": [0, 0, 2], "intensity": 1}`)
		radiance := rendertest.RenderRadiance(t, newQuadModel(material), view)
		ratio := radiance.Value(center+20, center).X() / radiance.Value(center, center+20).X()
		if isHorizontal && ratio < 10 || !isHorizontal && ratio > 0.1 {
			t.Errorf("rotation %v: the radiance right of the highlight is %.3f times that below it", rotation, ratio)
		}
	}
}

func TestDiffuseTransmission_SplitsDiffuseLobe(t *testing.T) {
	material := newLambertianMaterial(0.8)
	material.DiffuseTransmission = 0.25
	material.DiffuseTransmissionColor = mgl32.Vec3{1, 0.5, 0}
	for name, test := range map[string]struct {
		view     rendertest.Request
		expected mgl64.Vec3
	}{
		"front light": {view: withOnlySun(frontView, 0, 0), expected: mgl64.Vec3{0.6, 0.6, 0.6}},
		"back light":  {view: withOnlySun(frontView, 180, 0), expected: mgl64.Vec3{0.25, 0.125, 0}},
		"furnace":     {view: furnaceView, expected: mgl64.Vec3{0.85, 0.725, 0.6}},
	} {
		actual := rendertest.RenderRadiance(t, newQuadModel(material), test.view).Value(center, center)
		for channel, expected := range test.expected {
			rendertest.ExpectNear(t, "a channel in "+name, actual[channel], expected, 0.01)
		}
	}
}

func TestDispersion_SeparatesColorsAtAnEdge(t *testing.T) {
	for dispersion, hasFringe := range map[float32]bool{0: false, 10: true} {
		glass := newLambertianMaterial(1)
		glass.Roughness = 0
		glass.Transmission = 1
		glass.Thickness = 2
		glass.Dispersion = dispersion
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Quad(3, 2), glass).Transformed(mgl64.HomogRotate3DY(math.Pi/4)),
			rendertest.NewPart(shape.Quad(1, 4), whiteUnlit).At(0, 0, -3),
			rendertest.NewPart(shape.Quad(8, 8), rendertest.NewUnlitMaterial(0, 0, 0, 1)).At(0, 0, -4),
		)
		image := rendertest.PNG(t, model, unlitView)
		if count, _ := image.Find(func(c color.NRGBA) bool { return int(c.R) > int(c.B)+100 }); count > 0 != hasFringe {
			t.Errorf("dispersion %v: %d pixels are red", dispersion, count)
		}
	}
}
