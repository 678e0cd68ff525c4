package mp4_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/mp4"
	"glimpse/internal/apperr"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

// shader returns a sample of one plane, at a position in that plane's pixels.
type shader func(frameIndex, plane, x, y int) byte

func shadeMovingWaves(frameIndex, plane, x, y int) byte {
	return byte(128 + 80*math.Sin((float64(x)-0.7*float64(frameIndex))/3+float64(plane))*math.Cos(float64(y)/4))
}

func newOptions(width, height, frameCount int) encoding.Options {
	return encoding.Options{Width: width, Height: height, FrameCount: frameCount, FPS: 30, Quality: 80}
}

func getPlaneSize(options encoding.Options, plane int) (width, height int) {
	shift := min(plane, 1)
	return (options.Width + shift) >> shift, (options.Height + shift) >> shift
}

// encode returns the path of a video, whose source frames have padding between their rows.
func encode(t *testing.T, options encoding.Options, shade shader) string {
	return encodetest.EncodeToFile(t, mp4.NewEncoder(options), func(index int) pixel.PlanarImage {
		frame := pixel.PlanarImage{Format: pixel.YUV420, Width: options.Width, Height: options.Height}
		for plane := range 3 {
			width, height := getPlaneSize(options, plane)
			stride := width + 5
			frame.Planes[plane], frame.Strides[plane] = make([]byte, stride*height), stride
			for i := range width * height {
				frame.Planes[plane][i/width*stride+i%width] = shade(index, plane, i%width, i/width)
			}
		}
		return frame
	})
}

// measureMinPSNR returns the lowest PSNR of any plane that ffmpeg decodes, including the padding of an odd size.
func measureMinPSNR(t *testing.T, options encoding.Options, shade shader) float64 {
	decoded := encodetest.RunTool(t, nil, "ffmpeg",
		"-v", "error", "-i", encode(t, options, shade), "-fps_mode", "passthrough", "-f", "rawvideo", "-")
	padded := newOptions((options.Width+1)&^1, (options.Height+1)&^1, 0)
	minPSNR := math.Inf(1)
	for index := range 3 * options.FrameCount {
		width, height := getPlaneSize(padded, index%3)
		squaredError := 0.0
		for i, actual := range decoded[:width*height] {
			expected := shade(index/3, index%3, min(i%width, options.Width-1), min(i/width, options.Height-1))
			squaredError += math.Pow(float64(actual)-float64(expected), 2)
		}
		minPSNR = min(minPSNR, 10*math.Log10(255*255*float64(width*height)/squaredError))
		decoded = decoded[width*height:]
	}
	if len(decoded) > 0 {
		t.Errorf("%d bytes follow the last frame", len(decoded))
	}
	return minPSNR
}

func TestMP4_Container(t *testing.T) {
	options := newOptions(160, 90, 60)
	options.FPS = 29.97
	path := encode(t, options, shadeMovingWaves)
	probe := func(arguments string) string {
		return string(encodetest.RunTool(t, nil, "ffprobe", append(strings.Fields("-v warning "+arguments), path)...))
	}

	report := probe("-count_frames -show_streams -show_format")
	for _, expected := range []string{
		"codec_name=h264", "profile=Constrained Baseline", "pix_fmt=yuv420p", "width=160", "height=90",
		"nb_read_frames=60", "duration=2.002002", "avg_frame_rate=2997/100",
		"color_range=tv", "color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1",
	} {
		if !strings.Contains(report, "\n"+expected+"\n") {
			t.Errorf("expected %s in\n%s", expected, report)
		}
	}
	data := encodetest.Must(os.ReadFile(path))
	if bytes.Index(data, []byte("moov")) > bytes.Index(data, []byte("mdat")) {
		t.Error("the index follows the samples")
	}
	packet := probe("-read_intervals 1.3%+#1 -show_entries packet=pts,flags -of csv")
	if !strings.HasPrefix(packet, "packet,30000,K") {
		t.Errorf("seeking to 1.3 s gives %s, expected the key frame with index 30", packet)
	}
}

func TestMP4_PSNR(t *testing.T) {
	for name, test := range map[string]struct {
		width, height, frameCount, quality int
		minPSNR                            float64
	}{
		"default":      {width: 160, height: 90, frameCount: 31, quality: 80, minPSNR: 37},
		"odd size":     {width: 131, height: 77, frameCount: 3, quality: 80, minPSNR: 37},
		"smallest":     {width: 16, height: 16, frameCount: 1, quality: 80, minPSNR: 37},
		"widest":       {width: mp4.MaxSide, height: 16, frameCount: 2, quality: 80, minPSNR: 37},
		"low quality":  {width: 130, height: 76, frameCount: 3, quality: 1, minPSNR: 20},
		"high quality": {width: 130, height: 76, frameCount: 3, quality: 100, minPSNR: 46},
	} {
		options := newOptions(test.width, test.height, test.frameCount)
		options.Quality = test.quality
		if psnr := measureMinPSNR(t, options, shadeMovingWaves); psnr < test.minPSNR {
			t.Errorf("%s: %.1f dB, expected at least %v", name, psnr, test.minPSNR)
		}
	}
}

// Noise at the highest quality overflows the output buffer of OpenH264, here first in a predicted frame.
func TestMP4_Noise(t *testing.T) {
	options := newOptions(320, 240, 4)
	options.Quality = encoding.LosslessQuality
	options.FPS = 240
	psnr := measureMinPSNR(t, options, func(frameIndex, plane, x, y int) byte {
		if frameIndex < 2 {
			return 128
		}
		return 16 + 219*byte(rand.NewPCG(uint64(3*frameIndex+plane), uint64(x<<16|y)).Uint64()>>63)
	})
	if psnr < 24 {
		t.Errorf("%.1f dB, expected at least 24", psnr)
	}
}

func TestMP4_IndependentOfCoreCount(t *testing.T) {
	options := newOptions(200, 100, 50)
	encodetest.SetCoreCount(t, 1)
	expected := encodetest.Must(os.ReadFile(encode(t, options, shadeMovingWaves)))
	encodetest.SetCoreCount(t, 8)
	if !bytes.Equal(encodetest.Must(os.ReadFile(encode(t, options, shadeMovingWaves))), expected) {
		t.Error("the file differs between 1 and 8 cores")
	}
}

func TestCheckSize_Limits(t *testing.T) {
	if err := mp4.CheckSize(4096, 2304); err != nil {
		t.Error(err)
	}
	encodetest.ExpectError(t, mp4.CheckSize(4096, 2305), apperr.InvalidInput, "use webm")
	encodetest.ExpectError(t, mp4.CheckSize(15, 100), apperr.InvalidInput, "16 pixels")
}
