package request

import "glimpse/internal/apperr"

// Values of PunctualLight.Type.
const (
	DirectionalLight = "directional"
	PointLight       = "point"
	SpotLight        = "spot"
)

// PunctualLight has the fields of a light of KHR_lights_punctual, and its placement in world space.
type PunctualLight struct {
	Type           string   `json:"type" enum:"point,spot,directional" doc:"Kind of light."`
	Position       *Vec3    `json:"position,omitempty" doc:"Position in world units. Required for a point or spot light."`
	Direction      *Vec3    `json:"direction,omitempty" doc:"Direction in which the light shines. Required for a directional light. Default for a spot light: toward the center of the subject."`
	Color          Color    `json:"color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" default:"#ffffff" doc:"Color of the light, as sRGB #rrggbb."`
	Intensity      *float64 `json:"intensity,omitempty" minimum:"0" maximum:"1e12" doc:"Illuminance of a directional light, or of another light at a distance of 1 world unit. Default: the value that gives an illuminance of 2 at the center of the subject."`
	Range          *float64 `json:"range,omitempty" exclusiveMinimum:"0" doc:"Distance in world units at which a point or spot light has faded to 0. Default: unlimited."`
	InnerConeAngle *float64 `json:"inner_cone_angle,omitempty" minimum:"0" maximum:"90" default:"0" doc:"Angle from a spot light's axis at which it starts to fade, in degrees."`
	OuterConeAngle *float64 `json:"outer_cone_angle,omitempty" exclusiveMinimum:"0" maximum:"90" default:"45" doc:"Angle from a spot light's axis at which it has faded to 0, in degrees."`
}

func (l PunctualLight) validate() error {
	l = WithDefaults(l)
	switch {
	case l.Type == DirectionalLight && l.Direction == nil:
		return apperr.Invalid("direction: a directional light needs one")
	case l.Type != DirectionalLight && l.Position == nil:
		return apperr.Invalid("position: a %s light needs one", l.Type)
	case l.Direction != nil && *l.Direction == Vec3{}:
		return apperr.Invalid("direction: must not be [0, 0, 0]")
	case *l.InnerConeAngle > *l.OuterConeAngle:
		return apperr.Invalid("inner_cone_angle: %v exceeds outer_cone_angle, %v", *l.InnerConeAngle, *l.OuterConeAngle)
	default:
		return nil
	}
}
