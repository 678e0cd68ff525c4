package webm_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/webm"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

const alphaPlane = 3

// video is a procedural video.
type video struct {
	options encoding.Options
	// shade returns Y, U, V and A at a position in luma pixels.
	shade func(frameIndex, x, y int) [4]byte
}

// newOptions returns the options of an opaque video at the default quality and 30 frames per second.
func newOptions(width, height, frameCount int) encoding.Options {
	return encoding.Options{Width: width, Height: height, FrameCount: frameCount, FPS: 30, Quality: 80}
}

// newMovingDisc returns a textured, half-transparent disc that moves across a flat, transparent background.
func newMovingDisc(options encoding.Options) video {
	return video{options: options, shade: func(frameIndex, x, y int) [4]byte {
		dx := float64(x-options.Width/3) - 0.7*float64(frameIndex)
		dy := float64(y - options.Height/2)
		if math.Hypot(dx, dy) > float64(options.Height)/3 {
			return [4]byte{40, 130, 126, 0}
		}
		return [4]byte{byte(130 + 80*math.Sin(dx/3)*math.Cos(dy/4)), byte(100 + dy/2), byte(150 + dx/2), 128}
	}}
}

func getPlaneSize(frame pixel.PlanarImage, plane int) (width, height int) {
	if plane == 0 || plane == alphaPlane || !frame.Format.IsChromaSubsampled() {
		return frame.Width, frame.Height
	}
	return (frame.Width + 1) / 2, (frame.Height + 1) / 2
}

// renderFrame returns a frame in the encoder's layout, with padding between its rows.
func (v video) renderFrame(index int) pixel.PlanarImage {
	frame := pixel.PlanarImage{
		Format: webm.NewEncoder(v.options).Layout().Format,
		Width:  v.options.Width,
		Height: v.options.Height,
	}
	for plane := range frame.Planes {
		width, height := getPlaneSize(frame, plane)
		step := (frame.Width + width - 1) / width
		stride := width + 5
		samples := make([]byte, stride*(height-1)+width)
		for y := range height {
			for x := range width {
				samples[y*stride+x] = v.shade(index, x*step, y*step)[plane]
			}
		}
		frame.Planes[plane] = samples
		frame.Strides[plane] = stride
	}
	return frame
}

// encode writes the video to a temporary file and returns its path.
func (v video) encode(tb testing.TB) string {
	tb.Helper()
	return encodeFrames(tb, v.options, v.renderFrame)
}

func encodeFrames(tb testing.TB, options encoding.Options, getFrame func(index int) pixel.PlanarImage) string {
	tb.Helper()
	return encodetest.EncodeToFile(tb, webm.NewEncoder(options), getFrame)
}

func createFile(tb testing.TB) *os.File {
	file := encodetest.Must(os.Create(filepath.Join(tb.TempDir(), "video.webm")))
	tb.Cleanup(func() { file.Close() })
	return file
}

// runFFprobe runs ffprobe on path with space-separated options.
func runFFprobe(t *testing.T, path, options string) string {
	t.Helper()
	return string(encodetest.RunTool(t, nil, "ffprobe", append(strings.Fields("-v warning "+options), path)...))
}

// measureMinPSNR encodes the video, decodes it with ffmpeg, and returns the lowest PSNR of any frame for each plane.
func (v video) measureMinPSNR(t *testing.T) []float64 {
	t.Helper()
	decoded := v.roundTrip(t)
	minPSNR := []float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	if v.options.Alpha {
		minPSNR = append(minPSNR, math.Inf(1))
	}

	for index := range v.options.FrameCount {
		frame := v.renderFrame(index)
		for plane := range minPSNR {
			width, height := getPlaneSize(frame, plane)
			squaredError := 0.0
			for i, actual := range decoded[:width*height] {
				difference := float64(actual) - float64(frame.Planes[plane][i/width*frame.Strides[plane]+i%width])
				squaredError += difference * difference
			}
			minPSNR[plane] = min(minPSNR[plane], 10*math.Log10(255*255*float64(width*height)/squaredError))
			decoded = decoded[width*height:]
		}
	}
	if len(decoded) > 0 {
		t.Errorf("%d bytes follow the last frame", len(decoded))
	}
	return minPSNR
}

// roundTrip encodes the video, and returns the planes that ffmpeg decodes.
func (v video) roundTrip(t *testing.T) []byte {
	t.Helper()
	return encodetest.RunTool(t, nil, "ffmpeg",
		"-v", "error", "-c:v", "libvpx-vp9", "-i", v.encode(t), "-fps_mode", "passthrough", "-f", "rawvideo", "-")
}

// measureFlippedFraction returns the fraction of pixels whose luma crosses threshold in a 4:2:0 round trip.
func (v video) measureFlippedFraction(t *testing.T, threshold byte) float64 {
	t.Helper()
	decoded := v.roundTrip(t)
	width, pixelCount := v.options.Width, v.options.Width*v.options.Height
	flippedCount := 0
	for index := range v.options.FrameCount {
		for i, actual := range decoded[index*pixelCount*3/2:][:pixelCount] {
			if (actual > threshold) != (v.shade(index, i%width, i/width)[0] > threshold) {
				flippedCount++
			}
		}
	}
	return float64(flippedCount) / float64(pixelCount*v.options.FrameCount)
}
