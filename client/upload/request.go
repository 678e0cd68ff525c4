// Package upload builds the render requests of the command-line client from flags and local files.
package upload

import (
	"fmt"
	"slices"
	"strings"

	"glimpse/request"
)

// Request is a render request as untyped JSON. The client does not validate it, so an older client can send a newer
// server's parameters.
type Request map[string]any

// GetValue returns the value at a dotted path such as "output.format", or nil.
func (r Request) GetValue(path string) any {
	var value any = map[string]any(r)
	for name := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	return value
}

// SetValue sets the value at a dotted path, creating parent objects as necessary.
func (r Request) SetValue(path string, value any) error {
	names := strings.Split(path, ".")
	lastIndex := len(names) - 1
	object := r
	for _, name := range names[:lastIndex] {
		if object[name] == nil {
			object[name] = map[string]any{}
		}
		child, ok := object[name].(map[string]any)
		if !ok {
			return fmt.Errorf("cannot set %s: %s is not an object; set an array as a whole, in JSON", path, name)
		}
		object = child
	}
	object[names[lastIndex]] = value
	return nil
}

// With returns a copy of r with the value at each dotted path of values replaced. A nil value restores the default.
// No path may be a prefix of another. r is not modified.
func (r Request) With(values map[string]any) (Request, error) {
	clone := Request(cloneObject(r))
	for path, value := range values {
		if err := clone.SetValue(path, value); err != nil {
			return nil, err
		}
	}
	return clone, nil
}

// cloneObject copies object and its nested objects. Arrays are shared, because SetValue does not modify them.
func cloneObject(object map[string]any) map[string]any {
	clone := make(map[string]any, len(object))
	for name, value := range object {
		if child, ok := value.(map[string]any); ok {
			value = cloneObject(child)
		}
		clone[name] = value
	}
	return clone
}

// GetOutputExtension returns the file extension of the response to this request.
func (r Request) GetOutputExtension() string {
	format, _ := r.GetValue("output.format").(string)
	hasReport := r.GetValue("output.report") == true
	hasViews := r.hasElements("views") || r.GetValue("view_set") != nil
	hasSeveralFiles := hasViews && r.GetValue("output.layout") != "sheet" ||
		r.hasElements("output.stages") || r.hasElements("output.sizes") || r.GetValue("sprites") != nil
	switch {
	case format == "json":
		return ".json"
	case hasReport || hasSeveralFiles:
		return ".zip"
	case format == "jpeg":
		return ".jpg"
	case slices.Contains(request.ImageFormats, format):
		return "." + format
	default:
		return ".png"
	}
}

func (r Request) hasElements(path string) bool {
	list, _ := r.GetValue(path).([]any)
	return len(list) > 0
}

// NormalizeFormat converts a file extension or a format name in any letter case to a value of output.format.
func NormalizeFormat(text string) string {
	name := strings.ToLower(strings.TrimPrefix(text, "."))
	if name == "jpg" {
		return "jpeg"
	}
	return name
}

// visitObjects calls visit for every JSON object in value, parents first.
func visitObjects(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		visit(value)
		for _, child := range value {
			visitObjects(child, visit)
		}
	case []any:
		for _, child := range value {
			visitObjects(child, visit)
		}
	}
}
