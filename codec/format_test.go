package codec_test

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"glimpse/codec"
	"glimpse/codec/encoding"
	"glimpse/internal/apperr"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

var baseOptions = encoding.Options{Width: 16, Height: 16, Quality: 80, FrameCount: 1, FPS: 30}

// newBlankFrame returns a frame of zeros with the size of baseOptions.
func newBlankFrame(layout pixel.Layout) pixel.Frame {
	width, height := baseOptions.Width, baseOptions.Height
	switch layout.Packing {
	case pixel.Interleaved:
		pix := make([]byte, layout.Format.RowBytes(width)*height)
		return pixel.Image{Format: layout.Format, Width: width, Height: height, Pix: pix}
	case pixel.Planar:
		plane := make([]byte, width*height)
		return pixel.PlanarImage{
			Format:  layout.Format,
			Width:   width,
			Height:  height,
			Planes:  [4][]byte{plane, plane, plane, plane},
			Strides: [4]int{width, width, width, width},
		}
	default:
		return encodetest.FilterImage(pixel.NewImage(nil, width, height).NRGBA(), layout.Format)
	}
}

// encodeToFile runs encoder on one frame, and returns the file and how often the frame was released.
func encodeToFile(t *testing.T, encoder encoding.Encoder, frame pixel.Frame) (data []byte, releases int, err error) {
	file := encodetest.Must(os.Create(filepath.Join(t.TempDir(), "output")))
	defer file.Close()
	err = encoder.Encode(t.Context(), file, func(context.Context, int) (pixel.Frame, func(), error) {
		return frame, func() { releases++ }, nil
	})
	data, readErr := os.ReadFile(file.Name())
	return data, releases, errors.Join(err, readErr)
}

func TestFormats_EncodeTheirMediaType(t *testing.T) {
	for _, format := range codec.Formats {
		encoder := encodetest.Must(format.NewEncoder(baseOptions))
		data, releaseCount, err := encodeToFile(t, encoder, newBlankFrame(encoder.Layout()))
		expectedCount := 1
		if format.Name == "gif" {
			expectedCount = 2 // one frame is for the palette
		}
		actual := http.DetectContentType(data)
		if bytes.HasPrefix(data, []byte("v/1\x01")) { // net/http does not know OpenEXR
			actual = "image/x-exr"
		}
		if err != nil || actual != format.MediaType || releaseCount != expectedCount {
			t.Errorf("%s: media type %s, %d releases, error %v", format.Name, actual, releaseCount, err)
		}
	}
}

func TestFormats_RejectFrameOfWrongType(t *testing.T) {
	for _, format := range codec.Formats {
		encoder := encodetest.Must(format.NewEncoder(baseOptions))
		var frame pixel.Frame = pixel.Image{}
		if encoder.Layout().Packing == pixel.Interleaved {
			frame = pixel.PlanarImage{}
		}
		if _, releaseCount, err := encodeToFile(t, encoder, frame); err == nil || releaseCount != 1 {
			t.Errorf("%s: %d releases, error %v", format.Name, releaseCount, err)
		}
	}
}

func TestFormats_RequestTheirPixelFormats(t *testing.T) {
	variants := []encoding.Options{
		{},
		{Alpha: true},
		{PixelFormat: pixel.Gray16},
		{PixelFormat: pixel.Gray32F},
		{Quality: encoding.LosslessQuality},
		{Quality: encoding.LosslessQuality, Alpha: true},
		{Palette: make([]color.NRGBA, 2)},
		{Palette: make([]color.NRGBA, 3), Alpha: true},
	}
	for _, format := range codec.Formats {
		var requested []pixel.Format
		for _, options := range variants {
			options.Width, options.Height = baseOptions.Width, baseOptions.Height
			requested = append(requested, encodetest.Must(format.NewEncoder(options)).Layout().Format)
		}
		slices.Sort(requested)
		requested = slices.Compact(requested)
		if expected := slices.Sorted(slices.Values(format.PixelFormats)); !slices.Equal(requested, expected) {
			t.Errorf("%s requests %v, expected %v", format.Name, requested, expected)
		}
	}
}

func TestFormat_MaxSide(t *testing.T) {
	for name, maxSide := range map[string]int{"jpeg": 65500, "webp": 16383, "webm": 16384, "gif": 65535} {
		format, _ := codec.LookupFormat(name)
		if _, err := format.NewEncoder(encoding.Options{Width: maxSide, Height: maxSide}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for _, options := range []encoding.Options{{Width: maxSide + 1, Height: 1}, {Width: 1, Height: maxSide + 1}} {
			_, err := format.NewEncoder(options)
			encodetest.ExpectError(t, err, apperr.InvalidInput, name+" holds at most")
		}
	}
}

func TestLookupFormat_UnknownName(t *testing.T) {
	if format, ok := codec.LookupFormat("bmp"); ok {
		t.Errorf("found %+v", format)
	}
}

func TestSelectFormat_DurationSelectsAnimation(t *testing.T) {
	for name, expected := range map[string][2]bool{"webp": {false, true}, "png": {false, false}, "gif": {true, true}} {
		actual := [2]bool{codec.SelectFormat(name, false).Animated, codec.SelectFormat(name, true).Animated}
		if actual != expected {
			t.Errorf("%s: Animated is %v without and with a duration, expected %v", name, actual, expected)
		}
	}
}
