package main

import (
	"context"
	"fmt"
	"math"

	"glimpse/engine"
)

// printRanking prints how far Glimpse, with ambient occlusion, and the nearest other rasterizer are from pathTracer in
// each scenario of the Khronos suite.
func printRanking(ctx context.Context, renderer *engine.Engine, corpusDirectory string) error {
	scenarios, err := readScenarios(corpusDirectory)
	if err != nil {
		return err
	}

	fmt.Println("\n| Scenario | Glimpse from Cycles | Nearest other rasterizer |\n|---|---|---|")
	nearestCount, totalCount := 0, 0
	for _, s := range scenarios {
		references, err := s.readReferences(corpusDirectory)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		traced, ok := references[pathTracer]
		if !ok {
			continue
		}
		rendered, err := s.render(ctx, renderer, corpusDirectory, look{ambientOcclusion: 1, toneMap: "aces"})
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}

		difference, minOtherDifference := compareImages(rendered, traced).colorDifference, math.Inf(1)
		delete(references, pathTracer)
		for _, other := range references {
			minOtherDifference = min(minOtherDifference, compareImages(other, traced).colorDifference)
		}
		totalCount++
		if difference < minOtherDifference {
			nearestCount++
		}
		fmt.Printf("| %s | %.1f | %.1f |\n", s.Name, difference, minOtherDifference)
	}
	fmt.Printf("\nGlimpse is the rasterizer nearest to Cycles in %d of %d scenarios.\n", nearestCount, totalCount)
	return nil
}
