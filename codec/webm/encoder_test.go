package webm_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/webm"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

func TestWebM_Container(t *testing.T) {
	options := newOptions(160, 90, 60)
	options.Alpha = true
	path := newMovingDisc(options).encode(t)

	report := strings.ToLower(runFFprobe(t, path, "-count_frames -show_streams -show_format"))
	for _, expected := range []string{
		"codec_name=vp9", "width=160", "height=90", "nb_read_frames=60", "duration=2.000000", "r_frame_rate=30/1",
		"color_range=tv", "color_space=bt709", "color_primaries=bt709", "tag:alpha_mode=1",
	} {
		if !strings.Contains(report, "\n"+expected+"\n") {
			t.Errorf("expected %s in\n%s", expected, report)
		}
	}

	const cuesID = "\x1c\x53\xbb\x6b"
	if bytes.Count(encodetest.Must(os.ReadFile(path)), []byte(cuesID)) != 2 {
		t.Error("expected a Cues element and a SeekHead entry for it")
	}
	packet := runFFprobe(t, path, "-read_intervals 1.3%+#1 -show_entries packet=pts_time,flags -of csv")
	if !strings.HasPrefix(packet, "packet,1.200000,K") {
		t.Errorf("seeking to 1.3 s gives %s, expected the key frame at 1.2 s", packet)
	}
}

func TestWebM_Timestamps(t *testing.T) {
	for _, fps := range []float64{1, 29.97, 240} {
		options := newOptions(16, 16, 300)
		options.FPS = fps
		path := newMovingDisc(options).encode(t)
		timestamps := strings.Fields(runFFprobe(t, path, "-show_entries packet=pts -of csv=p=0"))
		for i := range options.FrameCount {
			if expected := fmt.Sprint(math.Round(1000 * float64(i) / fps)); timestamps[i] != expected {
				t.Fatalf("%v fps: frame %d is at %s ms, expected %s", fps, i, timestamps[i], expected)
			}
		}
	}
}

func TestWebM_PSNR(t *testing.T) {
	for name, test := range map[string]struct {
		width, height, frameCount, quality int
		alpha                              bool
		minPSNR                            float64
	}{
		"default":      {width: 320, height: 180, frameCount: 40, quality: 80, minPSNR: 38},
		"odd size":     {width: 131, height: 77, frameCount: 14, quality: 80, alpha: true, minPSNR: 38},
		"one pixel":    {width: 1, height: 1, frameCount: 1, quality: 80, alpha: true, minPSNR: 38},
		"wide":         {width: 8192, height: 3, frameCount: 3, quality: 80, minPSNR: 38},
		"tall":         {width: 2, height: 900, frameCount: 3, quality: 80, minPSNR: 38},
		"low quality":  {width: 131, height: 77, frameCount: 14, quality: 1, minPSNR: 20},
		"high quality": {width: 131, height: 77, frameCount: 14, quality: 99, minPSNR: 48},
		"lossless":     {width: 131, height: 77, frameCount: 30, quality: 100, minPSNR: math.Inf(1)},
	} {
		options := newOptions(test.width, test.height, test.frameCount)
		options.Quality = test.quality
		options.Alpha = test.alpha
		for plane, psnr := range newMovingDisc(options).measureMinPSNR(t) {
			expected := test.minPSNR
			if plane == alphaPlane {
				expected = math.Inf(1)
			}
			if psnr < expected {
				t.Errorf("%s: plane %d has %.1f dB, expected at least %v", name, plane, psnr, expected)
			}
		}
	}
}

func TestWebM_PreservesDither(t *testing.T) {
	for _, contrast := range []byte{200, 60} {
		for _, dotSize := range []int{1, 2} {
			options := newOptions(200, 120, 14)
			options.Palette = []color.NRGBA{{A: 255}, {R: contrast, G: contrast, B: contrast, A: 255}}
			lumas := [2]byte{16, byte(16 + int(contrast)*219/255)}
			dither := video{options: options, shade: func(frameIndex, x, y int) [4]byte {
				random := rand.NewPCG(uint64(frameIndex), uint64(x/dotSize<<16|y/dotSize))
				return [4]byte{lumas[random.Uint64()>>63], 128, 128}
			}}
			if fraction := dither.measureFlippedFraction(t, lumas[0]/2+lumas[1]/2); fraction > 0.001 {
				t.Errorf("contrast %d, dot size %d: %.2f%% of the pixels flipped", contrast, dotSize, 100*fraction)
			}
		}
	}
}

// Noise in a thin frame is the worst case for the output buffer of libvpx.
func TestWebM_LosslessNoiseInThinFrames(t *testing.T) {
	for _, size := range [][2]int{{8192, 1}, {2, 8192}, {3000, 3}, {7, 500}, {8, 8}, {9, 700}} {
		options := newOptions(size[0], size[1], 3)
		options.Quality = encoding.LosslessQuality
		noise := video{options: options, shade: func(frameIndex, x, y int) (samples [4]byte) {
			random := rand.NewPCG(uint64(frameIndex), uint64(x<<16|y))
			for i := range samples {
				samples[i] = byte(random.Uint64()>>63) * 255
			}
			return samples
		}}
		if psnr := slices.Min(noise.measureMinPSNR(t)); !math.IsInf(psnr, 1) {
			t.Errorf("%v: PSNR is %.1f dB, expected lossless", size, psnr)
		}
	}
}

// This is the smallest frame and the finest quantizer at which libvpx uses a second thread, which has its own buffer.
func TestWebM_NoiseOnTwoThreads(t *testing.T) {
	options := newOptions(512, 256, 2)
	options.Quality = 81
	noise := video{options: options, shade: func(frameIndex, x, y int) (samples [4]byte) {
		binary.LittleEndian.PutUint32(samples[:], uint32(rand.NewPCG(uint64(frameIndex), uint64(x<<16|y)).Uint64()))
		return samples
	}}
	if psnr := slices.Min(noise.measureMinPSNR(t)); psnr < 33 {
		t.Errorf("PSNR is %.1f dB, expected at least 33", psnr)
	}
}

func TestWebM_IndependentOfCoreCount(t *testing.T) {
	options := newOptions(512, 256, 50) // large enough for two threads in each encoder
	options.Alpha = true
	disc := newMovingDisc(options)

	encodetest.SetCoreCount(t, 1)
	expected := encodetest.Must(os.ReadFile(disc.encode(t)))
	encodetest.SetCoreCount(t, 8)
	for range 2 {
		if !bytes.Equal(encodetest.Must(os.ReadFile(disc.encode(t))), expected) {
			t.Fatal("the file differs between 1 and 8 cores")
		}
	}
}

func TestWebM_RunsWithOneFrameBuffer(t *testing.T) {
	disc := newMovingDisc(newOptions(32, 32, 100))
	semaphore := make(chan struct{}, 1)
	requestCounts := make([]int, disc.options.FrameCount)
	source := func(_ context.Context, index int) (pixel.Frame, func(), error) {
		semaphore <- struct{}{}
		requestCounts[index]++
		return disc.renderFrame(index), func() { <-semaphore }, nil
	}

	if err := webm.NewEncoder(disc.options).Encode(t.Context(), createFile(t), source); err != nil {
		t.Fatal(err)
	}
	for index, count := range requestCounts {
		if count != 1 {
			t.Errorf("frame %d was requested %d times", index, count)
		}
	}
}

func TestWebM_StopsAndReleasesFramesOnError(t *testing.T) {
	const failingRequest = 50
	errSource := errors.New("source failed")
	disc := newMovingDisc(newOptions(32, 32, 3600))

	for _, expected := range []error{errSource, context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		var requestCount, unreleasedCount atomic.Int64
		source := func(_ context.Context, index int) (pixel.Frame, func(), error) {
			if requestCount.Add(1) >= failingRequest {
				if errors.Is(expected, errSource) {
					return nil, nil, errSource
				}
				cancel()
			}
			unreleasedCount.Add(1)
			return disc.renderFrame(index), func() { unreleasedCount.Add(-1) }, nil
		}

		err := webm.NewEncoder(disc.options).Encode(ctx, createFile(t), source)
		cancel()
		maxRequests := int64(failingRequest + runtime.GOMAXPROCS(0))
		if !errors.Is(err, expected) || unreleasedCount.Load() != 0 || requestCount.Load() > maxRequests {
			t.Errorf("error is %v after %d requests, with %d frames unreleased; expected %v",
				err, requestCount.Load(), unreleasedCount.Load(), expected)
		}
	}
}

func TestWebM_RequiresSeeker(t *testing.T) {
	err := webm.NewEncoder(newOptions(16, 16, 1)).Encode(t.Context(), io.Discard, nil)
	if err == nil || !strings.Contains(err.Error(), "io.Seeker") {
		t.Errorf("error is %v, expected one that names io.Seeker", err)
	}
}

func BenchmarkWebM(b *testing.B) {
	disc := newMovingDisc(newOptions(1280, 720, 120))
	frames := make([]pixel.PlanarImage, disc.options.FrameCount)
	for i := range frames {
		frames[i] = disc.renderFrame(i)
	}
	for b.Loop() {
		encodeFrames(b, disc.options, func(index int) pixel.PlanarImage { return frames[index] })
	}
}
