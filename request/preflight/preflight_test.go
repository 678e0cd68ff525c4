package preflight

import (
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/request"
)

func checkJSON(t *testing.T, members string) error {
	t.Helper()
	parsed, err := request.Parse([]byte(`{"scene": {"sample": "shapes"}, `+members+"}"), "")
	if err != nil {
		t.Fatal(err)
	}
	return Check(parsed.Request, limits.Default())
}

func TestCheck_RejectsWithoutLoadingScene(t *testing.T) {
	for _, test := range []struct {
		members  string
		kind     apperr.Kind
		fragment string
	}{
		{`"output": {"width": 8193}`, apperr.LimitExceeded, "output.width"},
		{`"output": {"format": "webm", "duration": 121}`, apperr.LimitExceeded, "--max-frames"},
		{`"output": {"format": "webm", "duration": 120, "width": 4096}`, apperr.LimitExceeded, "--max-pixels"},
		{`"output": {"layout": "sheet", "width": 5000}, "views": [{}, {}]`, apperr.LimitExceeded, "sheet's width"},
		{`"output": {"format": "jpeg", "background": "transparent"}`, apperr.InvalidInput, "output.background"},
		{`"output": {"format": "mp4", "background": "transparent"}`, apperr.InvalidInput, "webm or gif or webp"},
		{`"output": {"format": "mp4", "width": 4096, "height": 4096}`, apperr.InvalidInput, "use webm"},
		{`"output": {"format": "webp", "duration": 121}`, apperr.LimitExceeded, "--max-frames"},
		{`"output": {"format": "webp", "duration": 1}, "views": [{}]`, apperr.InvalidInput, "output.duration"},
		{`"output": {"format": "webm"}, "views": [{}]`, apperr.InvalidInput, "views"},
		{`"output": {"stage": "scanner.uv"}`, apperr.InvalidInput, "output.stage"},
	} {
		err := checkJSON(t, test.members)
		if apperr.KindOf(err) != test.kind || !strings.Contains(err.Error(), test.fragment) {
			t.Errorf("%s: error = %v, expected kind %v and %q", test.members, err, test.kind, test.fragment)
		}
	}
}

func TestCheck_AcceptsValidRequests(t *testing.T) {
	for _, members := range []string{
		`"output": {"width": 8192}`,
		`"output": {"format": "webm", "duration": 120}`,
		`"output": {"format": "json", "background": "transparent"}`,
		`"output": {"stage": "scanner.uv"}, "effects": {"scanner": {}}`,
	} {
		if err := checkJSON(t, members); err != nil {
			t.Errorf("%s: %v", members, err)
		}
	}
}
