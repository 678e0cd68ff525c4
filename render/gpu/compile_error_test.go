package gpu

import "testing"

func TestCompileError_ParsesDriverFormats(t *testing.T) {
	files := []SourceFile{{Name: "a.comp", Text: "first"}, {Name: "b.glsl", Text: "first\n  second\n"}}
	located := Diagnostic{Message: "error: x", File: "b.glsl", Line: 2, SourceLine: "second"}
	for log, expected := range map[string]Diagnostic{
		"0:200002(7): error: x":   located, // Mesa
		"0(200002) : error: x":    located, // NVIDIA
		"0:3(1): error: preamble": {Message: "0:3(1): error: preamble"},
		"0(900001) : error: x":    {Message: "0(900001) : error: x"},
		"error: link failure":     {Message: "error: link failure"},
	} {
		if actual := parseDiagnostic(log, files); actual != expected {
			t.Errorf("%q parses as %+v, expected %+v", log, actual, expected)
		}
	}
}
