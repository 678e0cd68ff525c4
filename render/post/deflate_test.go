package post

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	stdpng "image/png"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"glimpse/codec/deflate"
	"glimpse/codec/png"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/post/gpudeflate"
)

var backgrounds = map[pixel.Format]color.NRGBA{pixel.RGB8: {R: 230, G: 210, B: 190, A: 255}, pixel.RGBA8: {}}

// deflateTester compresses images of one format on the device, even a software one.
type deflateTester struct {
	t      *testing.T
	device *gpu.Context
	format pixel.Format
	random *rand.Rand
}

func runForEachFormat(t *testing.T, test func(deflateTester)) {
	t.Helper()
	runtime.LockOSThread()
	best, err := gpu.BestDevice()
	if err != nil {
		t.Fatal(err)
	}
	device, err := gpu.Open(best, true)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	for format := range backgrounds {
		tester := deflateTester{t: t, device: device, format: format, random: rand.New(rand.NewPCG(1, uint64(format)))}
		if err := device.RunChecked(func() { test(tester) }); err != nil {
			t.Fatal(err)
		}
	}
}

// newImage returns a background-colored image in which colorAt sets each pixel of rect except the origin.
func (d deflateTester) newImage(
	size image.Point,
	rect image.Rectangle,
	colorAt func(x, y int) color.NRGBA,
) *image.NRGBA {
	result := image.NewNRGBA(image.Rectangle{Max: size})
	rect = rect.Intersect(result.Rect)
	draw.Draw(result, result.Rect, image.NewUniform(backgrounds[d.format]), image.Point{}, draw.Src)
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			c := colorAt(x, y)
			if !d.format.HasAlpha() {
				c.A = 255
			}
			if x+y > 0 {
				result.SetNRGBA(x, y, c)
			}
		}
	}
	return result
}

func (d deflateTester) getNoise(_, _ int) color.NRGBA {
	bits := d.random.Uint32()
	return color.NRGBA{R: byte(bits), G: byte(bits >> 8), B: byte(bits >> 16), A: byte(bits >> 24)}
}

func (d deflateTester) encodePNG(source pixel.Frame) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, source); err != nil {
		d.t.Fatal(err)
	}
	return file.Bytes()
}

// expectRoundTrip compresses source on the device, checks it with the standard decoder, and returns the file's size.
func (d deflateTester) expectRoundTrip(source *image.NRGBA) int {
	arena := d.device.NewArena()
	defer arena.Release()
	activeRect := encodetest.FilterImage(source, d.format).Active
	if activeRect.Empty() {
		activeRect = image.Rect(0, 0, 1, 1)
	}
	active := image.NewNRGBA(activeRect)
	draw.Draw(active, activeRect, source, activeRect.Min, draw.Src)
	settings := &frame.Settings{Size: source.Rect.Size(), Background: frame.Background{Color: backgrounds[d.format]}}
	deviceImage := Image{
		Description: Describe(settings, frame.Output{AOV: frame.Final}, nil),
		texels:      &gpu.Image{Buffer: arena.BufferOf(active.Pix), Format: gpu.R32UI},
		activeRect:  activeRect,
	}
	compressed := gpudeflate.Compress(
		d.device,
		arena,
		deviceImage.newFilteredHeader(d.format),
		deviceImage.bindSource(),
	)
	d.device.Finish()
	file := d.encodePNG(compressed)
	if expected := bytes.Equal(source.Pix[4:], source.Pix[:len(source.Pix)-4]); compressed.IsUniform() != expected {
		d.t.Fatalf("%v, %v of %v: IsUniform() is not %v", d.format, activeRect, source.Rect, expected)
	}

	decoded, err := stdpng.Decode(bytes.NewReader(file))
	if err != nil {
		d.t.Fatalf("%v, %v of %v: %v", d.format, activeRect, source.Rect, err)
	}
	actual, ok := decoded.(*image.NRGBA)
	if !ok {
		actual = (*image.NRGBA)(decoded.(*image.RGBA))
	}
	if !bytes.Equal(actual.Pix, source.Pix) {
		d.t.Fatalf("%v, %v of %v: the pixels changed", d.format, activeRect, source.Rect)
	}
	return len(file)
}

func (d deflateTester) expectSizeNearHost(source *image.NRGBA) {
	deviceSize, hostSize := d.expectRoundTrip(source), len(d.encodePNG(encodetest.FilterImage(source, d.format)))
	if deviceSize > hostSize*11/10 {
		d.t.Errorf("%v: %d bytes, expected within 10%% of the host's %d", d.format, deviceSize, hostSize)
	}
}

func TestGPUDeflate_RoundTripsRandomImages(t *testing.T) {
	runForEachFormat(t, func(d deflateTester) {
		for range 200 {
			size := image.Pt(1+d.random.IntN(1<<d.random.IntN(13)), 1+d.random.IntN(1<<d.random.IntN(7)))
			getCoordinate := func(side int) int { return d.random.IntN(side+8) - 4 }
			rect := image.Rect(
				getCoordinate(size.X),
				getCoordinate(size.Y),
				getCoordinate(size.X),
				getCoordinate(size.Y),
			)
			flatColor, noiseInterval := d.getNoise(0, 0), 1<<d.random.IntN(10)
			d.expectRoundTrip(d.newImage(size, rect, func(x, y int) color.NRGBA {
				if d.random.IntN(noiseInterval) == 0 {
					return d.getNoise(x, y)
				}
				return flatColor
			}))
		}
	})
}

func TestGPUDeflate_RoundTripsWorstCases(t *testing.T) {
	runForEachFormat(t, func(d deflateTester) {
		// Noise that is only in unsampled rows gets the longest codes.
		d.expectRoundTrip(d.newImage(image.Pt(4100, 3), image.Rect(0, 2, 4100, 3), d.getNoise))
		d.expectRoundTrip(d.newImage(image.Pt(1200, 7), image.Rect(0, 0, 1200, 7), func(x, y int) color.NRGBA {
			if y == 2 || y == 3 {
				return color.NRGBA{}
			}
			return d.getNoise(x, y)
		}))
		// Several chunks.
		d.expectRoundTrip(d.newImage(image.Pt(700, 600), image.Rect(9, 9, 690, 590), d.getNoise))
		// The longest runs, beside one column at each edge.
		for _, x := range []int{0, deflate.MaxImageWidth - 1} {
			d.expectRoundTrip(d.newImage(image.Pt(deflate.MaxImageWidth, 40), image.Rect(x, 1, x+1, 39), d.getNoise))
		}
	})
}

func TestGPUDeflate_SizeOfShadedImages(t *testing.T) {
	runForEachFormat(t, func(d deflateTester) {
		for _, noiseLevel := range []float64{0, 1, 4, 20} {
			d.expectSizeNearHost(
				d.newImage(image.Pt(640, 480), image.Rect(100, 60, 530, 400), func(x, y int) color.NRGBA {
					level := 120 + 60*math.Sin(
						float64(x)/23,
					)*math.Sin(
						float64(y)/31,
					) + noiseLevel*d.random.NormFloat64()
					return color.NRGBA{R: byte(level), G: byte(0.7 * level), B: byte(0.4 * level), A: 255}
				}),
			)
		}
	})
}

func TestGPUDeflate_SizeOfFlatImages(t *testing.T) {
	palette := []color.NRGBA{
		{R: 200, G: 30, B: 90, A: 255},
		{R: 20, G: 140, B: 250, A: 255},
		{R: 90, G: 220, B: 10, A: 255},
	}
	runForEachFormat(t, func(d deflateTester) {
		d.expectSizeNearHost(d.newImage(image.Pt(640, 480), image.Rect(20, 20, 620, 460), func(x, y int) color.NRGBA {
			return palette[((3*x+y)/97+(2*y-x+640)/61)%len(palette)]
		}))
	})
}
