package mp4_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"glimpse/internal/testutil/browsertest"
)

// playbackScript plays the video to its end, and returns its duration in milliseconds, its size and its last color.
const playbackScript = `(async () => {
	const video = document.querySelector('video');
	await Promise.all([new Promise((resolve) => video.onended = resolve), video.play()]);
	const context = new OffscreenCanvas(1, 1).getContext('2d');
	context.drawImage(video, 0, 0);
	const color = context.getImageData(0, 0, 1, 1).data;
	return [Math.round(1000 * video.duration), video.videoWidth, video.videoHeight, ...color];
})()`

func TestMP4_ChromiumPlayback(t *testing.T) {
	path := encode(t, newOptions(97, 65, 18), func(_, plane, _, _ int) byte {
		return []byte{117, 96, 174}[plane] // sRGB (200, 100, 50) in BT.709
	})
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><video muted src=video></video>")
	})
	mux.HandleFunc("/video", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	actual := browsertest.Eval[[]int](browsertest.Open(t, server.URL), playbackScript)
	expected := []int{600, 98, 66, 200, 100, 50, 255}
	isClose := func(a, b int) bool { return max(a-b, b-a) <= 4 }
	if !slices.Equal(actual[:3], expected[:3]) || !slices.EqualFunc(actual[3:], expected[3:], isClose) {
		t.Errorf("duration, size and color are %v, expected %v", actual, expected)
	}
}
