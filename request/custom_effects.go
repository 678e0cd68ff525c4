package request

import (
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/internal/apperr"
)

// CustomEffect declares an effect that the operator has installed.
type CustomEffect struct {
	Name        string
	Description string
	Parameters  []Property
	// Stages lists the effect's intermediate images, as EffectStages does for a built-in effect.
	Stages []string
}

// TransformSchema is called by huma. It removes the field Custom, whose entries are members of the object itself.
func (Effects) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	delete(schema.Properties, "Custom")
	schema.Required = nil
	return schema
}

// NewSchema returns the schema of the effect's parameters.
func (e *CustomEffect) NewSchema() *huma.Schema {
	schema := &huma.Schema{
		Type:                 huma.TypeObject,
		Description:          e.Description,
		Properties:           map[string]*huma.Schema{},
		AdditionalProperties: false,
	}
	for _, parameter := range e.Parameters {
		schema.Properties[parameter.Name] = new(*parameter.Schema) // PrecomputeMessages modifies it
	}
	schema.PrecomputeMessages()
	return schema
}

// AddCustomEffects adds a member to the schema of Effects for each of customEffects.
func AddCustomEffects(registry huma.Registry, customEffects []CustomEffect) {
	schema := registry.Schema(reflect.TypeFor[Effects](), false, "")
	for _, effect := range customEffects {
		schema.Properties[effect.Name] = effect.NewSchema()
	}
	schema.PrecomputeMessages()
}

// ValidateCustomEffects checks the custom effects of a request that another parser may have accepted. A stored job can
// outlive the effects that were installed when it was submitted.
func (p *Parser) ValidateCustomEffects(r *Request) error {
	effects := map[string]any{}
	for name, parameters := range r.Effects.Custom {
		effects[name] = parameters
	}
	if err := p.validateSchema(map[string]any{"effects": effects}); err != nil {
		return err
	}
	return p.validateCustomStage(r)
}

// IsCustomStage reports whether stage has the prefix of a custom effect that r enables.
func (r *Request) IsCustomStage(stage string) bool {
	effectName, _, _ := strings.Cut(stage, ".")
	_, isEnabled := r.Effects.Custom[effectName]
	return isEnabled
}

func (p *Parser) validateCustomStage(r *Request) error {
	for _, stage := range r.Output.ListStages() {
		effectName, name, _ := strings.Cut(stage, ".")
		for _, effect := range p.customEffects {
			if effect.Name == effectName && r.IsCustomStage(stage) && !slices.Contains(effect.Stages, name) {
				return apperr.Invalid("output.stage: %.60q is not one of %s.%s",
					stage, effectName, strings.Join(effect.Stages, ", "+effectName+"."))
			}
		}
	}
	return nil
}
