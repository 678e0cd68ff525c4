package effects

import (
	"github.com/danielgtaylor/huma/v2"

	"glimpse/render/effects/custom/manifest"
	"glimpse/request"
)

// maxSelectorEntries equals the limit on the selectors of the built-in effects.
const maxSelectorEntries = 256

// DeclareCustom returns what requests, the OpenAPI document and the playground need to know about definitions.
func DeclareCustom(definitions []manifest.Effect) []request.CustomEffect {
	var declarations []request.CustomEffect
	for _, definition := range definitions {
		declaration := request.CustomEffect{
			Name:        definition.Name,
			Description: definition.Manifest.Description,
			Stages:      definition.Manifest.ListPassNames(),
		}
		for _, parameter := range definition.Manifest.Parameters {
			property := request.Property{Name: parameter.Name, Schema: newParameterSchema(parameter)}
			declaration.Parameters = append(declaration.Parameters, property)
		}
		declarations = append(declarations, declaration)
	}
	return declarations
}

func newParameterSchema(parameter manifest.Parameter) *huma.Schema {
	schema := &huma.Schema{Description: parameter.Description, Default: parameter.Default}
	switch parameter.Type {
	case manifest.Number, manifest.Integer, manifest.Boolean:
		schema.Type = string(parameter.Type)
		schema.Minimum = parameter.Minimum
		schema.Maximum = parameter.Maximum
	case manifest.Color:
		schema.Type = huma.TypeString
		schema.Pattern = manifest.ColorPattern
	case manifest.Vector:
		schema.Type = huma.TypeArray
		schema.Items = &huma.Schema{Type: huma.TypeNumber, Minimum: parameter.Minimum, Maximum: parameter.Maximum}
		schema.MinItems = new(3)
		schema.MaxItems = new(3)
	case manifest.Enum:
		schema.Type = huma.TypeString
		for _, value := range parameter.Values {
			schema.Enum = append(schema.Enum, value)
		}
	case manifest.Selector:
		schema.Type = huma.TypeArray
		schema.Items = &huma.Schema{Type: huma.TypeString}
		schema.MaxItems = new(maxSelectorEntries)
	}
	return schema
}
