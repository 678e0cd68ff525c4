package engine_test

import (
	"encoding/json/v2"
	"testing"

	"glimpse/engine"
	"glimpse/internal/testutil/rendertest"
)

func TestReport_StillHasOneFrameAtTimeZero(t *testing.T) {
	report := rendertest.JSON[engine.Report](t, rendertest.Scene(newAnimatedModel()), reportRequest)
	if report.Frames != 1 || *report.Request.Time != 0 {
		t.Errorf("%d frames at %v s", report.Frames, *report.Request.Time)
	}
}

func TestReport_ResolvedRequestReproducesImage(t *testing.T) {
	for _, patch := range []string{
		`{"scene": {"sample": "shapes"}}`,
		`{"scene": {"sample": "shapes"}, "effects": {"obra_dinn": {}}}`,
		`{"scene": {"sample": "warehouse"}, "effects": {"scanner": {}, "xray": {}}}`,
	} {
		body := rendertest.NewRequest(160, 90).With("output.report", true).WithJSON("%s", patch)
		_, original := extractZip(rendertest.Render(t, nil, body).Body)
		var report struct {
			Request map[string]any
			Effects map[string]struct{ Parameters any }
		}
		if err := json.Unmarshal(original["report.json"], &report, json.MatchCaseInsensitiveNames(true)); err != nil {
			t.Fatal(err)
		}
		for name, effect := range report.Effects {
			report.Request["effects"].(map[string]any)[name] = effect.Parameters
		}

		_, repeated := extractZip(rendertest.Render(t, nil, string(rendertest.Must(json.Marshal(report.Request)))).Body)
		actual, expected := rendertest.Decode(t, repeated["render.png"]), rendertest.Decode(t, original["render.png"])
		if count := actual.Differing(expected, 1); count > 0 {
			t.Errorf("%s: %d pixels differ", patch, count)
		}
	}
}
