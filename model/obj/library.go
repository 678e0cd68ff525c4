package obj

import (
	"context"
	"math"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/model/format"
	"glimpse/model/mesh"
	"glimpse/model/text"
	"glimpse/model/vfs"
)

// materialDef holds the statements of one "newmtl" block. Its keys are in lower case.
type materialDef struct {
	libraryName string
	numbers     map[string][]float32
	textures    map[string]format.MTLTexture
}

// numberKeywords lists the statements with numbers that the importer uses.
var numberKeywords = []string{
	"kd", "ks", "ke", "ns", "d", "tr", "pr", "pm", "ps", "pc", "pcr",
}

// readMaterials adds the materials that the parts use. An OBJ file is often passed around without its library, so a
// missing library or material is only a warning.
func (r *reader) readMaterials(ctx context.Context) error {
	session := r.document.Session
	defs := map[string]*materialDef{} // has a key for each used name
	for _, current := range r.parts {
		defs[current.material] = nil
	}
	if err := session.Budget.Reserve(mesh.MaterialBytes * len(defs)); err != nil {
		return err
	}
	hasAllLibraries, err := r.readLibraries(ctx, defs)
	if err != nil {
		return err
	}

	r.materialIndices = map[string]int{}
	for _, current := range r.parts {
		name := current.material
		if _, isAdded := r.materialIndices[name]; isAdded {
			continue
		}
		material := mesh.NewDefaultMaterial(r.total.colors > 0)
		if def := defs[name]; def != nil {
			material = r.convertMaterial(def)
		} else if name != "" && name != "(null)" && hasAllLibraries {
			session.Warnings.Addf("no material library defines %.80q: used a neutral material", name)
		}
		material.Name = name
		r.materialIndices[name] = r.document.AddMaterial(material)
	}
	return nil
}

// readLibraries sets the values of defs, and reports whether every library exists.
func (r *reader) readLibraries(ctx context.Context, defs map[string]*materialDef) (hasAll bool, err error) {
	session := r.document.Session
	hasAll = true
	isRead := map[string]bool{}
	for _, name := range format.FindMaterialLibraries(r.data) {
		library, err := session.ReadReferenceFrom(session.ModelName, name)
		switch {
		case ctx.Err() != nil:
			return false, ctx.Err()
		case apperr.KindOf(err) == apperr.InvalidInput:
			session.Warnings.Addf("cannot read the material library %.200q: used a neutral material; "+
				"send it and its textures with the model", name)
			hasAll = false
		case err != nil:
			return false, err
		case !isRead[library.Name]:
			isRead[library.Name] = true
			r.parseLibrary(library, defs)
		}
	}
	return hasAll, nil
}

// parseLibrary sets each nil value of defs that library defines. A file without "usemtl" gets the first material.
func (r *reader) parseLibrary(library vfs.File, defs map[string]*materialDef) {
	var current *materialDef
	data := normalizeLines(text.TrimBOM(format.ConvertUTF16(library.Data)))
	invalidOffset := len(data)
	for scanner := (text.Scanner{Data: data}); scanner.SkipSpace(); {
		offset := scanner.Offset
		line := scanner.ReadLine()
		keyword := strings.ToLower(string(line.ReadField()))
		if keyword == "newmtl" {
			current = beginMaterial(defs, line.ReadRest(), library.Name)
		}
		if current == nil {
			continue
		}
		if texture, ok := format.ParseMTLTexture(keyword, line); ok {
			current.textures[keyword] = texture
		} else if slices.Contains(numberKeywords, keyword) && !current.addNumbers(keyword, line) {
			invalidOffset = min(invalidOffset, offset)
		}
	}
	if invalidOffset < len(data) {
		err := text.WithLineNumber(data, invalidOffset, apperr.Invalid("the statement has no valid number"))
		r.document.Session.Warnings.Addf("%.200q: %v: ignored it", library.Name, err)
	}
}

// beginMaterial returns nil if the material is unused or already defined.
func beginMaterial(defs map[string]*materialDef, name, libraryName string) *materialDef {
	if _, hasUnnamed := defs[""]; hasUnnamed && len(defs) == 1 {
		name = ""
	}
	if def, isUsed := defs[name]; !isUsed || def != nil {
		return nil
	}
	defs[name] = &materialDef{
		libraryName: libraryName,
		numbers:     map[string][]float32{},
		textures:    map[string]format.MTLTexture{},
	}
	return defs[name]
}

// addNumbers stores up to three finite numbers, and reports whether there is any.
func (d *materialDef) addNumbers(keyword string, line text.Scanner) bool {
	numbers := readFiniteNumbers(line)
	if numbers != nil {
		d.numbers[keyword] = numbers
	}
	return numbers != nil
}

// readFiniteNumbers returns up to three leading numbers of line.
func readFiniteNumbers(line text.Scanner) []float32 {
	const maxMagnitude = 1e9
	var numbers []float32
	for len(numbers) < 3 {
		number, err := line.ReadFloat()
		if err != nil || !(math.Abs(number) <= maxMagnitude) {
			break
		}
		numbers = append(numbers, float32(number))
	}
	return numbers
}
