package jsonutil

import (
	"reflect"
	"testing"
)

func TestMarshal_SortsKeysAndReplacesInvalidUTF8(t *testing.T) {
	actual, err := Marshal(map[string]any{"d": "caf\xe9", "c": "<&>\u2028", "b": 1024.0, "a": []int(nil)})
	const expected = `{"a":[],"b":1024,"c":"\u003c\u0026\u003e\u2028","d":"caf` + "\ufffd" + `"}`
	if err != nil || string(actual) != expected {
		t.Errorf("Marshal = %s, %v; expected %s", actual, err, expected)
	}
}

func TestUnmarshalUntyped_LastDuplicateWins(t *testing.T) {
	actual, err := UnmarshalUntyped([]byte(`{"a": {"x": 1}, "a": {"y": 2}, "b": [{"c": 1, "c": "caf` + "\xe9" + `"}]}`))
	expected := map[string]any{"a": map[string]any{"y": 2.0}, "b": []any{map[string]any{"c": "caf\ufffd"}}}
	if err != nil || !reflect.DeepEqual(actual, expected) {
		t.Errorf("UnmarshalUntyped = %v, %v; expected %v", actual, err, expected)
	}
}

func TestFormatPath_IndexesArrayElements(t *testing.T) {
	if actual, expected := FormatPath("/meshes/2/name"), "meshes[2].name"; actual != expected {
		t.Errorf("FormatPath = %q; expected %q", actual, expected)
	}
}
