package custom

import (
	"fmt"
	"path/filepath"
	"strings"

	"glimpse/render/effects/custom/manifest"
)

// passShaderName names the generated file that includes everything else.
const passShaderName = "custom effect"

var glslTypes = map[manifest.Type]string{
	manifest.Number:   "float",
	manifest.Integer:  "int",
	manifest.Boolean:  "bool",
	manifest.Color:    "vec3",
	manifest.Vector:   "vec3",
	manifest.Enum:     "int",
	manifest.Selector: "Selector",
}

// generateFiles returns the files of a pass's shader. The author's files are named by their paths, so that compile
// errors refer to those, and so that they cannot replace a file of the renderer.
func (p *Program) generateFiles(pass passProgram) overlayFiles {
	getPath := func(file string) string { return filepath.Join(p.definition.Directory, file) }
	files := overlayFiles{}
	for _, file := range p.definition.ListDependencies(pass.definition.File) {
		text := p.definition.Sources[file]
		files[getPath(file)] = manifest.IncludeDirective.ReplaceAllStringFunc(text, func(directive string) string {
			return formatInclude(getPath(manifest.IncludeDirective.FindStringSubmatch(directive)[1]))
		})
	}

	declarationsName := getPath(manifest.FileName) + " (generated GLSL)"
	files[declarationsName] = p.generateParameters() + p.generatePassAccessor(pass)
	// An error in main, such as the absence of the function effect, is reported in this file.
	entryName := getPath(pass.definition.File) + " (generated call)"
	files[entryName] = "vec4 glimpseCallEffect(ivec2 pixel) { return effect(pixel); }"

	var root strings.Builder
	authorsName := getPath(pass.definition.File)
	for _, name := range []string{"accessors.glsl", declarationsName, authorsName, entryName, "main.glsl"} {
		root.WriteString(formatInclude(name) + "\n")
	}
	files[passShaderName] = root.String()
	return files
}

func formatInclude(name string) string { return `#include "` + name + `"` }

func formatParameterUniform(index int) string { return fmt.Sprint("glimpseParameter", index) }

func formatPassUniform(index int) string { return fmt.Sprint("glimpsePass", index) }

// generateParameters declares the struct variable parameters, the function that sets it, and the constants of enums.
func (p *Program) generateParameters() string {
	var declarations, members, assignments strings.Builder
	for index, parameter := range p.definition.Manifest.Parameters {
		for valueIndex, value := range parameter.Values {
			fmt.Fprintf(&declarations, "const int %s = %d;\n", strings.ToUpper(parameter.Name+"_"+value), valueIndex)
		}

		uniform, memberType := formatParameterUniform(index), glslTypes[parameter.Type]
		uniformType := memberType
		if parameter.Type == manifest.Selector {
			uniformType = "uint"
		}
		fmt.Fprintf(&declarations, "uniform %s %s;\n", uniformType, uniform)
		fmt.Fprintf(&members, "  %s %s;\n", memberType, parameter.Name)
		fmt.Fprintf(&assignments, "  parameters.%s = %s(%s);\n", parameter.Name, memberType, uniform)
	}

	if members.Len() > 0 { // GLSL has no empty structs
		fmt.Fprintf(&declarations, "struct Parameters {\n%s} parameters;\n", &members)
	}
	return fmt.Sprintf("%svoid glimpseLoadParameters() {\n%s}\n", &declarations, &assignments)
}

// generatePassAccessor declares getPass, and a constant for each earlier pass that pass reads.
func (p *Program) generatePassAccessor(pass passProgram) string {
	var declarations, cases strings.Builder
	for _, index := range pass.readPasses {
		constant, uniform := formatPassConstant(p.passes[index].definition.Name), formatPassUniform(index)
		fmt.Fprintf(&declarations, "const int %s = %d;\nuniform samplerBuffer %s;\n", constant, index, uniform)
		fmt.Fprintf(&cases, "  if (pass == %s) return texelFetch(%s, glimpseGetIndex(pixel));\n", constant, uniform)
	}
	return fmt.Sprintf("%svec4 getPass(int pass, ivec2 pixel) {\n%s  return vec4(0.0);\n}\n", &declarations, &cases)
}
