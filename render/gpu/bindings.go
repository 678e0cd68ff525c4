package gpu

import (
	"reflect"
	"strings"
	"sync"
)

// Bindings maps the GLSL names of shader inputs to their values:
//
//   - a storage block takes a *Buffer;
//   - a sampler or image takes a *Texture or an *Image, and an *Image named x also sets the ivec2 xSize;
//   - a plain uniform takes a bool, int, uint32, [4]int, float64, image.Point, image.Rectangle, or an mgl64 vector
//     or matrix, and an array takes a []float32.
//
// Each dispatch must bind every active input of its shader, so that no state carries over between requests. Names
// that the shader does not use are ignored. In debug mode, binding an active input to two values is an error.
type Bindings map[string]any

// Keys under which Bind records what the debug checks need. They are not valid GLSL names.
const (
	strictNamesKey    = "#strict"    // the []string of names that the shader must declare
	conflictKeyPrefix = "#conflict " // followed by a name that was bound to two values
)

// Bind converts a parameter struct to Bindings. Each field sets the input named by its `glsl` tag, or by its own name
// with the first letter in lower case. A nil pointer sets nothing. A field of type Bindings contributes all of its
// inputs.
func Bind(parameters any) Bindings {
	value := reflect.ValueOf(parameters)
	return getParameterLayout(value.Type()).bind(value)
}

// BindStrict is Bind for a struct that belongs to one shader. In debug mode, a dispatch fails if the shader's source
// does not declare an input for each field, in any of its preprocessor branches.
func BindStrict(parameters any) Bindings {
	value := reflect.ValueOf(parameters)
	layout := getParameterLayout(value.Type())
	bindings := layout.bind(value)
	bindings[strictNamesKey] = layout.inputNames
	return bindings
}

// parameterLayout is the cached field list of a parameter struct type.
type parameterLayout struct {
	inputNames   []string
	inputFields  []int // the field index of each input name
	nestedFields []int // the indices of the fields of type Bindings
}

var parameterLayouts sync.Map // reflect.Type to *parameterLayout

func getParameterLayout(structType reflect.Type) *parameterLayout {
	if cached, ok := parameterLayouts.Load(structType); ok {
		return cached.(*parameterLayout)
	}

	layout := &parameterLayout{}
	for field := range structType.Fields() {
		if field.Type == reflect.TypeFor[Bindings]() {
			layout.nestedFields = append(layout.nestedFields, field.Index[0])
			continue
		}
		name := field.Tag.Get("glsl")
		if name == "" {
			name = strings.ToLower(field.Name[:1]) + field.Name[1:]
		}
		layout.inputNames = append(layout.inputNames, name)
		layout.inputFields = append(layout.inputFields, field.Index[0])
	}
	parameterLayouts.Store(structType, layout)
	return layout
}

func (l *parameterLayout) bind(parameters reflect.Value) Bindings {
	count := len(l.inputNames) + 1
	for _, index := range l.nestedFields {
		count += parameters.Field(index).Len()
	}
	bindings := make(Bindings, count)

	for i, index := range l.inputFields {
		if field := parameters.Field(index); field.Kind() != reflect.Pointer || !field.IsNil() {
			bindings.add(l.inputNames[i], field.Interface())
		}
	}
	for _, index := range l.nestedFields {
		for name, value := range parameters.Field(index).Interface().(Bindings) {
			if name != strictNamesKey {
				bindings.add(name, value)
			}
		}
	}
	return bindings
}

// add sets name unless it is already set, and records a conflict if the values differ.
func (b Bindings) add(name string, value any) {
	previous := b[name]
	if previous == nil {
		b[name] = value
	} else if value != nil && !equalValues(previous, value) {
		b[conflictKeyPrefix+name] = true
	}
}

func equalValues(a, b any) bool {
	if reflect.TypeOf(a).Comparable() {
		return a == b
	}
	return reflect.DeepEqual(a, b)
}

// findValue returns the first value that sets has for name, or nil.
func findValue(sets []Bindings, name string) any {
	for _, set := range sets {
		if value := set[name]; value != nil {
			return value
		}
	}
	return nil
}

// hasConflict reports whether sets binds name to more than one value.
func hasConflict(sets []Bindings, name string) bool {
	merged := Bindings{}
	for _, set := range sets {
		merged.add(name, set[name])
	}
	conflictKey := conflictKeyPrefix + name
	return merged[conflictKey] != nil || findValue(sets, conflictKey) != nil
}
