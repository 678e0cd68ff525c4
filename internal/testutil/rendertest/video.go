package rendertest

import (
	"bytes"
	"image"
	"os/exec"
	"slices"
	"testing"
)

// RenderVideo renders body as WebM at size. It decodes the frames with ffmpeg, which follows the file's color tags.
func RenderVideo(tb testing.TB, files Files, body Request, size image.Point) []Image {
	tb.Helper()
	decoder := exec.Command("ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", "-", "-fps_mode", "passthrough",
		"-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-f", "rawvideo", "-")
	decoder.Stdin = bytes.NewReader(Render(tb, files, body.WithSize(size.X, size.Y).With("output.format", "webm")).Body)
	output, err := decoder.Output()
	if err != nil {
		tb.Fatalf("ffmpeg: %v", err)
	}
	var frames []Image
	for pix := range slices.Chunk(output, 4*size.X*size.Y) {
		frames = append(
			frames,
			Image{Image: &image.NRGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}},
		)
	}
	return frames
}
