package request

import (
	"encoding/base64"
	"encoding/json/v2"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParse_ExtractsDataInAnyContext(t *testing.T) {
	nameParts := rapid.SliceOf(rapid.SampledFrom([]string{`"`, `\`, "data", ":", "{", ","}))
	dataKeys := rapid.SampledFrom([]string{`"data":`, "\"data\" :\n", `"d\u0061ta":`})
	base64Text := rapid.Map(rapid.SliceOf(rapid.Byte()), base64.StdEncoding.EncodeToString)

	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(nameParts.Draw(t, "name"), "")
		quotedName, _ := json.Marshal(name)
		addedData := base64Text.Draw(t, "addedData")
		sceneData := base64Text.Draw(t, "sceneData")
		body := fmt.Sprintf(`{"scene": {"add": [{"name": %s, %s "%s"}], "entry": "data", "data": "%s"}}`,
			quotedName, dataKeys.Draw(t, "key"), addedData, strings.ReplaceAll(sceneData, "/", `\/`))

		parsed, err := Parse([]byte(body), "")
		if err != nil {
			t.Fatal(err)
		}
		if string(parsed.Base64["scene.add[0]"]) != addedData || string(parsed.Base64["scene"]) != sceneData {
			t.Fatalf("Base64 of %s = %q", body, parsed.Base64)
		}
		if actual := parsed.Scene.Add[0].Name; actual != name {
			t.Fatalf("name = %q; expected %q", actual, name)
		}
	})
}

func TestParse_LargeDataAliasesBody(t *testing.T) {
	const prefix = `{"scene": {"data": "`
	// Command-line base64 tools wrap lines, and the line breaks end up unescaped in the string.
	data := strings.Repeat(strings.Repeat("A", 76)+"\n", maxJSONBytes/64)
	body := []byte(prefix + data + `"}, "time": 1}`)

	parsed, err := Parse(body, "")
	if err != nil {
		t.Fatal(err)
	}
	actual := parsed.Base64[SceneFieldPath]
	if string(actual) != data || &actual[0] != &body[len(prefix)] {
		t.Errorf("Base64 has %d bytes; expected a slice of %d bytes of the body", len(actual), len(data))
	}
}
