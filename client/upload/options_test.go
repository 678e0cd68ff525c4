package upload

import (
	"testing"

	"glimpse/internal/jsonutil"
)

func expectJSON(t *testing.T, request Request, expected string) {
	t.Helper()
	actual, err := jsonutil.Marshal(request)
	if err != nil || string(actual) != expected {
		t.Errorf("request = %s, %v, expected %s", actual, err, expected)
	}
}

func TestOptions_BuildRequest(t *testing.T) {
	options := Options{
		Size: "3X4",
		Set: []string{
			`effects.xray.targets=["a,b"]`, "output.background=#102030", "lighting.shadows=false", `scene.variant="7"`,
		},
	}
	request, err := options.BuildRequest([]string{"Obra-Dinn", "xray"}, "JPG")
	if err != nil {
		t.Fatal(err)
	}
	expectJSON(t, request, `{"effects":{"obra_dinn":{},"xray":{"targets":["a,b"]}},"lighting":{"shadows":false},`+
		`"output":{"background":"#102030","format":"jpeg","height":4,"width":3},"scene":{"variant":"7"}}`)
}

func TestRequest_WithDoesNotModifyOriginal(t *testing.T) {
	original := Request{"output": map[string]any{"width": 1}, "time": 2}
	modified, err := original.With(map[string]any{"output.width": 3, "time": nil})
	if err != nil {
		t.Fatal(err)
	}
	expectJSON(t, modified, `{"output":{"width":3},"time":null}`)
	expectJSON(t, original, `{"output":{"width":1},"time":2}`)
}
