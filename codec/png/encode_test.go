package png_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	stdpng "image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"glimpse/codec/png"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

var pixelFormats = []pixel.Format{pixel.RGB8, pixel.RGBA8, pixel.Gray16, pixel.Indexed1, pixel.Indexed2}

// newCanvas returns an image that format can store, and a function that maps any number to one of its colors.
func newCanvas(format pixel.Format, bounds image.Rectangle) (draw.Image, func(uint32) color.Color) {
	switch format {
	case pixel.Gray16:
		return image.NewGray16(bounds), func(n uint32) color.Color { return color.Gray16{Y: uint16(n)} }
	case pixel.Indexed1, pixel.Indexed2:
		palette := color.Palette{color.NRGBA{R: 9, G: 8, B: 7, A: 255}, color.NRGBA{R: 250, G: 240, B: 230, A: 255}}
		if format == pixel.Indexed2 {
			palette = append(palette, color.NRGBA{})
		}
		return image.NewPaletted(bounds, palette), func(n uint32) color.Color { return palette[n%uint32(len(palette))] }
	default:
		minAlpha := byte(255)
		if format.HasAlpha() {
			minAlpha = 1
		}
		return image.NewNRGBA(bounds), func(n uint32) color.Color {
			return color.NRGBA{R: byte(n), G: byte(n >> 8), B: byte(n >> 16), A: byte(n>>24) | minAlpha}
		}
	}
}

// newRandomImage draws a few flat, noisy and graded rectangles on a flat background.
func newRandomImage(random *rand.Rand, format pixel.Format, width, height int) image.Image {
	img, toColor := newCanvas(format, image.Rect(0, 0, width, height))
	fill := func(area image.Rectangle, pattern int) {
		flat := random.Uint32()
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				noise := random.Uint32()
				gradient := flat + uint32(x*y)*0x01010101
				grain := flat + uint32(random.ExpFloat64())
				img.Set(x, y, toColor([]uint32{flat, noise, gradient, grain}[pattern]))
			}
		}
	}
	randomCoordinate := func(size int) int { return random.IntN(size+8) - 4 }

	fill(img.Bounds(), 0)
	for range random.IntN(5) {
		left, top := randomCoordinate(width), randomCoordinate(height)
		right, bottom := randomCoordinate(width), randomCoordinate(height)
		fill(image.Rect(left, top, right, bottom), random.IntN(4))
	}
	return img
}

func encode(tb testing.TB, filtered pixel.FilteredImage) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, filtered); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func decodeWithReference(file []byte) image.Image {
	return encodetest.Must(stdpng.Decode(bytes.NewReader(file)))
}

func TestEncode_RoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		format := pixelFormats[i%len(pixelFormats)]
		width := 1 + random.IntN(1<<random.IntN(11))
		height := 1 + random.IntN(1<<random.IntN(7))
		img := newRandomImage(random, format, width, height)
		encodetest.ExpectSamePixels(t, decodeWithReference(encode(t, encodetest.FilterImage(img, format))), img)
	}
}

func TestEncode_RunsOfEveryLength(t *testing.T) {
	const maxRunBytes = 1100
	img := image.NewPaletted(image.Rect(0, 0, 8*maxRunBytes, maxRunBytes), color.Palette{color.Black, color.White})
	for y := range maxRunBytes {
		copy(img.Pix[y*img.Stride:], bytes.Repeat([]byte{1}, 8*y))
	}
	decoded := decodeWithReference(encode(t, encodetest.FilterImage(img, pixel.Indexed1)))
	if !bytes.Equal(decoded.(*image.Paletted).Pix, img.Pix) {
		t.Error("the pixels differ")
	}
}

func TestEncode_MultipleStrips(t *testing.T) {
	for _, format := range pixelFormats {
		img := newRandomImage(rand.New(rand.NewPCG(3, 5)), format, 1201, 700)
		filtered := encodetest.FilterImage(img, format)
		encodetest.SetCoreCount(t, 1)
		file := encode(t, filtered)
		encodetest.ExpectSamePixels(t, decodeWithReference(file), img)

		report := string(encodetest.RunTool(t, nil, "pngcheck", "-v", encodetest.WriteTempFile(t, "a.png", file)))
		if !strings.Contains(report, "sRGB") {
			t.Errorf("%v: expected an sRGB chunk:\n%s", format, report)
		}
		if format == pixel.RGB8 && strings.Count(report, "IDAT") < 5 {
			t.Errorf("expected at least 5 IDAT chunks:\n%s", report)
		}

		encodetest.SetCoreCount(t, 7)
		if !bytes.Equal(encode(t, filtered), file) {
			t.Errorf("%v: the file depends on the core count", format)
		}
	}
}

func TestEncode_RejectsInconsistentImage(t *testing.T) {
	bounds := image.Rect(0, 0, 2, 2)
	for name, filtered := range map[string]pixel.FilteredImage{
		"zero size":            {},
		"Active out of bounds": {Width: 1, Height: 2, Active: bounds, Stride: 8, Pix: make([]byte, 16)},
		"short Pix":            {Width: 2, Height: 2, Active: bounds, Stride: 8, Pix: make([]byte, 15)},
		"no Background":        {Width: 2, Height: 2},
		"unsupported format":   {Format: pixel.Gray32F, Width: 2, Height: 2, Background: make([]byte, 4)},
	} {
		if err := png.Encode(io.Discard, filtered); err == nil {
			t.Errorf("%s: expected an error", name)
		}
	}
}

func TestEncode_SizeComparableToStandardLibrary(t *testing.T) {
	img := encodetest.NewSphereImage(640, 360, 0.4, encodetest.LightGray)
	var reference bytes.Buffer
	if err := (&stdpng.Encoder{CompressionLevel: stdpng.BestSpeed}).Encode(&reference, img); err != nil {
		t.Fatal(err)
	}
	if size := len(encode(t, encodetest.FilterImage(img, pixel.RGB8))); size > reference.Len()*11/10 {
		t.Errorf("the file has %d bytes; image/png needs %d", size, reference.Len())
	}
}
