package gpu

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Shader is a compute shader. A context compiles it on first use. Shaders with equal text share one program.
type Shader struct {
	// Name identifies the shader in error messages.
	Name string

	loadSource func() (*hashedSource, error)
}

// Source is the GLSL of a shader.
type Source struct {
	// Text has no #version directive. It may test the macros SOFTWARE and INT64_ATOMICS, which are 0 or 1.
	Text string
	// Files lists the files that Text was assembled from, by the fileIndex of its line directives.
	Files []SourceFile
}

// SourceFile is a file that compile errors can refer to.
type SourceFile struct {
	Name string
	Text string
}

type hashedSource struct {
	Source
	hash [sha256.Size]byte
}

// NewShader returns a shader that calls load once, on first use.
func NewShader(name string, load func() (Source, error)) *Shader {
	return &Shader{
		Name: name,
		loadSource: sync.OnceValues(func() (*hashedSource, error) {
			source, err := load()
			if err != nil {
				return nil, err
			}
			return &hashedSource{Source: source, hash: sha256.Sum256([]byte(source.Text))}, nil
		}),
	}
}

// NewShaderFromText returns a shader that consists of one file.
func NewShaderFromText(name, text string) *Shader {
	return NewShader(name, func() (Source, error) {
		return Source{Text: FormatLineDirective(0, 1) + text, Files: []SourceFile{{Name: name, Text: text}}}, nil
	})
}

// Assemble returns the text that is passed to the driver of a device with caps.
func (s *Shader) Assemble(caps Caps) (string, error) {
	source, err := s.loadSource()
	if err != nil {
		return "", err
	}
	return source.assemble(caps), nil
}

// mustLoadSource aborts if the source cannot be loaded.
func (s *Shader) mustLoadSource() *hashedSource {
	source, err := s.loadSource()
	if err != nil {
		Abort(err)
	}
	return source
}

func (s Source) assemble(caps Caps) string {
	var text strings.Builder
	text.WriteString("#version 450\n")
	if caps.Int64Atomics {
		fmt.Fprintf(&text, "#extension %s : require\n#extension %s : require\n", int64Extension, int64AtomicsExtension)
		text.WriteString("#define INT64_ATOMICS 1\n")
	} else {
		text.WriteString("#define INT64_ATOMICS 0\n")
	}
	if caps.CPUShaders {
		text.WriteString("#define SOFTWARE 1\n" + hoistUniforms(relocateBuiltIns(s.Text)))
	} else {
		text.WriteString("#define SOFTWARE 0\n" + relocateBuiltIns(s.Text))
	}
	return text.String()
}

var (
	// commentOrDeclaration captures the text that names the inputs of a declaration, and nothing for a comment.
	commentOrDeclaration = regexp.MustCompile(`//.*|\b(?:uniform|buffer)\s([^;{]*)`)
	identifier           = regexp.MustCompile(`\w+`)
)

// findDeclaredNames returns a superset of the names of the uniforms and storage blocks in all preprocessor branches.
func (s Source) findDeclaredNames() map[string]bool {
	names := map[string]bool{}
	for _, match := range commentOrDeclaration.FindAllStringSubmatch(s.Text, -1) {
		for _, name := range identifier.FindAllString(match[1], -1) {
			names[name] = true
		}
	}
	return names
}
