package preflight

import (
	"encoding/json/v2"
	"testing"

	"glimpse/request"
)

func TestIsThumbnail_CountsAllWork(t *testing.T) {
	const small = `"output": {"width": 256, "height": 256}`
	for text, expected := range map[string]bool{
		`{}`: false,
		`{"output": {"width": 512, "height": 512}}`:                 true,
		`{"output": {"width": 513, "height": 512}}`:                 false,
		`{"output": {"width": 64, "height": 64, "format": "webm"}}`: false,
		`{"view_set": {"count": 4}, ` + small + `}`:                 true,
		`{"view_set": {"count": 5}, ` + small + `}`:                 false,
		`{"path_tracing": {}, ` + small + `}`:                       false,
	} {
		var r request.Request
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			t.Fatal(err)
		}
		if actual := IsThumbnail(r); actual != expected {
			t.Errorf("IsThumbnail(%s) = %t, expected %t", text, actual, expected)
		}
	}
}
