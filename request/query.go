package request

import (
	"encoding/json/v2"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/internal/apperr"
	"glimpse/internal/jsonutil"
)

// ConvertQuery returns the JSON of the request that a URL's query describes. Each parameter's name is the dotted path
// of a field. The result does not depend on the order of the parameters, and has not been validated.
func (p *Parser) ConvertQuery(query url.Values) ([]byte, error) {
	root := map[string]any{}
	for _, fieldPath := range slices.Sorted(maps.Keys(query)) { // an object precedes its members
		if err := p.setQueryParameter(root, fieldPath, query[fieldPath]); err != nil {
			return nil, apperr.WithFieldPath(fieldPath, err)
		}
	}
	return jsonutil.Marshal(root)
}

func (p *Parser) setQueryParameter(object map[string]any, fieldPath string, values []string) error {
	names := strings.Split(fieldPath, ".")
	if len(names) > maxDepth {
		return apperr.Invalid("the path has more than %d names", maxDepth)
	}
	for _, name := range names[:len(names)-1] {
		if object[name] == nil {
			object[name] = map[string]any{}
		}
		child, isObject := object[name].(map[string]any)
		if !isObject {
			return apperr.Invalid("another parameter sets %s to a value that is not an object", name)
		}
		object = child
	}

	name := names[len(names)-1]
	schema := p.findSchema(names)
	if (len(values) > 1 && schema.Items == nil) || object[name] != nil {
		return apperr.Invalid("the field is set more than once")
	}
	object[name] = decodeQueryValue(schema, strings.Join(values, ",")) // some clients repeat a list's parameter
	return nil
}

// findSchema returns the schema of the field at a path, or an empty schema if there is none.
func (p *Parser) findSchema(names []string) *huma.Schema {
	registry, schema := p.getSchema()
	for _, name := range names {
		schema = schema.Properties[name]
		if schema == nil {
			return &huma.Schema{}
		}
		if schema.Ref != "" {
			schema = registry.SchemaFromRef(schema.Ref)
		}
	}
	return schema
}

// decodeQueryValue reads text as JSON, except that a string needs no quotes and a list needs no brackets. Text that is
// invalid stays a string, for validation to report.
func decodeQueryValue(schema *huma.Schema, text string) any {
	if schema.Items != nil && !strings.HasPrefix(text, "[") {
		var elements []any
		for element := range strings.SplitSeq(text, ",") {
			elements = append(elements, decodeQueryValue(schema.Items, element))
		}
		return elements
	}

	var value any
	if schema.Type == huma.TypeString || json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}
