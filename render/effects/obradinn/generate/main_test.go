package main

import (
	"bytes"
	"os"
	"sync"
	"testing"
)

var getBlueNoise = sync.OnceValue(generateBlueNoise)

func TestBlueNoise_MatchesCommittedFile(t *testing.T) {
	committed, err := os.ReadFile("../blue_noise.bin")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(committed, getBlueNoise()) {
		t.Error("blue_noise.bin is stale: run go generate ./render/effects/obradinn")
	}
}

func TestBlueNoise_HasUniformHistogram(t *testing.T) {
	for level := range 256 {
		if count := bytes.Count(getBlueNoise(), []byte{byte(level)}); count != cellCount/256 {
			t.Errorf("level %d has %d cells, expected %d", level, count, cellCount/256)
		}
	}
}

// In white noise, a third of these dots would have a neighbor. The check wraps around the map's edges.
func TestBlueNoise_SparseDotsAreNotAdjacent(t *testing.T) {
	const sparseLevel = 256 / 10
	thresholds := getBlueNoise()
	for cell, level := range thresholds {
		right, below := cell/side*side+(cell+1)%side, (cell+side)%cellCount
		if level < sparseLevel && (thresholds[right] < sparseLevel || thresholds[below] < sparseLevel) {
			t.Errorf("the dot at %d,%d is adjacent to another", cell%side, cell/side)
		}
	}
}
