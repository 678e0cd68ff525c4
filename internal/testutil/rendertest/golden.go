package rendertest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// goldenBlockSide is the side of the blocks that a golden image averages. Averaging removes the phase of a dither
// pattern and single edge samples, which differ between drivers.
const goldenBlockSide = 4

// ExpectGolden compares the block averages of im with testdata/NAME.png, channel by channel. It fails if more than
// maxFraction of the blocks differ by more than tolerance. It never replaces the golden image: on failure it writes
// the actual one to a temporary file, to be inspected and then copied over.
func (im Image) ExpectGolden(tb testing.TB, name string, tolerance int, maxFraction float64) {
	tb.Helper()
	actual, path := im.averageBlocks(), filepath.Join("testdata", name+".png")
	fraction := 1.0
	if data, err := os.ReadFile(path); err == nil {
		if expected := Decode(tb, data); expected.Bounds() == actual.Bounds() {
			blockCount := actual.Bounds().Dx() * actual.Bounds().Dy()
			fraction = float64(actual.Differing(expected, tolerance)) / float64(blockCount)
		}
	}
	if fraction <= maxFraction {
		return
	}

	var file bytes.Buffer
	if err := png.Encode(&file, actual.Image); err != nil {
		tb.Fatal(err)
	}
	actualPath := filepath.Join(os.TempDir(), "glimpse-actual-"+filepath.Base(path))
	if err := os.WriteFile(actualPath, file.Bytes(), 0o600); err != nil {
		tb.Fatal(err)
	}
	tb.Errorf("%.1f%% of the blocks differ from %s by more than %d; the actual image is %s",
		100*fraction, path, tolerance, actualPath)
}

func (im Image) averageBlocks() Image {
	result := image.NewNRGBA(image.Rectangle{Max: im.Bounds().Size().Div(goldenBlockSide)})
	sums := make([]int, len(result.Pix))
	for point, c := range im.Pixels() {
		block := point.Div(goldenBlockSide)
		if !block.In(result.Rect) {
			continue
		}
		for channel, value := range []uint8{c.R, c.G, c.B, c.A} {
			sums[result.PixOffset(block.X, block.Y)+channel] += int(value)
		}
	}
	for index, sum := range sums {
		result.Pix[index] = uint8(sum / (goldenBlockSide * goldenBlockSide))
	}
	return Image{Image: result}
}
