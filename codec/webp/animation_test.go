package webp_test

import (
	"image"
	"image/color"
	"image/draw"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/webp"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

// decodeAnimation extracts each frame with webpmux, and returns the canvas after each.
func decodeAnimation(t *testing.T, path string, size image.Point) []image.Image {
	frameRow := regexp.MustCompile(`(?m)^ *(\d+): +\d+ +\d+ +\w+ +(\d+) +(\d+) +\d+ +none +no `)
	canvas := pixel.NewImage(nil, size.X, size.Y)
	var frames []image.Image
	report := string(encodetest.RunTool(t, nil, "webpmux", "-info", path))
	for _, row := range frameRow.FindAllStringSubmatch(report, -1) {
		data := encodetest.Must(exec.Command("webpmux", "-get", "frame", row[1], path, "-o", "-").Output())
		stored := encodetest.Must(webp.Decode(nil, data)).NRGBA()
		offset := image.Pt(encodetest.Must(strconv.Atoi(row[2])), encodetest.Must(strconv.Atoi(row[3])))
		canvas.Pix = slices.Clone(canvas.Pix)
		draw.Draw(canvas.NRGBA(), stored.Rect.Add(offset), stored, image.Point{}, draw.Src)
		frames = append(frames, canvas.NRGBA())
	}
	return frames
}

func TestAnimation_MatchesSourceFrames(t *testing.T) {
	size := image.Pt(131, 77)
	for _, background := range []color.NRGBA{encodetest.LightGray, {}} {
		for quality, minPSNR := range map[int]float64{80: 32, encoding.LosslessQuality: 1000} {
			options := encoding.Options{Width: size.X, Height: size.Y, FrameCount: 9, FPS: 30, Quality: quality}
			options.Alpha = background.A == 0
			getFrame := encodetest.NewMovingSphere(size, options.FrameCount, background)
			path := encodetest.EncodeToFile(t, webp.NewAnimationEncoder(options), getFrame)

			frames := decodeAnimation(t, path, size)
			for index := range options.FrameCount {
				frame := frames[index]
				psnr := encodetest.ComputePSNR(frame, getFrame(index).NRGBA())
				if _, _, _, alpha := frame.At(0, 0).RGBA(); psnr < minPSNR || byte(alpha) != background.A {
					t.Errorf("%+v: frame %d has %.1f dB and the background alpha %d", options, index, psnr, byte(alpha))
				}
			}

			// The second frame covers only the sphere, and its duration makes up for the rounding of the first.
			expected := regexp.MustCompile(`(?s)Loop count +: 0.*Width: 131\s+Height: 77\s+Duration: 33` +
				`.*Width: \d\d\s+Height: \d\d\s+Duration: 34.*No error detected`)
			if report := encodetest.RunTool(t, nil, "webpinfo", "-diag", path); !expected.Match(report) {
				t.Errorf("%+v: webpinfo prints\n%s", options, report)
			}
		}
	}
}
