package shaders_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"glimpse/render/gpu"
	"glimpse/shaders"
)

// minShaderCount guards against a search that misses a directory.
const minShaderCount = 40

// unsupportedDefines maps a shader to an option of one of its includes that it cannot be compiled with.
var unsupportedDefines = map[string]string{"shaders/material/mipmap.comp": "SINGLE_TEXEL_VIEW 1"}

// shaderFile is a compute shader and the directory that its name is relative to.
type shaderFile struct {
	directory fs.FS
	name      string
	path      string // from the module root
}

// findShaderFiles returns the compute shaders of this package and of every package under render.
func findShaderFiles(t *testing.T) []shaderFile {
	module := os.DirFS("..")
	var files []shaderFile
	for _, root := range []string{"shaders", "render"} {
		err := fs.WalkDir(module, root, func(filePath string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(filePath) != ".comp" {
				return err
			}
			directory, err := fs.Sub(module, path.Dir(filePath))
			files = append(files, shaderFile{directory: directory, name: path.Base(filePath), path: filePath})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(files) < minShaderCount {
		t.Fatalf("found %d shaders, expected at least %d", len(files), minShaderCount)
	}
	return files
}

// TestShaders_CompileWithGlslang validates the shaders with Khronos's reference compiler, which covers the code for
// GPUs on a machine that has none.
func TestShaders_CompileWithGlslang(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip("requires glslangValidator; run scripts/packages.sh test")
	}

	for _, file := range findShaderFiles(t) {
		t.Run(file.path, func(t *testing.T) {
			t.Parallel()
			directory := t.TempDir()
			descriptions := writeVariants(t, file, directory)
			t.Logf("%d variants", len(descriptions))

			// One process compiles all variants, since its startup takes longer than a compilation.
			var arguments []string
			for i := range descriptions {
				arguments = append(arguments, fmt.Sprintf("%d.comp", i))
			}
			command := exec.Command("glslangValidator", arguments...)
			command.Dir = directory
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s\n%s", err, output, strings.Join(descriptions, "\n"))
			}
		})
	}
}

// writeVariants writes each variant of file, for each kind of device, to directory as 0.comp, 1.comp and so on. It
// returns their descriptions.
func writeVariants(t *testing.T, file shaderFile, directory string) []string {
	assemble := func(caps gpu.Caps, defines ...string) string {
		text, err := shaders.From(file.directory, file.name, defines...).Assemble(caps)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}

	baseText := assemble(gpu.HardwareCaps())
	devices := map[string]gpu.Caps{"software": gpu.SoftwareCaps(), "hardware": gpu.HardwareCaps()}
	if strings.Count(baseText, "INT64_ATOMICS") > 1 { // the first occurrence is its definition
		devices["int64 atomics"] = gpu.Caps{Int64Atomics: true}
	}

	var descriptions []string
	for _, defines := range listVariants(baseText) {
		if slices.Contains(defines, unsupportedDefines[file.path]) {
			continue
		}
		for device, caps := range devices {
			name := fmt.Sprintf("%d.comp", len(descriptions))
			text := assemble(caps, defines...)
			if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			descriptions = append(descriptions, fmt.Sprintf("%s: %s, %q", name, device, defines))
		}
	}
	return descriptions
}
