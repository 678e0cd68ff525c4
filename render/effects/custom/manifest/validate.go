package manifest

import (
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"math"
	"regexp"
	"slices"
)

const (
	maxNameLength = 32
	// maxPasses keeps a shader's inputs within the 16 texture units that OpenGL guarantees.
	maxPasses     = 8
	maxParameters = 64
	// maxMagnitude is the largest bound. Every integer up to it is exact in single precision.
	maxMagnitude = 1 << 24
)

var (
	// validName matches the names that are safe in GLSL, field paths, HTTP headers and metric labels.
	validName  = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)
	validColor = regexp.MustCompile(ColorPattern)
)

// expectedDefaults describes the default of each parameter type.
var expectedDefaults = map[Type]string{
	Number:   "a number from minimum to maximum",
	Integer:  "an integer from minimum to maximum",
	Boolean:  "true or false",
	Color:    `a color such as "#ff8000"`,
	Vector:   "an array of three numbers from minimum to maximum",
	Enum:     "one of values",
	Selector: "no default, because an absent selector selects the scene's subject",
}

func validateName(name string) error {
	if len(name) > maxNameLength || !validName.MatchString(name) {
		return fmt.Errorf("%q must be in snake_case and have at most %d characters", name, maxNameLength)
	}
	return nil
}

// validateNames checks that names are valid and distinct. getPointer locates the name at an index.
func validateNames(names []string, getPointer func(index int) jsontext.Pointer) error {
	for index, name := range names {
		if err := validateName(name); err != nil {
			return newFieldError(getPointer(index), "%v", err)
		}
		if slices.Contains(names[:index], name) {
			return newFieldError(getPointer(index), "%q is a duplicate", name)
		}
	}
	return nil
}

func newPointer(format string, args ...any) jsontext.Pointer {
	return jsontext.Pointer(fmt.Sprintf(format, args...))
}

func (e *Effect) validate() error {
	if e.Manifest.Description == "" {
		return newFieldError("/description", "the field is required")
	}
	return cmp.Or(validateParameters(e.Manifest.Parameters), e.validatePasses())
}

func validateParameters(parameters []Parameter) error {
	if len(parameters) > maxParameters {
		return newFieldError("/parameters", "there are %d, and the maximum is %d", len(parameters), maxParameters)
	}

	var names []string
	selectorCount := 0
	for index, parameter := range parameters {
		pointer := newPointer("/parameters/%d", index)
		if err := parameter.validate(pointer); err != nil {
			return err
		}
		if parameter.Type == Selector {
			selectorCount++
		}
		if selectorCount > MaxSelectors {
			return newFieldError(pointer, "an effect has at most %d selectors", MaxSelectors)
		}
		names = append(names, parameter.Name)
	}
	return validateNames(names, func(index int) jsontext.Pointer { return newPointer("/parameters/%d/name", index) })
}

func (p *Parameter) validate(pointer jsontext.Pointer) error {
	expectedDefault, isKnownType := expectedDefaults[p.Type]
	switch {
	case !isKnownType:
		return newFieldError(pointer+"/type", "expected number, integer, boolean, color, vector, enum or selector")
	case p.Description == "":
		return newFieldError(pointer+"/description", "the field is required")
	case (p.Type == Enum) != (len(p.Values) > 0):
		return newFieldError(pointer+"/values", "an enum requires values, and no other type has any")
	case p.Type.IsNumeric() != (p.Minimum != nil) || p.Type.IsNumeric() != (p.Maximum != nil):
		return newFieldError(pointer, "a number, integer or vector requires minimum and maximum; no other type does")
	case p.Type.IsNumeric() && (*p.Minimum < -maxMagnitude || *p.Minimum > *p.Maximum || *p.Maximum > maxMagnitude):
		return newFieldError(pointer+"/minimum", "expected -%d <= minimum <= maximum <= %[1]d", maxMagnitude)
	case !p.hasValidDefault():
		return newFieldError(pointer+"/default", "expected %s", expectedDefault)
	}
	return validateNames(p.Values, func(index int) jsontext.Pointer {
		return newPointer("%s/values/%d", pointer, index)
	})
}

func (p *Parameter) hasValidDefault() bool {
	isOutOfRange := func(value any) bool {
		number, isNumber := value.(float64)
		return !isNumber || number < *p.Minimum || number > *p.Maximum
	}
	switch value := p.Default.(type) {
	case float64:
		return (p.Type == Number || p.Type == Integer && value == math.Trunc(value)) && !isOutOfRange(value)
	case bool:
		return p.Type == Boolean
	case string:
		return p.Type == Color && validColor.MatchString(value) || slices.Contains(p.Values, value)
	case []any:
		return p.Type == Vector && len(value) == 3 && !slices.ContainsFunc(value, isOutOfRange)
	default:
		return p.Type == Selector && value == nil
	}
}

func (e *Effect) validatePasses() error {
	passes := e.Manifest.Passes
	if len(passes) == 0 || len(passes) > maxPasses {
		return newFieldError("/passes", "expected 1 to %d passes, not %d", maxPasses, len(passes))
	}
	getNamePointer := func(index int) jsontext.Pointer { return newPointer("/passes/%d/name", index) }
	if err := validateNames(e.Manifest.ListPassNames(), getNamePointer); err != nil {
		return err
	}

	for index, pass := range passes {
		pointer := newPointer("/passes/%d", index)
		if err := e.validateSourceName(pass.File); err != nil {
			return newFieldError(pointer+"/file", "%v", err)
		}
		switch {
		case pass.Phase != BeforeToneMap && pass.Phase != AfterToneMap:
			return newFieldError(pointer+"/phase", "expected %s or %s", BeforeToneMap, AfterToneMap)
		case index > 0 && pass.Phase == BeforeToneMap && passes[index-1].Phase == AfterToneMap:
			return newFieldError(pointer+"/phase", "a %s pass cannot follow an %s pass", BeforeToneMap, AfterToneMap)
		case index == len(passes)-1 && pass.IsIntermediate:
			return newFieldError(pointer+"/intermediate", "the last pass cannot be intermediate: no pass would read it")
		}
	}
	return nil
}
