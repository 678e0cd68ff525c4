package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"glimpse/engine"
)

const (
	// baselineRenderer is the renderer that every image is compared with.
	baselineRenderer = "model-viewer"
	// pathTracer is the reference of the comparisons with ambient occlusion.
	pathTracer = "blender-cycles"
)

var (
	// otherRasterizers set the tolerance, by their own differences from baselineRenderer.
	otherRasterizers   = []string{"filament", "babylon", "gltf-sample-viewer"}
	referenceRenderers = slices.Concat([]string{baselineRenderer}, otherRasterizers, []string{pathTracer})
)

// minTolerance is the color difference that is accepted even if the other rasterizers agree more closely.
const minTolerance = 3

// comparison is the result of one scenario.
type comparison struct {
	scenarioName string
	rendered     *image.NRGBA
	references   map[string]*image.NRGBA // by renderer

	imageDifference // between Glimpse and baselineRenderer
	// maxOtherDifference is the largest color difference between otherRasterizers and baselineRenderer.
	maxOtherDifference float64
}

func (c comparison) isColorWithinTolerance() bool {
	return c.colorDifference <= max(minTolerance, c.maxOtherDifference)
}

func compareScenarios(ctx context.Context, renderer *engine.Engine, corpusDirectory string) ([]comparison, error) {
	scenarios, err := readScenarios(corpusDirectory)
	if err != nil {
		return nil, err
	}

	var comparisons []comparison
	for _, s := range scenarios {
		result, err := s.compare(ctx, renderer, corpusDirectory)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name, err)
		}
		comparisons = append(comparisons, result)
	}
	return comparisons, nil
}

func (s scenario) compare(ctx context.Context, renderer *engine.Engine, corpusDirectory string) (comparison, error) {
	rendered, err := s.render(ctx, renderer, corpusDirectory, look{toneMap: "aces"})
	if err != nil {
		return comparison{}, err
	}
	references, err := s.readReferences(corpusDirectory)
	if err != nil {
		return comparison{}, err
	}
	baseline, ok := references[baselineRenderer]
	if !ok {
		return comparison{}, fmt.Errorf("no reference image from %s", baselineRenderer)
	}

	result := comparison{
		scenarioName:    s.Name,
		rendered:        rendered,
		references:      references,
		imageDifference: compareImages(rendered, baseline),
	}
	for _, rasterizer := range otherRasterizers {
		if other, ok := references[rasterizer]; ok {
			result.maxOtherDifference = max(result.maxOtherDifference, compareImages(other, baseline).colorDifference)
		}
	}
	return result, nil
}

type imageDifference struct {
	// colorDifference is the mean absolute difference per channel, from 0 to 255, over the pixels that the model
	// covers in either image. Both images are composited over white.
	colorDifference float64
	// silhouetteOverlap is the intersection over union of the pixels that the model covers.
	silhouetteOverlap float64
}

func compareImages(a, b *image.NRGBA) imageDifference {
	const minCoveredAlpha = 128

	var differenceSum, intersectionCount, unionCount float64
	for offset := 0; offset < min(len(a.Pix), len(b.Pix)); offset += 4 {
		pixelA, pixelB := a.Pix[offset:][:4], b.Pix[offset:][:4]
		isCoveredA, isCoveredB := pixelA[3] >= minCoveredAlpha, pixelB[3] >= minCoveredAlpha
		if !isCoveredA && !isCoveredB {
			continue
		}

		unionCount++
		if isCoveredA && isCoveredB {
			intersectionCount++
		}
		for channel := range 3 {
			differenceSum += math.Abs(compositeOverWhite(pixelA, channel) - compositeOverWhite(pixelB, channel))
		}
	}
	return imageDifference{
		colorDifference:   differenceSum / (3 * unionCount),
		silhouetteOverlap: intersectionCount / unionCount,
	}
}

func compositeOverWhite(pixel []byte, channel int) float64 {
	alpha := float64(pixel[3]) / 255
	return alpha*float64(pixel[channel]) + (1-alpha)*255
}
