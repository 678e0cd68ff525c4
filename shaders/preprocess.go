package shaders

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"glimpse/render/gpu"
)

// preprocessor concatenates a file and its includes, with #line directives that map each line to its origin.
type preprocessor struct {
	localFiles fs.FS
	included   []gpu.SourceFile
	text       strings.Builder
}

func preprocess(localFiles fs.FS, name string, defines []string) (gpu.Source, error) {
	p := &preprocessor{localFiles: localFiles}
	for _, define := range defines {
		p.text.WriteString("#define " + define + "\n")
	}
	if err := p.includeFile(name); err != nil {
		return gpu.Source{}, fmt.Errorf("loading shader: %w", err)
	}
	return gpu.Source{Text: p.text.String(), Files: p.included}, nil
}

func (p *preprocessor) includeFile(name string) error {
	if slices.ContainsFunc(p.included, func(file gpu.SourceFile) bool { return file.Name == name }) {
		return nil
	}
	text, err := p.readFile(name)
	if err != nil {
		return err
	}
	fileIndex := len(p.included)
	p.included = append(p.included, gpu.SourceFile{Name: name, Text: text})

	p.text.WriteString(gpu.FormatLineDirective(fileIndex, 1))
	for i, line := range strings.Split(text, "\n") {
		lineNumber := i + 1
		quotedName, isInclude := strings.CutPrefix(line, "#include ")
		if !isInclude {
			p.text.WriteString(line + "\n")
			continue
		}
		if err := p.includeFile(strings.Trim(quotedName, "\"\r")); err != nil {
			return fmt.Errorf("%s:%d: %w", name, lineNumber, err)
		}
		p.text.WriteString(gpu.FormatLineDirective(fileIndex, lineNumber+1))
	}
	return nil
}

func (p *preprocessor) readFile(name string) (string, error) {
	text, err := fs.ReadFile(p.localFiles, name)
	if err != nil {
		text, err = sharedFiles.ReadFile(name)
	}
	return string(text), err
}
