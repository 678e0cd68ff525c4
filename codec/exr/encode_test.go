package exr

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

const testWidth, testHeight = 7, 35 // the last block is partial

// roundTrip encodes values, and returns the planes that ffmpeg decodes as decodedFormat.
func roundTrip(t *testing.T, options encoding.Options, values []float32, decodedFormat string) []float32 {
	t.Helper()
	encoder := NewEncoder(options)
	pix := encodetest.Must(binary.Append(nil, binary.NativeEndian, values))
	frame := pixel.Image{Format: encoder.Layout().Format, Width: testWidth, Height: testHeight, Pix: pix}
	var file bytes.Buffer
	source := func(context.Context, int) (pixel.Frame, func(), error) { return frame, func() {}, nil }
	if err := encoder.Encode(t.Context(), &file, source); err != nil {
		t.Fatal(err)
	}

	path := encodetest.WriteTempFile(t, "image.exr", file.Bytes())
	raw := encodetest.RunTool(t, nil, "ffmpeg",
		"-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", decodedFormat, "-")
	decoded := make([]float32, len(values))
	encodetest.Must(binary.Decode(raw, binary.LittleEndian, decoded))
	return decoded
}

func TestEncode_DataIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := make([]float32, testWidth*testHeight)
	for index := range testWidth * rowsPerBlock { // this block does not shrink, and the others do
		values[index] = math.Float32frombits(random.Uint32() &^ (1 << 30))
	}
	values[len(values)-1] = float32(math.Inf(1))

	decoded := roundTrip(t, encoding.Options{PixelFormat: pixel.Gray32F, IsData: true}, values, "grayf32le")
	for index, expected := range values {
		if decoded[index] != expected {
			t.Fatalf("value %d is %g, expected %g", index, decoded[index], expected)
		}
	}
}

func TestEncode_ColorIsPremultipliedHalf(t *testing.T) {
	const pixelCount = testWidth * testHeight
	var values []float32
	for index := range pixelCount {
		values = append(values, float32(index), 0.25, -3, 0.5)
	}
	decoded := roundTrip(t, encoding.Options{}, values, "gbrapf32le")
	for index := range pixelCount {
		for plane, expected := range []float32{0.125, -1.5, float32(index) / 2, 0.5} {
			if actual := decoded[plane*pixelCount+index]; actual != expected {
				t.Fatalf("pixel %d of plane %d is %g, expected %g", index, plane, actual, expected)
			}
		}
	}
}

func TestConvertToHalf_RoundsAndSaturates(t *testing.T) {
	for value, expected := range map[float32]uint16{
		0: 0, 1: 0x3c00, -2: 0xc000, 1.0007: 0x3c01, 0x1p-24: 1, 0x1p-14: 0x400, 65504: 0x7bff, 1e9: 0x7bff,
	} {
		if actual := convertToHalf(value); actual != expected {
			t.Errorf("convertToHalf(%g) = %#x, expected %#x", value, actual, expected)
		}
	}
}
