package api

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/internal/jsonutil"
	"glimpse/request"
)

const schemaReferencePrefix = "#/components/schemas/"

// schemaSet derives the document's schemas from Go types.
type schemaSet struct {
	registry      huma.Registry
	responseTypes request.ResponseTypes
	typesByName   map[string]reflect.Type
}

func newSchemaSet(responseTypes request.ResponseTypes, customEffects []request.CustomEffect) *schemaSet {
	s := &schemaSet{responseTypes: responseTypes, typesByName: map[string]reflect.Type{}}
	s.registry = huma.NewMapRegistry(schemaReferencePrefix, s.chooseName)
	s.get(reflect.TypeFor[request.Request]()) // first, so that its types get the unqualified names
	request.AddCustomEffects(s.registry, customEffects)

	asset := s.get(reflect.TypeFor[Asset]())
	asset.Description = "A file and its content. The optional fields depend on whether it is a model or an image."
	for _, descriptionType := range responseTypes.Descriptions {
		maps.Copy(asset.Properties, huma.SchemaFromType(s.registry, descriptionType).Properties)
	}
	s.addReport()
	return s
}

func (s *schemaSet) addReport() {
	effects := &huma.Schema{
		Type:                 huma.TypeObject,
		Description:          "The report of each enabled effect, by its name.",
		Properties:           map[string]*huma.Schema{},
		AdditionalProperties: &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}, // a custom effect
	}
	s.get(s.responseTypes.Report).Properties["effects"] = s.add("EffectReports", effects)
	for _, name := range slices.Sorted(maps.Keys(s.responseTypes.EffectReports)) {
		effects.Properties[name] = s.getReference(s.responseTypes.EffectReports[name])
	}
}

// chooseName returns the type's name, preceded by its package's if that is an effect or another type has the name.
func (s *schemaSet) chooseName(valueType reflect.Type, hint string) string {
	for valueType.Kind() == reflect.Pointer {
		valueType = valueType.Elem()
	}
	name := huma.DefaultSchemaNamer(valueType, hint)
	if valueType.Kind() != reflect.Struct {
		return name
	}

	owner, isTaken := s.typesByName[name]
	if (isTaken && owner != valueType) || strings.Contains(valueType.PkgPath(), "/render/effects/") {
		packageName := path.Base(valueType.PkgPath())
		name = strings.ToUpper(packageName[:1]) + packageName[1:] + name
	}
	s.typesByName[name] = valueType
	return name
}

func (s *schemaSet) get(valueType reflect.Type) *huma.Schema {
	return s.registry.Schema(valueType, false, "")
}

func (s *schemaSet) getReference(valueType reflect.Type) *huma.Schema {
	return s.registry.Schema(valueType, true, "")
}

// add registers a schema that has no Go type, and returns a reference to it.
func (s *schemaSet) add(name string, schema *huma.Schema) *huma.Schema {
	s.registry.Map()[name] = schema
	return &huma.Schema{Ref: schemaReferencePrefix + name}
}

// addJobRequest returns a reference to the schema of a request with the additional fields of a job.
func (s *schemaSet) addJobRequest() *huma.Schema {
	delivery := huma.SchemaFromType(s.registry, reflect.TypeFor[request.Delivery]()).Properties
	output := huma.SchemaFromType(s.registry, reflect.TypeFor[request.Output]())
	output.Properties["upload_url"] = delivery["upload_url"]

	metadata := s.get(reflect.TypeFor[request.Metadata]())
	metadata.Description = fmt.Sprintf("Strings that are returned in the job and its webhook, up to %d bytes in total.",
		request.MaxMetadataBytes)

	job := huma.SchemaFromType(s.registry, reflect.TypeFor[request.Request]())
	job.Properties["webhook"] = delivery["webhook"]
	job.Properties["metadata"] = metadata
	job.Properties["output"] = s.add("JobOutput", output)
	return s.add("JobRequest", job)
}

// adaptToEncoding corrects the schemas where huma's conventions differ from the server's behaviour.
func (s *schemaSet) adaptToEncoding() {
	for name, schema := range s.registry.Map() {
		for _, property := range schema.Properties {
			adaptProperty(property)
		}
		if structType, exists := s.typesByName[name]; exists {
			for _, field := range reflect.VisibleFields(structType) {
				adaptField(schema, field)
			}
		}
	}
}

func adaptProperty(property *huma.Schema) {
	// Generated clients send a schema's defaults. That would override those of a sample or an effect, and conflict
	// with fields such as camera.position.
	if property.Default != nil {
		text, _ := jsonutil.Marshal(property.Default) // the value was decoded from JSON
		property.Description += " Default: " + strings.Trim(string(text), `"`) + "."
		property.Default = nil
	}
	for schema := property; schema.Items != nil && schema.Nullable; schema = schema.Items {
		schema.Nullable = false // a nil slice is encoded as []
	}
	for _, member := range property.Properties { // the parameters of a custom effect
		adaptProperty(member)
	}
}

func adaptField(parent *huma.Schema, field reflect.StructField) {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	property, exists := parent.Properties[name]
	switch {
	case !exists:
	case strings.Contains(options, "string"):
		parent.Properties[name] = &huma.Schema{Type: huma.TypeString, Description: property.Description}
	case field.Type.Kind() == reflect.Pointer && property.Ref != "" && options == "":
		parent.Properties[name] = &huma.Schema{OneOf: []*huma.Schema{property, {Type: "null"}}}
	}
}
