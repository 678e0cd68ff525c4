package request

import (
	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/danielgtaylor/huma/v2"
)

// GroundShadow is a shadow on an invisible ground plane. In JSON, a boolean is short for an object with only enabled.
type GroundShadow struct {
	Enabled  *bool    `json:"enabled,omitempty" doc:"Whether to draw the shadow. Default: true if ground_shadow is an object."`
	Opacity  *float64 `json:"opacity,omitempty" minimum:"0" maximum:"1" default:"1" doc:"Multiplier for the opacity of the shadow."`
	Softness *float64 `json:"softness,omitempty" minimum:"0" maximum:"1" default:"0.5" doc:"How quickly the shadow blurs with the distance from the model."`
}

// groundShadowObject is GroundShadow without its JSON methods.
type groundShadowObject GroundShadow

// IsEnabled reports whether the shadow is drawn.
func (g GroundShadow) IsEnabled() bool { return g.Enabled != nil && *g.Enabled }

// UnmarshalJSONFrom decodes a boolean or an object.
func (g *GroundShadow) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, &g.Enabled)
	}
	g.Enabled = new(true)
	return json.UnmarshalDecode(decoder, (*groundShadowObject)(g))
}

// MarshalJSONTo encodes a disabled shadow as false.
func (g GroundShadow) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if !g.IsEnabled() {
		return encoder.WriteToken(jsontext.False)
	}
	return json.MarshalEncode(encoder, groundShadowObject(g))
}

// TransformSchema admits a boolean in place of the object.
func (GroundShadow) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	schema.Type = ""
	schema.AnyOf = []*huma.Schema{{Type: huma.TypeBoolean}, {Type: huma.TypeObject}}
	return schema
}

// validateGroundShadow checks the members of lighting.ground_shadow, which huma skips because its schema has no single
// type.
func validateGroundShadow(registry huma.Registry, root map[string]any, result *huma.ValidateResult) {
	const fieldPath = "lighting.ground_shadow"
	lighting, _ := root["lighting"].(map[string]any)
	if object, ok := lighting["ground_shadow"].(map[string]any); ok {
		schema := *registry.Map()["GroundShadow"]
		schema.Type = huma.TypeObject
		path := huma.NewPathBuffer([]byte(fieldPath), len(fieldPath))
		huma.Validate(registry, &schema, path, huma.ModeWriteToServer, object, result)
	}
}
