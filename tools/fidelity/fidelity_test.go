package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
)

const (
	expectedScenarioCount = 26
	minSilhouetteOverlap  = 0.98
)

// knownFailures holds the reason for each check that is expected to fail, by subtest name. The test fails if one of
// these checks passes, so that the list cannot become stale.
var knownFailures = map[string]string{
	"TextureCoordinateTest/color":  "the corpus has another revision of the model, with quads rotated by 180 degrees",
	"InterpolationTest/color":      "the corpus has another revision of the model, with some cubes at other positions",
	"InterpolationTest/silhouette": "the corpus has another revision of the model, with some cubes at other positions",
}

func TestFidelity_MatchesReferences(t *testing.T) {
	comparisons, err := compareScenarios(t.Context(), rendertest.SharedEngine(t), corpus.Path(t, "."))
	if err != nil {
		t.Fatal(err)
	}
	if len(comparisons) != expectedScenarioCount {
		t.Fatalf("the corpus has %d scenarios; expected %d", len(comparisons), expectedScenarioCount)
	}

	unmatchedFailures := maps.Clone(knownFailures)
	runCheck := func(name string, passed bool, details string) {
		delete(unmatchedFailures, name)
		t.Run(name, func(t *testing.T) { reportCheck(t, passed, details, knownFailures[name]) })
	}
	for _, c := range comparisons {
		runCheck(c.scenarioName+"/silhouette", c.silhouetteOverlap >= minSilhouetteOverlap,
			fmt.Sprintf("the overlap is %.3f; the minimum is %v", c.silhouetteOverlap, minSilhouetteOverlap))
		runCheck(c.scenarioName+"/color", c.isColorWithinTolerance(),
			fmt.Sprintf("the difference is %.1f; other rasterizers have %.1f", c.colorDifference, c.maxOtherDifference))
	}
	for name := range unmatchedFailures {
		t.Errorf("knownFailures lists %s, which does not exist", name)
	}

	if err := writeContactSheet(filepath.Join(t.ArtifactDir(), "sheet.png"), comparisons[:2]); err != nil {
		t.Error(err)
	}
}

// reportCheck fails the test unless the check passed, or failed and has a knownFailureReason.
func reportCheck(t *testing.T, passed bool, details, knownFailureReason string) {
	isKnownFailure := knownFailureReason != ""
	switch {
	case passed && isKnownFailure:
		t.Errorf("a known failure passes (%s): remove it from knownFailures", details)
	case isKnownFailure:
		t.Logf("known failure (%s): %s", details, knownFailureReason)
	case !passed:
		t.Error(details)
	}
}
