package parallel_test

import (
	"slices"
	"testing"

	"glimpse/internal/parallel"
)

func TestFor_VisitsEachIndexOnce(t *testing.T) {
	for _, count := range []int{0, 1, 7, 8, 1000} {
		visitCounts := make([]int, count)
		parallel.For(count, 7, func(start, end int) {
			for i := start; i < end; i++ {
				visitCounts[i]++
			}
		})
		if !slices.Equal(visitCounts, slices.Repeat([]int{1}, count)) {
			t.Errorf("count = %d: %v", count, visitCounts)
		}
	}
}
