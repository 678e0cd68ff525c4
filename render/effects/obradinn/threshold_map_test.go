package obradinn_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func TestThresholdMap_BayerInScreenSpaceIsExact(t *testing.T) {
	for _, tone := range []float64{0, 0.25, 0.5, 1} {
		body := withUniformTone(frontView, tone).
			With(prefix+"dither_space", "screen", prefix+"dither_pattern", "bayer8")
		im := rendertest.PNG(t, newWallModel(), body)
		rendertest.ExpectNear(t, "the tone of one tile", measureFraction(im, image.Rect(8, 16, 16, 24), light), tone, 0)
		if measureMismatch(im, im, imageRect.Inset(8), image.Pt(8, 8)) > 0 {
			t.Errorf("tone %v: the tiles differ", tone)
		}

		horizontal := measureMismatch(im, im, imageRect.Inset(1), image.Pt(1, 0))
		vertical := measureMismatch(im, im, imageRect.Inset(1), image.Pt(0, 1))
		if tone == 0.5 && min(horizontal, vertical) < 1 {
			t.Error("a tone of 0.5 is not a checkerboard")
		}
	}
}

func TestThresholdMap_PreservesToneInEverySpace(t *testing.T) {
	oblique := baseRequest.WithCamera(vec3{2, 1, 3}, vec3{})
	for _, space := range []string{"world", "screen", "sphere", "fractal", "uv"} {
		for _, pattern := range []string{"blue_noise", "bayer2", "bayer4", "bayer8", "lines"} {
			for _, tone := range []float64{0.25, 0.5, 0.75} {
				body := withUniformTone(oblique, tone).
					With(prefix+"dither_space", space, prefix+"dither_pattern", pattern)
				actual := measureFraction(rendertest.PNG(t, newWallModel(), body), imageRect, light)
				rendertest.ExpectNear(t, "the tone of "+pattern+" in space "+space, actual, tone, 0.03)
			}
		}
	}
}

func TestThresholdMap_BayerObjectsAndSeed(t *testing.T) {
	half := newWhitePart(shape.Quad(1, 2))
	model := rendertest.NewModel(half.At(-0.5, 0, 0), half.At(0.5, 0, 0))
	body := withUniformTone(frontView, 0.3).With(prefix+"dither_space", "screen")
	mixedBody := body.With(prefix+"bayer_objects", []string{"part 0"})
	mixed := rendertest.PNG(t, model, mixedBody)

	bayer := rendertest.PNG(t, model, body.With(prefix+"dither_pattern", "bayer8"))
	if measureMismatch(mixed, bayer, image.Rect(0, 0, imageSide/2, imageSide), image.Point{}) > 0 {
		t.Error("the selected object does not have the Bayer pattern")
	}
	blueNoise := rendertest.PNG(t, model, body)
	if measureMismatch(mixed, blueNoise, image.Rect(imageSide/2, 0, imageSide, imageSide), image.Point{}) > 0 {
		t.Error("the other object does not have blue noise")
	}
	if count := mixed.Differing(rendertest.PNG(t, model, mixedBody.With("seed", 1)), 0); count < imageSide*imageSide/8 {
		t.Errorf("the seed changes only %d pixels", count)
	}
}

func encodePNG(t *testing.T, im image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, im); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestThresholdMap_UserImage(t *testing.T) {
	tile := encodePNG(t, &image.Gray{Pix: []byte{20, 120, 220}, Stride: 3, Rect: image.Rect(0, 0, 3, 1)})
	body := withUniformTone(frontView, 0.3).With(prefix+"dither_space", "screen", prefix+"dither_tile.file", "tile")
	im := rendertest.RenderImage(t, rendertest.Files{"scene": newWallModel(), "tile": tile}, body)
	for pixel, c := range im.Pixels() {
		if (c == light) != (pixel.X%3 == 0) {
			t.Fatalf("pixel %v is %v, expected light only in every third column", pixel, c)
		}
	}
}

func TestThresholdMap_ErrorsNameField(t *testing.T) {
	withTile := baseRequest.With(prefix+"dither_tile.file", "tile")
	for _, test := range []struct {
		body     rendertest.Request
		tile     []byte
		expected string
	}{
		{body: withTile, tile: encodePNG(t, image.NewGray(image.Rect(0, 0, 1025, 1))), expected: "1025 x 1"},
		{body: withTile, tile: []byte("not an image"), expected: "dither_tile"},
		{body: baseRequest.With(prefix+"bayer_objects", []string{"anchor"}), expected: "bayer_objects"},
	} {
		_, err := rendertest.RenderOrError(t, rendertest.Files{"scene": newWallModel(), "tile": test.tile}, test.body)
		if err == nil || !strings.Contains(err.Error(), test.expected) || strings.Count(err.Error(), "obra_dinn") != 1 {
			t.Errorf("the error is %v, expected %q and one field path", err, test.expected)
		}
	}
}
