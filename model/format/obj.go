package format

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"glimpse/model/text"
)

// OBJ is Wavefront OBJ. It references material libraries (MTL), which reference textures.
var OBJ = &Format{
	Name:           "OBJ",
	Extensions:     []string{".obj"},
	UpAxis:         "y",
	Detect:         detectOBJ,
	FindReferences: func(data []byte) ([]string, error) { return FindMaterialLibraries(data), nil },
}

var objKeywords = []string{"v", "vt", "vn", "f", "l", "p", "o", "g", "s", "mtllib", "usemtl"}

// detectOBJ tests the first statement, because the format has no signature.
func detectOBJ(name string, data []byte) bool {
	scanner := text.Scanner{Data: text.TrimBOM(data)}
	for scanner.SkipSpace() && scanner.Data[scanner.Offset] == '#' {
		scanner.ReadLine()
	}
	if slices.Contains(objKeywords, string(scanner.ReadField())) {
		return true
	}
	return hasExtension(name, ".obj") && bytes.Contains(data, []byte("v "))
}

// IsMaterialLibrary reports whether a referenced file is an MTL file, whose own references the model also needs.
func IsMaterialLibrary(name string) bool { return hasExtension(name, ".mtl") }

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

// FindMaterialLibraries returns the distinct file names in the mtllib statements of an OBJ file, in order.
func FindMaterialLibraries(data []byte) []string {
	const keyword = "mtllib"
	data = text.TrimBOM(data)
	var names []string
	isListed := map[string]bool{"": true}
	for {
		before, after, found := bytes.Cut(data, []byte(keyword))
		if !found {
			return names
		}
		lineLength := bytes.IndexAny(after, "\r\n")
		if lineLength < 0 {
			lineLength = len(after)
		}
		data = after[lineLength:]
		if before = bytes.TrimRight(before, " \t"); len(before) > 0 && before[len(before)-1] > '\r' {
			continue // not at the start of a line
		}
		for _, name := range splitLibraryNames(string(after[:lineLength])) {
			if !isListed[name] {
				isListed[name] = true
				names = append(names, name)
			}
		}
	}
}

// splitLibraryNames distinguishes a list of names from one name that contains spaces.
func splitLibraryNames(arguments string) []string {
	fields := strings.Fields(arguments)
	if slices.ContainsFunc(fields, func(field string) bool { return !IsMaterialLibrary(field) }) {
		return []string{trimFileName(arguments)}
	}
	return fields
}

func trimFileName(name string) string { return strings.Trim(name, " \t\r\n\"") }

// mtlTextureKeywords lists, in lower case, the MTL statements whose texture the importer uses.
var mtlTextureKeywords = []string{
	"map_kd", "map_ks", "map_ke", "map_d", "map_pr", "map_pm", "map_ps", "norm", "map_bump", "bump",
}

// MTLTexture holds the arguments of a texture statement.
type MTLTexture struct {
	FileName string
	Options  map[string][]string // by name, such as "-s"
}

// mtlOptionArity holds the maximum number of arguments of each option. All but the first are numbers.
var mtlOptionArity = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-colorspace": 1, "-imfchan": 1,
	"-mm": 2, "-o": 3, "-s": 3, "-t": 3, "-texres": 1, "-type": 1,
}

// ParseMTLTexture parses the rest of a statement whose keyword, in lower case, is given. ok is false unless the
// statement names a texture that the importer uses.
func ParseMTLTexture(keyword string, line text.Scanner) (texture MTLTexture, ok bool) {
	if !slices.Contains(mtlTextureKeywords, keyword) {
		return MTLTexture{}, false
	}
	texture.Options = map[string][]string{}
	for {
		rest := line
		option := string(line.ReadField())
		if mtlOptionArity[option] == 0 {
			texture.FileName = trimFileName(rest.ReadRest())
			return texture, texture.FileName != "" && texture.FileName != "."
		}

		arguments := []string{string(line.ReadField())}
		for len(arguments) < mtlOptionArity[option] {
			lookahead := line
			if _, err := lookahead.ReadFloat(); err != nil {
				break
			}
			arguments = append(arguments, string(line.ReadField()))
		}
		texture.Options[option] = arguments
	}
}

func findMTLTextures(data []byte) []string {
	names := map[string]bool{}
	for scanner := (text.Scanner{Data: text.TrimBOM(data)}); scanner.SkipSpace(); {
		line := scanner.ReadLine()
		keyword := strings.ToLower(string(line.ReadField()))
		if texture, ok := ParseMTLTexture(keyword, line); ok {
			names[texture.FileName] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
