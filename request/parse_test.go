package request

import (
	"encoding/json/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"glimpse/internal/apperr"
)

func mustParse(t *testing.T, body string) *Parsed {
	t.Helper()
	parsed, err := Parse([]byte(body), "")
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestParse_KeepsZerosAndAppliesNoDefaults(t *testing.T) {
	parsed := mustParse(t, `{"scene": {"sample": "shapes"}, "camera": {"azimuth": 0, "fov": null},
		"lighting": {"shadows": false}, "output": {"width": 1024.0}}`)
	expected := Request{
		Scene:    Scene{Model: Model{Sample: "shapes"}},
		Camera:   Camera{Azimuth: new(0.0)},
		Lighting: Lighting{Shadows: new(false)},
		Output:   Output{Width: new(1024)},
	}

	var decoded Request
	if err := json.Unmarshal(parsed.JSON, &decoded); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(parsed.Request, expected) || !reflect.DeepEqual(decoded, expected) {
		t.Errorf("unexpected request: %s", parsed.JSON)
	}
}

func TestParse_AcceptsByteOrderMarks(t *testing.T) {
	const text = "{\r\n\"scene\": {\"path\": \"caf\u00e9.glb\"}\r\n}\r\n"
	littleEndian, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)

	for _, body := range []string{text, "\ufeff" + text, littleEndian, bigEndian} {
		if actual := mustParse(t, body).Scene.Path; actual != "caf\u00e9.glb" {
			t.Errorf("Parse(%q): path = %q", body, actual)
		}
	}
}

// addScene returns a request with a valid scene and the given members.
func addScene(members string) string {
	return `{"scene": {"sample": "shapes"}, ` + members + `}`
}

// expectParseErrors checks that each body fails with a short error of the given kind that contains a fragment.
func expectParseErrors(t *testing.T, kind apperr.Kind, fragmentsByBody map[string]string) {
	t.Helper()
	const maxMessageLength = 400
	for body, fragment := range fragmentsByBody {
		_, err := Parse([]byte(body), "")
		if apperr.KindOf(err) != kind || !strings.Contains(err.Error(), fragment) {
			t.Errorf("Parse(%.80q) = %.500v; expected an error of kind %v with %q", body, err, kind, fragment)
		} else if len(err.Error()) > maxMessageLength {
			t.Errorf("Parse(%.80q): the message has %d bytes", body, len(err.Error()))
		}
	}
}

func TestParse_RejectsMalformedJSON(t *testing.T) {
	expectParseErrors(t, apperr.Malformed, map[string]string{
		``:                                 "not JSON",
		"{\n  \"time\": 1,\n}":             "line 2, column 12",
		"{\n  \"time\": 1\n  \"seed\": 2}": "line 3, column 3",
		`{"data": "AAAAAAAAAAAA" x}`:       "line 1, column 25",
		`{} x`:                             "line 1, column 4",
		`[]`:                               "JSON object",
		`null`:                             "JSON object",
		"glTF\x02\x00":                     "-F scene=@",
		`{"scene": {"data": "abc`:          "not JSON",
		strings.Repeat("[", 1<<20):         "nested",
	})
}

func TestParse_RejectsOversizedJSON(t *testing.T) {
	manyValues := addScene(`"views": [` + strings.Repeat("{},", maxValueCount) + `{}]`)
	longString := addScene(`"camera": {"name": "` + strings.Repeat("x", maxJSONBytes) + `"}`)
	longWhitespace := `{"scene": {"data":` + strings.Repeat(" ", maxJSONBytes) + `"AAAA"}}`

	expectParseErrors(t, apperr.LimitExceeded, map[string]string{
		manyValues:     "values",
		longString:     "bytes",
		longWhitespace: "bytes",
	})
}

func TestParse_RejectsSchemaViolations(t *testing.T) {
	expectParseErrors(t, apperr.InvalidInput, map[string]string{
		`{"scene": {"sample": "teapot"}}`:                  "scene.sample",
		`{"scene": {"data": [1, 2]}}`:                      "scene.data: expected string",
		addScene(`"camera": {"fov": 45, "FOV": 999}`):      "camera.FOV: unknown field",
		addScene(`"views": [{}, {"camera": {"zoom": 2}}]`): "views[1].camera.zoom: unknown field",
		addScene(`"views": [null]`):                        "views[0]",
		addScene(`"camera": {"fov": 999}`):                 "camera.fov: expected number <= 170, not 999",
		addScene(`"camera": {"position": [0, 0]}`):         "camera.position",
		addScene(`"output": {"width": 10.5}`):              "output.width: expected integer",
		addScene(`"output": {"width": 1e30}`):              "output.width: the number 1e+30 is too large",
		addScene(`"views": [{"time": 1e999}]`):             "views[0].time: the number 1e999 is too large",
		addScene(`"time": 1e999`):                          "too large",
		addScene(`"webhook": 1`):                           "webhook: expected string",
	})
}

func TestParse_DescribesPatterns(t *testing.T) {
	expectParseErrors(t, apperr.InvalidInput, map[string]string{
		`{"scene": {"asset": "abc"}}`:                      "scene.asset: expected the id from POST /assets",
		addScene(`"output": {"background": "red"}`):        "expected transparent, environment or a color",
		addScene(`"lighting": {"sun": {"color": "#f00"}}`): `expected a color as #rrggbb, such as #ff0000, not "#f00"`,
	})

	registry := NewRegistry()
	registry.Schema(reflect.TypeFor[Request](), false, "")
	for typeName, schema := range registry.Map() {
		for name, property := range schema.Properties {
			if property.Pattern != "" && patternDescriptions[property.Pattern] == "" {
				t.Errorf("%s.%s: patternDescriptions lacks %s", typeName, name, property.Pattern)
			}
		}
	}
}

func TestParse_RejectsConflictingFields(t *testing.T) {
	const keyframe = `{"time": 1, "position": [0, 0, 1]}`
	expectParseErrors(t, apperr.InvalidInput, map[string]string{
		`{}`: "scene: no source",

		`{"scene": {"sample": "shapes", "path": "a"}}`:            "scene: specify one source, not path and sample",
		`{"scene": {"sample": "shapes", "add": [{"name": "a"}]}}`: "scene.add[0]: no source",

		addScene(`"lighting": {"environment": {"preset": "studio", "url": "x"}}`): "url and preset",
		addScene(`"camera": {"azimuth": 1, "position": [0, 0, 1]}`):               "camera: specify one camera",
		addScene(`"camera": {"path": [` + keyframe + `, ` + keyframe + `]}`):      "path[1].time",
	})
}

func TestParse_DuplicateNameCannotBypassValidation(t *testing.T) {
	parsed := mustParse(t, addScene(`"camera": {"fov": 999}, "camera": {}`))
	if parsed.Camera.FOV != nil {
		t.Errorf("fov = %v; expected it to be absent", *parsed.Camera.FOV)
	}
}

// Stored jobs hold a hash of Parsed.JSON. If these bytes change, a retry under its Idempotency-Key gets a 422.
func TestParse_JSONIsStableAcrossReleases(t *testing.T) {
	parsed := mustParse(t, `{"time": 1e-7,
		"scene": {"url": "https://a.example/<m>.glb?x=1&y=2", "variant": "caf\u00e9\u2028\b"},
		"lighting": {"environment": {"data": "replaced", "data": "YWJj"}},
		"output": {"width": 1024.0}, "effects": {"xray": {}}, "camera": {"fov": null, "azimuth": -0}}`)
	const expected = `{"camera":{"azimuth":-0},"effects":{"xray":{}},` +
		`"lighting":{"environment":{"data":"AAAAAQ=="}},"output":{"width":1024},` +
		`"scene":{"url":"https://a.example/\u003cm\u003e.glb?x=1\u0026y=2","variant":"café\u2028\b"},"time":1e-7}`
	if string(parsed.JSON) != expected {
		t.Errorf("JSON = %s; expected %s", parsed.JSON, expected)
	}
}

func TestParse_ExcludesDeliveryFromJSON(t *testing.T) {
	parsed := mustParse(t, addScene(`"webhook": "http://a/secret", "output": {"upload_url": "http://b/secret"}`))

	expected := Delivery{Webhook: "http://a/secret", UploadURL: "http://b/secret"}
	if parsed.Delivery != expected {
		t.Errorf("Delivery = %+v; expected %+v", parsed.Delivery, expected)
	}
	if strings.Contains(string(parsed.JSON), "secret") {
		t.Errorf("JSON contains a delivery URL: %s", parsed.JSON)
	}
}

func TestRequest_MarshalKeepsEmptyEffectsAndExplicitZeros(t *testing.T) {
	const expected = `{"scene":{"sample":"shapes"},"camera":{"azimuth":0},"lighting":{"shadows":false},` +
		`"effects":{"scanner":{},"xray":{},"obra_dinn":{}}}`
	actual, err := json.Marshal(mustParse(t, expected).Request)
	if err != nil || string(actual) != expected {
		t.Errorf("Marshal = %s, %v; expected %s", actual, err, expected)
	}
}

func BenchmarkParse(b *testing.B) {
	const settings = `"camera": {"azimuth": 12.5, "elevation": 20}, "output": {"width": 512, "height": 512}`
	sources := map[string]string{
		"path": `"path": "a.glb"`,
		"data": `"data": "` + strings.Repeat("AAAA", 4<<20/3) + `"`,
	}
	for name, source := range sources {
		body := []byte(`{"scene": {` + source + `}, ` + settings + `}`)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse(body, ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
