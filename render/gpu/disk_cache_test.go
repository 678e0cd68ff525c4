package gpu_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"glimpse/render/gpu"
)

const cacheDirectoryVariable = "MESA_SHADER_CACHE_DIR"

// Each compilation adds an entry to Mesa's cache, so the entries show whether the GL thread generated any code.
func TestDiskCache_GLThreadGeneratesNoCode(t *testing.T) {
	const childVariable = "GLIMPSE_TEST_EMPTY_CACHE"
	if os.Getenv(childVariable) == "" {
		// Mesa opens its cache once in each process.
		command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), childVariable+"=1", cacheDirectoryVariable+"="+t.TempDir())
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}

	q := startQueue(t, gpu.SoftwareCaps())
	if !q.Context().CompilesToDiskCache() {
		t.Skip("requires llvmpipe with its disk cache")
	}
	const output = oneInvocation + "buffer Output { vec4 result; };\n"
	fetchShader := gpu.NewShaderFromText("fetch",
		output+"uniform samplerBuffer source;\nvoid main() { result = texelFetch(source, 0); }")
	sampleShader := gpu.NewShaderFromText("sample",
		output+"uniform sampler2D source;\nvoid main() { result = textureLod(source, vec2(0.5), 0.0); }")

	dispatch := func(shader *gpu.Shader, source any, c *gpu.Context) {
		bindings := gpu.Bindings{"Output": c.NewArena().Buffer(16), "source": source}
		c.PrepareProgram(shader, bindings)
		entryCount := countCacheEntries(t)
		c.Dispatch1D(shader, 1, bindings)
		if actual := countCacheEntries(t); actual != entryCount || entryCount == 0 {
			t.Errorf("dispatching %s with %+v changed the entry count from %d to %d",
				shader.Name, source, entryCount, actual)
		}
	}
	err := q.Submit(t.Context(), gpu.Job{Run: func(c *gpu.Context) {
		for index, size := range []image.Point{{X: 256, Y: 256}, {X: 100, Y: 128}, {X: 1, Y: 1}} {
			dispatch(sampleShader, c.NewTexture(gpu.RGBA16F, size, index != 1), c)
			dispatch(fetchShader, c.NewArena().Image(gpu.RGBA8, size.Sub(image.Pt(0, 1))), c)
			dispatch(fetchShader, c.NewArena().Image(gpu.RGBA32F, size), c)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
}

func countCacheEntries(t *testing.T) int {
	gpu.WaitForDiskCacheWrites()
	paths, err := filepath.Glob(filepath.Join(os.Getenv(cacheDirectoryVariable), "*", "??", "*"))
	if err != nil {
		t.Error(err)
	}
	return len(paths)
}
