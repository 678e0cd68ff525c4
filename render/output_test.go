package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine"
	"glimpse/internal/testutil/rendertest"
	"glimpse/pixel"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// newLayeredModel returns an opaque quad at z = 0 behind a smaller blended quad at z = 2. Both have slanted edges.
func newLayeredModel() *scene.Model {
	rotation := mgl64.HomogRotate3DZ(0.4)
	back := rendertest.NewPart(shape.Quad(1.4, 1.4), rendertest.NewMatteMaterial(0.2159, 0, 1))
	front := rendertest.NewPart(shape.Quad(0.6, 0.6), rendertest.NewUnlitMaterial(1, 0, 0, 0.5))
	return rendertest.NewModel(back.Transformed(rotation), front.Transformed(rotation).At(0, 0, 2))
}

func renderOutputs(t *testing.T, view rendertest.Request, outputs ...render.Output) []pixel.Image {
	t.Helper()
	task := rendertest.Must(rendertest.NewTask(t, rendertest.Scene(newLayeredModel()), view))
	return rendertest.Must(rendertest.SharedEngine(t).RenderFrame(t.Context(), task, outputs...))
}

func TestAOV_IDsAndAlbedoAreNeverBlended(t *testing.T) {
	for stage, expected := range map[string][]color.NRGBA{
		"ids":    {rendertest.RGB(0, 0, 0), rendertest.RGB(0, 0, 1), rendertest.RGB(0, 0, 2)},
		"albedo": {{}, rendertest.RGB(128, 0, 255), rendertest.RGB(255, 0, 0)},
	} {
		actual := rendertest.PNG(t, newLayeredModel(), frontView.WithStage(stage).With("output.antialias", 16))
		for layer, x := range []int{0, 16, center} {
			actual.Expect(t, x, center, expected[layer], 0)
		}
		if count, _ := actual.Find(func(c color.NRGBA) bool { return !slices.Contains(expected, c) }); count > 0 {
			t.Errorf("%s: %d pixels have another value", stage, count)
		}
	}
}

func TestAOV_QuantizedDepthMatchesReportedRange(t *testing.T) {
	model := newLayeredModel()
	perspectiveView := defaultView.WithCamera(mgl64.Vec3{0, 0, 9}, mgl64.Vec3{}).With("camera.fov", 13)
	for _, view := range []rendertest.Request{frontView, perspectiveView} {
		report := rendertest.JSON[engine.Report](t, rendertest.Scene(model), view.With("output.format", "json"))
		depths := rendertest.PNG(t, model, view.WithStage("depth")).Image.(*image.Gray16)
		for x, expected := range map[int]float64{16: 9, center: 7} {
			fraction := float64(depths.Gray16At(x, center).Y) / math.MaxUint16
			actual := report.Camera.Near + fraction*(report.Camera.Far-report.Camera.Near)
			rendertest.ExpectNear(t, "the depth", actual, expected, 1e-4)
		}
		if depths.Gray16At(0, 0).Y != 0 || report.Objects[1].Name != "part 1" {
			t.Errorf("the corner is %v and the objects are %v", depths.Gray16At(0, 0), report.Objects)
		}
	}
}

func TestOutputs_SeveralEqualEachAlone(t *testing.T) {
	outputs := []render.Output{{AOV: frame.Final}, {AOV: frame.Final, IsFloat: true}, {AOV: frame.Depth, IsFloat: true}}
	for _, aov := range frame.GeometryAOVs {
		outputs = append(outputs, render.Output{AOV: aov, IsFloat: aov == frame.Flow})
	}
	view := frontView.With("lighting.bloom", 0.5)
	for index, actual := range renderOutputs(t, view, outputs...) {
		if expected := renderOutputs(t, view, outputs[index])[0]; !bytes.Equal(actual.Pix, expected.Pix) {
			t.Errorf("%+v differs when it is rendered with other outputs", outputs[index])
		}
	}
}

func TestOutputs_FloatValuesAreInWorldUnits(t *testing.T) {
	images := renderOutputs(t, frontView.WithOrthographic(4),
		render.Output{AOV: frame.Depth, IsFloat: true},
		render.Output{AOV: frame.Normals, IsFloat: true},
	)
	depths, normals := rendertest.FloatImage{Image: images[0]}, rendertest.FloatImage{Image: images[1]}
	rendertest.ExpectNear(t, "the front quad's depth", depths.Value(center, center).X(), 7, 1e-5)
	rendertest.ExpectNear(t, "the back quad's depth", depths.Value(24, center).X(), 9, 1e-5)
	normalError := normals.Value(center, center).Sub(mgl64.Vec4{0, 0, 1, 1}).Len()
	rendertest.ExpectNear(t, "the normal's error", normalError, 0, 1e-5)
	for _, corner := range []int{0, 18} { // outside and inside the scene's bounding rectangle
		if !math.IsInf(depths.Value(corner, corner).X(), 1) || normals.Value(corner, corner) != (mgl64.Vec4{}) {
			t.Errorf(
				"the background has depth %v and normal %v",
				depths.Value(corner, corner),
				normals.Value(corner, corner),
			)
		}
	}
}
