package request

import (
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
)

// NewRegistry returns a schema registry whose references point to the components of an OpenAPI document. In it,
// Effects also has a member for each of customEffects.
func NewRegistry(customEffects ...CustomEffect) huma.Registry {
	registry := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	AddCustomEffects(registry, customEffects)
	return registry
}

// Property is a JSON member of a struct type.
type Property struct {
	Name   string
	Schema *huma.Schema
}

// ListProperties returns the properties of structType, including promoted fields, in declaration order. That order
// keeps related parameters together, and a schema does not record it.
func ListProperties(registry huma.Registry, structType reflect.Type) []Property {
	schemas := registry.Schema(structType, false, "").Properties

	var properties []Property
	for _, field := range reflect.VisibleFields(structType) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if schema, ok := schemas[name]; ok {
			properties = append(properties, Property{Name: name, Schema: schema})
		}
	}
	return properties
}

// Parser parses the requests of a server that has a set of custom effects. It is safe for concurrent use.
type Parser struct {
	customEffects []CustomEffect
	// getSchema returns the schema of Request and the registry that resolves its references.
	getSchema func() (huma.Registry, *huma.Schema)
}

// NewParser returns a parser that accepts the built-in effects and customEffects.
func NewParser(customEffects ...CustomEffect) *Parser {
	return &Parser{
		customEffects: customEffects,
		getSchema: sync.OnceValues(func() (huma.Registry, *huma.Schema) {
			registry := NewRegistry(customEffects...)
			return registry, registry.Schema(reflect.TypeFor[Request](), false, "")
		}),
	}
}

var builtInParser = NewParser()

func init() {
	// By default, huma searches for each absent field case-insensitively.
	huma.ValidateStrictCasing = true
}
