package pathtrace_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var whiteUnlit = rendertest.NewUnlitMaterial(1, 1, 1, 1)

func newBoxOnFloorModel() *scene.Model {
	return rendertest.NewModel(
		rendertest.NewPart(shape.Box(0.8, 0.8, 0.8), rendertest.NewMatteMaterial(0.8, 0.2, 0.2)),
		rendertest.NewPart(shape.Plane(2, 2), whiteMatte).At(0, -0.4, 0),
	)
}

func TestPathTracer_SameRequestGivesSameBytes(t *testing.T) {
	files, view := rendertest.Scene(newBoxOnFloorModel()), rendertest.NewRequest(48, 48).With("path_tracing.samples", 4)
	first := rendertest.Render(t, files, view).Body
	if otherSeed := rendertest.Render(t, files, view.With("seed", 1)).Body; bytes.Equal(first, otherSeed) {
		t.Error("another seed gives the same noise")
	}
	if second := rendertest.Render(t, files, view).Body; !bytes.Equal(first, second) {
		t.Error("two renders of one request differ")
	}
}

func TestDenoiser_ReducesErrorAndKeepsAlpha(t *testing.T) {
	model, view := newBoxOnFloorModel(), rendertest.NewRequest(48, 48)
	reference := rendertest.PNG(t, model, view.With("path_tracing.samples", 256, "path_tracing.denoise", false))
	noisy := rendertest.PNG(t, model, view.With("path_tracing.samples", 8, "path_tracing.denoise", false))
	denoised := rendertest.PNG(t, model, view.With("path_tracing.samples", 8))
	var noisyError, denoisedError int
	for point, expected := range reference.Pixels() {
		noisyPixel, denoisedPixel := noisy.Pixel(point.X, point.Y), denoised.Pixel(point.X, point.Y)
		if noisyPixel.A != denoisedPixel.A {
			t.Fatalf("the alpha at %v changed from %d to %d", point, noisyPixel.A, denoisedPixel.A)
		}
		if expected.A == 255 {
			noisyError += rendertest.Distance(noisyPixel, expected)
			denoisedError += rendertest.Distance(denoisedPixel, expected)
		}
	}
	if 3*denoisedError > 2*noisyError {
		t.Errorf("the total error is %d, and %d without the denoiser", denoisedError, noisyError)
	}
}

// On llvmpipe, one sample of this view filters a channel of the texture to a slightly negative value.
func TestDenoiser_LeavesNoHoleInCorpusModel(t *testing.T) {
	files := rendertest.Files{"scene": corpus.Path(t, "models/production/CesiumMan/CesiumMan.glb")}
	view := rendertest.NewRequest(256, 256).With("camera.fov", 30, "time", 0.041667).
		WithCamera(mgl64.Vec3{1.46074, 1.82813, 2.56466}, mgl64.Vec3{-0.00553, 0.76078, 0.02502})
	traced := rendertest.RenderImage(t, files, view.With("path_tracing.samples", 64, "path_tracing.max_bounces", 1))
	for point, rasterized := range rendertest.RenderImage(t, files, view.With("output.antialias", 16)).Pixels() {
		if alpha := traced.Pixel(point.X, point.Y).A; rasterized.A == 255 && alpha < 128 {
			t.Fatalf("the alpha at %v is %d, expected an opaque pixel", point, alpha)
		}
	}
}

func TestDenoiser_KeepsTextureDetail(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Quad(2, 2), whiteMatte)
	texture := rendertest.AddTexture(model, scene.BaseColorMap, imageSide, imageSide, func(x, y int) color.NRGBA {
		return rendertest.Gray(uint8(160 + 40*((x+y)%2)))
	})
	texture.Nearest = true
	actual := rendertest.PNG(t, model, furnaceView.With("path_tracing.samples", 16, "path_tracing.denoise", true))
	for x := 8; x < 24; x++ {
		actual.Expect(t, x, 16, rendertest.Gray(uint8(160+40*(x%2))), 8)
	}
}

// The instances exceed the number of triangles that the BVH duplicates, and a clip moves one of them.
func TestPathTracer_InstancesAndPosesMatchRasterizedCoverage(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Torus(0.08, 0.03, 64), whiteUnlit)
	for index := range 99 {
		node := scene.NewNode("copy")
		node.Mesh = 0
		node.Translation = mgl64.Vec3{float64(index%10)/5 - 0.9, float64(index/10)/5 - 0.9, 0}
		node.Rotation = mgl64.QuatRotate(float64(index), mgl64.Vec3{1, 0, 0})
		node.Scale = mgl64.Vec3{1 - 2*float64(index%2), 1, 1}
		shape.AddNode(model, scene.None, node)
	}
	mover := shape.Add(model, "mover", shape.Box(0.3, 0.3, 0.3), whiteUnlit, mgl64.Ident4())
	channel := scene.Channel{Node: mover, Times: []float32{0, 2}, Values: []float32{0, 0, 0, 1, 1, 0}}
	model.Clips = []scene.Clip{{Duration: 2, Channels: []scene.Channel{channel}}}

	for _, time := range []float64{0, 1} {
		view := frontView.WithSize(64, 64).With("time", time, "path_tracing.samples", 16)
		actual := rendertest.PNG(t, model, view)
		expected := rendertest.PNG(t, model, view.With("path_tracing", nil, "output.antialias", 16))
		for point, c := range expected.Pixels() {
			if alpha := actual.Pixel(point.X, point.Y).A; math.Abs(float64(alpha)-float64(c.A)) > 80 {
				t.Fatalf("time %v: the alpha at %v is %d, expected %d", time, point, alpha, c.A)
			}
		}
	}
}

func TestPathTracer_DepthOfFieldBlursByCircleOfConfusion(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Quad(0.5, 0.5), whiteUnlit)
	// The view is 2 units high at the quad, which is 8 pixels wide.
	fov := 2 * mgl64.RadToDeg(math.Atan(1.0/9))
	view := frontView.With("camera.projection", nil, "camera.height", nil, "camera.fov", fov)
	view = view.With("camera.aperture", 0.5, "path_tracing.samples", 256)
	if sharp := rendertest.PNG(t, model, view).CoveredBounds(); sharp != image.Rect(12, 12, 20, 20) {
		t.Errorf("in focus the quad covers %v", sharp)
	}
	// Focused halfway, the circle of confusion at the quad has the lens's diameter: 8 pixels.
	blurred := rendertest.PNG(t, model, view.With("camera.focus_distance", 4.5)).CoveredBounds()
	if blurred != centerRect {
		t.Errorf("out of focus the quad covers %v, expected %v", blurred, centerRect)
	}
}

func TestPathTracer_DrawsLines(t *testing.T) {
	endpoints := []mgl32.Vec3{{-1, 0, 1}, {1, 0, 1}}
	line := scene.Primitive{Topology: scene.Lines, Positions: endpoints, Indices: []uint32{0, 1}}
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Quad(2, 2), whiteUnlit),
		rendertest.NewPart(line, rendertest.NewUnlitMaterial(1, 0, 0, 1)),
	)
	actual := rendertest.PNG(t, model, frontView)
	expected := rendertest.PNG(t, model, frontView.With("path_tracing", nil))
	if count := actual.Differing(expected, 1); count > 0 || actual.Pixel(16, 16).G == 255 {
		t.Errorf("%d pixels differ from the rasterizer's, and the line is %v", count, actual.Pixel(16, 16))
	}
}

func TestPathTracer_ReportsProgressOfStill(t *testing.T) {
	view := frontView.WithSize(256, 256).With("path_tracing.samples", 33)
	files := rendertest.Scene(rendertest.NewSingleMeshModel(shape.Quad(2, 2), whiteUnlit))
	task := rendertest.Must(rendertest.NewTask(t, files, view))
	var fractions []float64
	task.Progress = func(done, total int) { fractions = append(fractions, float64(done)/float64(total)) }
	rendertest.Must(rendertest.SharedEngine(t).RenderToMemory(t.Context(), task))
	if len(fractions) < 2 || fractions[0] >= 1 || fractions[len(fractions)-1] != 1 {
		t.Errorf("the progress was %v", fractions)
	}
}

func TestPathTracer_RejectedRequests(t *testing.T) {
	files := rendertest.Scene(newBoxOnFloorModel())
	for patch, expected := range map[string]apperr.Kind{
		`{"path_tracing": {"samples": 65536}, "output": {"width": 1024, "height": 1024}}`: apperr.LimitExceeded,
		`{"camera": {"aperture": 0.1}}`:                      apperr.InvalidInput,
		`{"path_tracing": {}, "effects": {"obra_dinn": {}}}`: apperr.InvalidInput,
	} {
		if _, err := rendertest.RenderOrError(t, files, patch); apperr.KindOf(err) != expected {
			t.Errorf("%s: the error is %v, expected kind %v", patch, err, expected)
		}
	}
}
