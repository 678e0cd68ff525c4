package playground

import (
	"maps"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/codec"
	"glimpse/request"
)

// formSpec is the document from which the page builds its controls.
type formSpec struct {
	Fields []formField `json:"fields"`
	// Stages holds the stage names by effect. The key of the stages that need no effect is "".
	Stages map[string][]string `json:"stages"`
	// Formats holds the values of output.format by name.
	Formats map[string]outputFormat `json:"formats"`
}

// outputFormat describes a value of output.format. One that is both Still and Video is a video if it has a duration.
type outputFormat struct {
	MediaType string `json:"mediaType"`
	Still     bool   `json:"still"`
	Video     bool   `json:"video"`
}

// formField is a request parameter and its OpenAPI schema. For an object, Fields lists its members. For
// a list of objects, ItemFields lists the members of an element.
type formField struct {
	Name       string       `json:"name"`
	Schema     *huma.Schema `json:"schema"`
	Fields     []formField  `json:"fields,omitempty"`
	ItemFields []formField  `json:"itemFields,omitempty"`
}

func newFormSpec(customEffects []request.CustomEffect) formSpec {
	stages := maps.Clone(request.EffectStages)
	stages[""] = request.CoreStages

	fields := listFormFields(request.NewRegistry(), reflect.TypeFor[request.Request]())
	suggestStages(fields)
	effects := findField(fields, "effects")
	for _, effect := range customEffects {
		effects.Fields = append(effects.Fields, newCustomEffectField(effect))
		stages[effect.Name] = effect.Stages
	}
	return formSpec{Fields: fields, Stages: stages, Formats: listOutputFormats()}
}

func findField(fields []formField, name string) *formField {
	return &fields[slices.IndexFunc(fields, func(field formField) bool { return field.Name == name })]
}

// suggestStages sets the values that the control of output.stages suggests.
func suggestStages(fields []formField) {
	items := findField(findField(fields, "output").Fields, "stages").Schema.Items
	for _, stage := range request.CoreStages {
		items.Enum = append(items.Enum, stage)
	}
}

func listOutputFormats() map[string]outputFormat {
	formats := map[string]outputFormat{request.JSON: {MediaType: "application/json", Still: true}}
	for _, format := range codec.Formats {
		description := formats[format.Name]
		description.MediaType = format.MediaType
		description.Still = description.Still || !format.Animated
		description.Video = description.Video || format.Animated
		formats[format.Name] = description
	}
	return formats
}

func newCustomEffectField(effect request.CustomEffect) formField {
	field := formField{Name: effect.Name, Schema: effect.NewSchema()}
	for _, parameter := range effect.Parameters {
		field.Fields = append(field.Fields, formField{Name: parameter.Name, Schema: parameter.Schema})
	}
	return field
}

func listFormFields(registry huma.Registry, structType reflect.Type) []formField {
	var fields []formField
	for _, property := range request.ListProperties(registry, structType) {
		field := formField{Name: property.Name, Schema: property.Schema}
		if property.Schema.Ref != "" {
			field.Fields = listFormFields(registry, registry.TypeFromRef(property.Schema.Ref))
		}
		if items := property.Schema.Items; items != nil && items.Ref != "" {
			field.ItemFields = listFormFields(registry, registry.TypeFromRef(items.Ref))
		}
		fields = append(fields, field)
	}
	return fields
}
