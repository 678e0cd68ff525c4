package webm_test

import (
	"fmt"
	"image/color"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/internal/testutil/browsertest"
)

// playbackScript seeks to 0.85 s, reads a corner pixel and the center pixel, and then plays to the end.
const playbackScript = `(async () => {
	const video = Object.assign(document.createElement('video'), {muted: true, src: %q});
	const waitForEvent = (name) => new Promise((resolve, reject) => {
		video.addEventListener(name, resolve);
		video.onerror = () => reject(new Error(video.error.message));
	});
	document.body.append(video);
	await waitForEvent('loadeddata');

	// The seeked event can fire before the frame is ready to draw.
	const framePresented = new Promise((resolve) => {
		const onFrame = (_, frame) => frame.mediaTime > 0 ? resolve() : video.requestVideoFrameCallback(onFrame);
		video.requestVideoFrameCallback(onFrame);
	});
	video.currentTime = 0.85;
	await Promise.all([waitForEvent('seeked'), framePresented]);

	const context = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext('2d');
	context.drawImage(video, 0, 0);
	const readPixel = (x, y) => [...context.getImageData(x, y, 1, 1).data];
	const result = {
		Duration: video.duration,
		Width: video.videoWidth,
		Corner: readPixel(0, 0),
		Center: readPixel(48, 32),
	};
	await Promise.all([waitForEvent('ended'), video.play()]);
	return result;
})()`

type playbackResult struct {
	Duration, Width float64
	Corner, Center  []int
}

// shadeRectangle draws a rectangle on a transparent background. It has a distinct color in the frame at 0.85 s.
func shadeRectangle(frameIndex, x, y int) [4]byte {
	switch {
	case x < 24 || x > 72 || y < 16 || y > 48:
		return [4]byte{16, 128, 128, 0}
	case frameIndex == 25:
		return [4]byte{117, 96, 174, 128} // sRGB (200, 100, 50) in BT.709
	default:
		return [4]byte{200, 128, 128, 255}
	}
}

func TestWebM_ChromiumPlayback(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><body>") })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	page := browsertest.Open(t, server.URL)

	for name, variant := range map[string]encoding.Options{
		"opaque":   {Quality: 80},
		"alpha":    {Quality: 80, Alpha: true},
		"lossless": {Quality: 100, Alpha: true},
		"dithered": {Quality: 80, Alpha: true, Palette: []color.NRGBA{{A: 255}, {G: 20, A: 255}}},
	} {
		options := newOptions(97, 65, 30)
		options.Quality = variant.Quality
		options.Alpha = variant.Alpha
		options.Palette = variant.Palette
		path := video{options: options, shade: shadeRectangle}.encode(t)
		mux.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
		actual := browsertest.Eval[playbackResult](page, fmt.Sprintf(playbackScript, "/"+name))

		expectedCornerAlpha := 255
		expectedCenter := []int{200, 100, 50, 255}
		if options.Alpha {
			expectedCornerAlpha = 0
			expectedCenter[3] = 128
		}
		isClose := func(a, b int) bool { return max(a-b, b-a) <= 4 }
		centerMatches := slices.EqualFunc(actual.Center, expectedCenter, isClose)
		if actual.Duration != 1 || actual.Width != 97 || actual.Corner[3] != expectedCornerAlpha || !centerMatches {
			t.Errorf("%s: result is %+v, expected corner alpha %d and center %v",
				name, actual, expectedCornerAlpha, expectedCenter)
		}
	}
}
