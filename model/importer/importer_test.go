package importer_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"glimpse/model/importer"
)

func TestRunJobs_ReturnsErrorWithLowestIndex(t *testing.T) {
	errFirst, errLater := errors.New("first"), errors.New("later")
	jobs := slices.Repeat([]importer.Job{func() error { return errLater }}, 100)
	jobs[0] = func() error { return nil }
	jobs[1] = func() error { return errFirst }

	for range 100 {
		if err := importer.RunJobs(t.Context(), jobs); !errors.Is(err, errFirst) {
			t.Fatalf("error %v, expected %v", err, errFirst)
		}
	}
}

func TestWarnings_ListIsSortedDistinctAndBounded(t *testing.T) {
	var warnings importer.Warnings
	for i := range 40 {
		warnings.Addf("warning %02d", 19-i/2)
	}

	list := warnings.List()
	if len(list) != 17 || list[0] != "warning 00" || list[15] != "warning 15" || list[16] != "and 4 more warnings" {
		t.Errorf("list %q, expected warnings 00 to 15 and a count of 4", list)
	}
}

func TestZeroNonFinite_FindsEveryPosition(t *testing.T) {
	for length := 1; length <= 6; length++ {
		finite := slices.Repeat([]float32{-math.MaxFloat32}, length)
		if importer.ZeroNonFinite(finite) {
			t.Errorf("reported a non-finite value in %v", finite)
		}

		for index := range length {
			actual, expected := slices.Clone(finite), slices.Clone(finite)
			actual[index] = float32(math.Inf(-1))
			expected[index] = 0
			if !importer.ZeroNonFinite(actual) || !slices.Equal(actual, expected) {
				t.Errorf("values %v, expected %v", actual, expected)
			}
		}
	}
}
