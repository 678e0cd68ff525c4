package gpu_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

const oneInvocation = "layout(local_size_x = 1) in;\n"

func dispatchOnce(c *gpu.Context, shader *gpu.Shader, bindings ...gpu.Bindings) error {
	return c.RunChecked(func() { c.Dispatch2D(shader, image.Pt(1, 1), bindings...) })
}

func TestCompileError_LocatesErrorsInIncludedFiles(t *testing.T) {
	cases := []struct {
		library, main string
		expected      gpu.Diagnostic
	}{
		{
			library:  "uniform int a,\n  b;\nfloat f() { return missing; }",
			main:     "void main() {}",
			expected: gpu.Diagnostic{File: "library.glsl", Line: 4, SourceLine: "float f() { return missing; }"},
		},
		{
			library:  "// no trailing newline",
			main:     "void main() {\n  float x = missing;\n}",
			expected: gpu.Diagnostic{File: "main.comp", Line: 4, SourceLine: "float x = missing;"},
		},
	}
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		for _, test := range cases {
			files := fstest.MapFS{
				"library.glsl": {Data: []byte("#include \"common.glsl\"\n" + test.library)},
				"main.comp":    {Data: []byte("#include \"library.glsl\"\n" + oneInvocation + test.main)},
			}
			err := dispatchOnce(c, shaders.From(files, "main.comp", "UNUSED 1"))
			compileError, ok := errors.AsType[*gpu.CompileError](err)
			if !ok {
				t.Fatalf("error is %v, expected a CompileError", err)
			}

			actual, expected := compileError.Diagnostics[0], test.expected
			expected.Message = actual.Message
			if actual != expected || !strings.Contains(actual.Message, "missing") {
				t.Errorf("diagnostic is %+v, expected %+v", actual, test.expected)
			}
			message := err.Error()
			if !strings.Contains(message, expected.File+":4: ") || !strings.Contains(message, expected.SourceLine) {
				t.Errorf("the message lacks the location or the source line: %v", err)
			}
		}
	})
}

func TestProgram_FailedBuildLeaksNothing(t *testing.T) {
	gputest.RunWithCaps(t, gpu.HardwareCaps(), func(t *testing.T, c *gpu.Context) {
		const compileFailure, linkFailure = "void main() { missing; }", "void f();\nvoid main() { f(); }"
		for _, text := range []string{compileFailure, linkFailure} {
			err := dispatchOnce(c, gpu.NewShaderFromText("test", oneInvocation+text))
			if _, ok := errors.AsType[*gpu.CompileError](err); !ok {
				t.Errorf("error is %v, expected a CompileError", err)
			}
		}

		programCount, shaderCount := c.CountDriverObjects()
		if objectCount, _ := c.Usage(); objectCount != 0 || programCount != 0 || shaderCount != 0 {
			t.Errorf("usage is %d objects; the driver has %d programs and %d shaders",
				objectCount, programCount, shaderCount)
		}
	})
}

func TestProgramCache_EvictsLeastRecentlyUsed(t *testing.T) {
	// Each call returns a new Shader, so a cache hit depends on the text alone.
	newShader := func(value uint32) *gpu.Shader {
		const format = "buffer Output { uint result; };\nvoid main() { result = %du; }"
		return gpu.NewShaderFromText("test", oneInvocation+fmt.Sprintf(format, value))
	}
	gputest.RunWithCaps(t, gpu.SoftwareCaps(), func(t *testing.T, c *gpu.Context) {
		c.SetProgramCapacity(2)
		output := c.NewArena().Readback(4) // Buffer.Read would use a program of its own on a GPU
		run := func(value uint32) {
			c.Dispatch1D(newShader(value), 1, gpu.Bindings{"Output": output})
			c.Finish()
			if actual := binary.LittleEndian.Uint32(output.Mapped); actual != value {
				t.Errorf("shader %d wrote %d", value, actual)
			}
		}

		run(1)
		firstName := c.GetProgramName(newShader(1))
		run(2)
		run(1)
		run(3)
		if c.GetProgramName(newShader(1)) != firstName || c.GetProgramName(newShader(2)) != 0 {
			t.Error("expected program 1 to stay cached and program 2 to be evicted")
		}
		run(2)
		if programCount, _ := c.CountDriverObjects(); programCount != 2 {
			t.Errorf("the driver has %d programs, expected 2", programCount)
		}
	})
}
