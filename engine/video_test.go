package engine_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"sync"
	"testing"

	"glimpse/engine"
	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

var transparentFrontView = rendertest.Request{}.
	With("camera.azimuth", 0, "camera.elevation", 0, "output.background", "transparent")

func TestVideo_FixedCameraFramesWholeClip(t *testing.T) {
	size := image.Pt(161, 91)
	body := transparentFrontView.With("output.quality", 99)
	frames := rendertest.RenderVideo(t, rendertest.Scene(newAnimatedModel()), body, size)
	if len(frames) != 30 {
		t.Fatalf("%d frames for a clip of one second", len(frames))
	}
	findBounds := func(frame rendertest.Image) image.Rectangle {
		_, bounds := frame.Find(func(c color.NRGBA) bool { return c.A > 32 })
		return bounds
	}
	height, previous := findBounds(frames[0]).Dy(), image.Rectangle{}
	for index, frame := range frames {
		bounds := findBounds(frame)
		if !bounds.In(frame.Bounds().Inset(4)) || bounds.Dy() != height || bounds.Dx() <= previous.Dx() {
			t.Errorf("frame %d covers %v, after %v", index, bounds, previous)
		}
		previous = bounds
	}
	if previous.Dx() < size.X*88/100 {
		t.Errorf("the last frame covers only %v", previous)
	}
}

func TestVideo_StaticSceneLoopsOneTurn(t *testing.T) {
	const side = 96
	files := rendertest.Files{
		"scene":  rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(0, 1, 0, 1)),
		"marker": rendertest.NewSingleMeshModel(shape.Sphere(0.5, 24), rendertest.NewUnlitMaterial(1, 0, 0, 1)),
	}
	body := rendertest.Request{}.With("camera.elevation", 90, "output.fps", 2, "output.quality", 100).
		WithJSON(`{"scene": {"add": [{"file": "marker", "translation": [2, 0, 0]}]}}`)
	frames := rendertest.RenderVideo(t, files, body, image.Pt(side, side))
	if len(frames) != 12 {
		t.Fatalf("%d frames in a turntable of 6 s", len(frames))
	}
	findMarkerAngle := func(index int) float64 {
		_, bounds := frames[index%len(frames)].Find(
			func(c color.NRGBA) bool { return c.R > 150 && max(c.G, c.B) < 100 },
		)
		offset := bounds.Min.Add(bounds.Max).Sub(image.Pt(side, side))
		return math.Atan2(float64(offset.Y), float64(offset.X)) * 180 / math.Pi
	}
	for index := range frames {
		step := math.Abs(math.Remainder(findMarkerAngle(index+1)-findMarkerAngle(index), 360))
		rendertest.ExpectNear(t, fmt.Sprint("the rotation after frame ", index), step, 30, 4)
	}
}

func TestVideo_KeepsColorAndAlpha(t *testing.T) {
	quad := rendertest.NewSingleMeshModel(shape.Quad(1, 1), rendertest.NewUnlitMaterial(0.2159, 0.0513, 0.5271, 0.5))
	body := transparentFrontView.With("camera.margin", 0.25, "camera.turntable", 0).
		With("lighting.tone_map", "none", "output.duration", 0.1)
	frames := rendertest.RenderVideo(t, rendertest.Scene(quad), body, image.Pt(63, 65))
	if len(frames) != 3 {
		t.Fatalf("%d frames in 0.1 s", len(frames))
	}
	for _, frame := range frames {
		frame.Expect(t, 31, 32, rendertest.RGBA(128, 64, 192, 128), 3)
		if corner := frame.Pixel(0, 0); corner.A != 0 {
			t.Errorf("the corner is %v", corner)
		}
	}
}

func TestVideo_FrameMatchesStillAtSameTime(t *testing.T) {
	const frameIndex, degreesPerFrame = 7, 2
	// The occlusion maps of an animation span all of its poses, so their texels differ from those of a still.
	occlusionByModel := map[string]int{
		"Mixer/Mixer.glb": 1, "BoomBoxWithAxes/BoomBoxWithAxes.gltf": 1, "CesiumMan/CesiumMan.glb": 0,
	}
	for name, occlusion := range occlusionByModel {
		files := rendertest.Files{"scene": corpus.Path(t, "models/production/"+name)}
		bounds := rendertest.JSON[engine.Report](t, files, reportRequest).Bounds
		orbit := rendertest.NewRequest(640, 480).With("lighting.ambient_occlusion", occlusion).
			With("camera.distance", 1.3*bounds.Diagonal(), "camera.target", bounds.Center(), "lighting.sun.azimuth", 75)
		video := orbit.With("camera.azimuth", 30, "camera.turntable", 10*degreesPerFrame, "output.duration", 0.333).
			With("time", 0)
		still := orbit.With("camera.azimuth", 30+degreesPerFrame*frameIndex, "time", frameIndex/30.0)

		actual := rendertest.RenderVideo(t, files, video, image.Pt(640, 480))[frameIndex]
		expected := rendertest.RenderImage(t, files, still.With("output.background", "#1b1e24"))
		modelRect := rendertest.RenderImage(t, files, still).CoveredBounds()
		if psnr := computeLumaPSNR(actual, expected, modelRect); psnr < 38 {
			t.Errorf("%s: the PSNR is %.1f dB", name, psnr)
		}
	}
}

func computeLumaPSNR(a, b rendertest.Image, rect image.Rectangle) float64 {
	toLuma := func(c color.NRGBA) float64 { return 0.2126*float64(c.R) + 0.7152*float64(c.G) + 0.0722*float64(c.B) }
	squaredError := 0.0
	for point, c := range a.Pixels() {
		if point.In(rect) {
			squaredError += math.Pow(toLuma(c)-toLuma(b.Pixel(point.X, point.Y)), 2)
		}
	}
	return 10 * math.Log10(255*255*float64(rect.Dx()*rect.Dy())/squaredError)
}

// startLongVideo returns once the video's first frame is drawn. The channel receives the video's error when it ends.
func startLongVideo(ctx context.Context, t *testing.T) <-chan error {
	body := rendertest.NewRequest(320, 180).With("output.format", "webm", "output.duration", 120)
	video := mustCreateTask(t, rendertest.Scene(newAnimatedModel()), body)
	started, ended := make(chan struct{}), make(chan error, 1)
	signalStart := sync.OnceFunc(func() { close(started) })
	video.Progress = func(int, int) { signalStart() }
	e := rendertest.SharedEngine(t)
	go func() {
		_, err := e.RenderToMemory(ctx, video)
		signalStart()
		ended <- err
	}()
	<-started
	return ended
}

func TestEngine_StillNotBlockedByVideo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := startLongVideo(ctx, t)
	rendertest.Render(t, rendertest.Scene(newAnimatedModel()), thumbnail)
	if len(ended) > 0 {
		t.Error("the video ended before the still")
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the video ended with %v", err)
	}
}

func TestEngine_VideoCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	ended := startLongVideo(ctx, t)
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v, expected context.Canceled", err)
	}
}
