// Package custom runs the effects that an operator defines with a manifest and GLSL files.
//
// The author of a pass writes one function, vec4 effect(ivec2 pixel), and reads its inputs through the accessors in
// accessors.glsl and surface_accessors.glsl. The inputs of a pass are inferred from the identifiers in its source, so
// a frame computes only those that some pass mentions.
package custom

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"

	"glimpse/render/effects/custom/manifest"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

//go:embed *.glsl *.comp
var shaderFiles embed.FS

// channels is a set of the images of the G-buffer.
type channels uint8

const (
	depthChannel channels = 1 << iota
	normalChannel
	albedoChannel
	objectChannel
)

// accessorChannels maps each function of surface_accessors.glsl to the image that it reads.
var accessorChannels = map[string]channels{
	"hasSurface":        depthChannel,
	"getDepth":          depthChannel,
	"getPosition":       depthChannel,
	"getPixelFootprint": depthChannel,
	"getNormal":         normalChannel,
	"getAlbedo":         albedoChannel,
	"getObjectID":       objectChannel,
	"isSelected":        objectChannel,
}

// commentOrIdentifier matches a whole comment, so that the words in it are not taken for identifiers.
var commentOrIdentifier = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|\w+`)

// Program holds the shaders of one effect. Concurrent requests share it.
type Program struct {
	definition manifest.Effect
	passes     []passProgram
	channels   channels // the union over the passes
}

// passProgram holds the inputs and the shaders of one pass.
type passProgram struct {
	definition manifest.Pass
	readsColor bool
	channels   channels
	// readPasses holds the indices of the earlier passes whose results it reads.
	readPasses []int
	// isRead is set if a later pass reads its result.
	isRead bool
	// getShader returns the variant that also stores the result in an image of its own, or the one that does not.
	getShader func(storesResult bool) *gpu.Shader
}

// NewProgram generates the shaders of definition. A context compiles them on first use.
func NewProgram(definition manifest.Effect) *Program {
	p := &Program{definition: definition}
	for _, passDefinition := range definition.Manifest.Passes {
		pass := p.analyzePass(passDefinition)
		for _, index := range pass.readPasses {
			p.passes[index].isRead = true
		}
		pass.getShader = shaders.VariantsFrom(p.generateFiles(pass), passShaderName, pass.listDefines)
		p.channels |= pass.channels
		p.passes = append(p.passes, pass)
	}
	return p
}

// analyzePass finds the inputs of the pass that follows p.passes.
func (p *Program) analyzePass(definition manifest.Pass) passProgram {
	identifiers := map[string]bool{}
	for _, file := range p.definition.ListDependencies(definition.File) {
		for _, identifier := range commentOrIdentifier.FindAllString(p.definition.Sources[file], -1) {
			identifiers[identifier] = true
		}
	}

	pass := passProgram{definition: definition, readsColor: identifiers["getColor"]}
	for accessor, channel := range accessorChannels {
		if identifiers[accessor] {
			pass.channels |= channel
		}
	}
	for index, earlier := range p.passes {
		if identifiers[formatPassConstant(earlier.definition.Name)] {
			pass.readPasses = append(pass.readPasses, index)
		}
	}
	return pass
}

func (p passProgram) listDefines(storesResult bool) map[string]bool {
	defines := p.channels.listDefines()
	defines["GLIMPSE_AFTER_TONE_MAP"] = p.definition.Phase == manifest.AfterToneMap
	defines["GLIMPSE_WRITES_COLOR"] = !p.definition.IsIntermediate
	defines["GLIMPSE_STORES_RESULT"] = storesResult
	return defines
}

func (c channels) listDefines() map[string]bool {
	return map[string]bool{
		"GLIMPSE_HAS_DEPTH":   c&depthChannel != 0,
		"GLIMPSE_HAS_NORMALS": c&normalChannel != 0,
		"GLIMPSE_HAS_ALBEDO":  c&albedoChannel != 0,
		"GLIMPSE_HAS_OBJECTS": c&objectChannel != 0,
	}
}

func formatPassConstant(passName string) string { return "PASS_" + strings.ToUpper(passName) }

// overlayFiles is shaderFiles with additional files, whose names may be absolute paths.
type overlayFiles map[string]string

func (o overlayFiles) Open(name string) (fs.File, error) { return shaderFiles.Open(name) }

func (o overlayFiles) ReadFile(name string) ([]byte, error) {
	if text, ok := o[name]; ok {
		return []byte(text), nil
	}
	return shaderFiles.ReadFile(name)
}
