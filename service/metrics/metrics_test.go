package metrics

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"glimpse/request"
	"glimpse/worker/pool"
)

func TestRecordRender_BoundsCombinationsOfEffects(t *testing.T) {
	m := New("test")
	record := func(effects ...string) {
		result := &pool.Result{}
		result.Effects = effects
		result.Frames = []time.Duration{time.Millisecond}
		m.RecordRender(&request.Request{}, result)
	}
	for index := range maxEffectCombinations + 10 {
		record("toon", "effect"+strconv.Itoa(index))
	}
	record("toon", "effect0")
	record("scanner")
	record()

	response := httptest.NewRecorder()
	m.Handler().ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	const prefix = "glimpse_frame_duration_seconds_count{effect="
	text := response.Body.String()
	for _, series := range []string{`"toon+effect0"} 2`, `"other"} 10`, `"scanner"} 1`, `"none"} 1`} {
		if !strings.Contains(text, prefix+series+"\n") {
			t.Errorf("the metrics lack %s%s", prefix, series)
		}
	}
	if actual, expected := strings.Count(text, prefix), maxEffectCombinations+3; actual != expected {
		t.Errorf("series count = %d, expected %d", actual, expected)
	}
}
