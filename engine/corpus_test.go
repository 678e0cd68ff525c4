package engine_test

import (
	"fmt"
	"os"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
)

func renderCorpusModel(t *testing.T, name string, body rendertest.Request) rendertest.Image {
	t.Helper()
	return rendertest.RenderImage(t, rendertest.Files{"scene": corpus.Path(t, "models/"+name)}, body)
}

func TestCorpus_EveryModelFillsTheImageWithinItsMargin(t *testing.T) {
	for _, model := range corpus.Models(t) {
		actual := renderCorpusModel(t, model.Name, thumbnail)
		bounds := actual.CoveredBounds()
		if max(bounds.Dx(), bounds.Dy()) < 60 || !bounds.In(actual.Bounds().Inset(3)) {
			t.Errorf("%s covers %v", model.Name, bounds)
		}
	}
}

func TestCorpus_CompressedModelsMatchUncompressed(t *testing.T) {
	for compressed, uncompressed := range corpus.UncompressedModels {
		actual, expected := renderCorpusModel(t, compressed, thumbnail), renderCorpusModel(t, uncompressed, thumbnail)
		if count := actual.Differing(expected, 6); count > 0 {
			t.Errorf("%s: %d pixels differ", compressed, count)
		}
	}
}

// computeSilhouetteIoU returns the intersection over union of the opaque pixels of actual and the pixels of reference
// that differ from its background.
func computeSilhouetteIoU(actual, reference rendertest.Image) float64 {
	var intersection, union float64
	for point, c := range actual.Pixels() {
		inActual := c.A >= 128
		inReference := rendertest.Distance(reference.Pixel(point.X, point.Y), reference.Pixel(0, 0)) > 2
		if inActual && inReference {
			intersection++
		}
		if inActual || inReference {
			union++
		}
	}
	return intersection / union
}

func TestCorpus_ModelCamerasMatchCommerceReferences(t *testing.T) {
	for index := range 3 {
		name := fmt.Sprint("camera", index)
		body := rendertest.Request{}.With("camera.name", name, "output.antialias", 1)
		actual := renderCorpusModel(t, "production/Mixer/Mixer.glb", body)
		reference := rendertest.Must(os.ReadFile(corpus.Path(t, "reference/commerce/Mixer-"+name+".png")))
		if overlap := computeSilhouetteIoU(actual, rendertest.Decode(t, reference)); overlap < 0.95 {
			t.Errorf("%s: the silhouettes overlap by %.3f", name, overlap)
		}
	}
}
