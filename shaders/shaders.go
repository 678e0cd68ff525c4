// Package shaders embeds the shared GLSL and expands #include directives.
package shaders

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"glimpse/render/gpu"
)

//go:embed *.glsl */*
var sharedFiles embed.FS

// Load returns the shader in one of this package's files. Each define is "NAME" or "NAME value".
func Load(name string, defines ...string) *gpu.Shader { return From(sharedFiles, name, defines...) }

// From returns the shader in one of localFiles. An #include directive searches localFiles and then this package, and
// includes each file at most once.
func From(localFiles fs.FS, name string, defines ...string) *gpu.Shader {
	fullName := strings.Join(append([]string{name}, defines...), " ")
	return gpu.NewShader(fullName, func() (gpu.Source, error) { return preprocess(localFiles, name, defines) })
}

// Variants returns a memoized function that maps a key to a variant of one of this package's shaders. The variant has
// the defines that getDefines maps to true. A context compiles only the variants that it dispatches.
func Variants[Key comparable](name string, getDefines func(Key) map[string]bool) func(Key) *gpu.Shader {
	return VariantsFrom(sharedFiles, name, getDefines)
}

// VariantsFrom is Variants for a shader in localFiles.
func VariantsFrom[Key comparable](
	localFiles fs.FS, name string, getDefines func(Key) map[string]bool,
) func(Key) *gpu.Shader {
	var variants sync.Map
	return func(key Key) *gpu.Shader {
		if shader, ok := variants.Load(key); ok {
			return shader.(*gpu.Shader)
		}

		defines := getDefines(key)
		maps.DeleteFunc(defines, func(_ string, enabled bool) bool { return !enabled })
		// The defines are sorted because the program cache and the driver's disk cache are keyed by the text.
		shader, _ := variants.LoadOrStore(key, From(localFiles, name, slices.Sorted(maps.Keys(defines))...))
		return shader.(*gpu.Shader)
	}
}
