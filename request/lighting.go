package request

// Lighting holds the lights of a scene, its exposure and its tone mapping.
type Lighting struct {
	Environment       Environment     `json:"environment,omitzero" doc:"Image-based lighting: a preset, or the source of an equirectangular .hdr image."`
	Sun               Sun             `json:"sun,omitzero" doc:"Directional light."`
	PunctualLights    []PunctualLight `json:"punctual_lights,omitempty" maxItems:"64" doc:"Point, spot and directional lights, in addition to those of the model."`
	Lights            *float64        `json:"lights,omitempty" minimum:"0" maximum:"1000" doc:"Intensity multiplier for the lights defined in the model; 0 disables them. Default: 1, or less if they would overexpose the image, as intensities in lux and candela do."`
	Shadows           *bool           `json:"shadows,omitempty" default:"true" doc:"Whether the sun and the punctual lights cast shadows."`
	MaxShadowedLights *int            `json:"max_shadowed_lights,omitempty" minimum:"0" maximum:"16" default:"4" doc:"Number of punctual lights that cast shadows: those of punctual_lights, and then the model's brightest."`
	FollowCamera      *bool           `json:"follow_camera,omitempty" default:"false" doc:"Whether the sun, the environment and punctual_lights turn with the camera's azimuth, so that every view and frame is lit like the first."`
	GroundShadow      GroundShadow    `json:"ground_shadow,omitzero" doc:"Soft shadow on an invisible ground plane under the model: true, false (the default), or an object."`
	AmbientOcclusion  *float64        `json:"ambient_occlusion,omitempty" minimum:"0" maximum:"2" default:"1" doc:"Strength with which surfaces block the environment's light from each other. 1 approximates a path tracer, and 0 turns it off."`
	FillLight         *float64        `json:"fill_light,omitempty" minimum:"0" maximum:"1" doc:"Fraction of the environment's light that passes through walls and roofs, in spite of ambient occlusion. Default: 0, or up to 1 if the camera is inside a room."`
	Haze              *float64        `json:"haze,omitempty" minimum:"0" maximum:"20" default:"0" doc:"Density of fog that blends distant surfaces into the environment, as the optical depth along the diagonal of the scene's bounds."`
	Exposure          *float64        `json:"exposure,omitempty" minimum:"0" maximum:"1000" default:"1" doc:"Linear multiplier for all light, applied before tone mapping."`
	Bloom             *float64        `json:"bloom,omitempty" minimum:"0" maximum:"2" default:"0" doc:"Strength of the bloom around pixels brighter than white. With the scanner or x-ray effect the default is 0.6."`
	ToneMap           string          `json:"tone_map,omitempty" enum:"neutral,aces,agx,none" default:"neutral" doc:"Tone mapping operator: Khronos PBR Neutral, ACES, AgX, or none, which clamps. With the scanner or x-ray effect the default is aces."`
	ToneMapUnlit      *bool           `json:"tone_map_unlit,omitempty" doc:"Whether tone mapping also applies to unlit materials, which otherwise show their base color exactly. Default: true if tone_map is set or an effect is on; otherwise false."`
}

// Environment configures image-based lighting.
type Environment struct {
	Source
	Preset    string   `json:"preset,omitempty" enum:"studio,soft,dramatic,outdoor,sunset,uniform,none" default:"studio" doc:"Built-in environment. It also sets the defaults of the sun."`
	Intensity *float64 `json:"intensity,omitempty" minimum:"0" maximum:"100" default:"1" doc:"Intensity multiplier for the environment."`
	Rotation  *float64 `json:"rotation,omitempty" minimum:"-3600" maximum:"3600" doc:"Rotation around the +Y axis, in degrees. Default: 0; with follow_camera, the azimuth of the first camera minus 30."`
}

// Sun is a directional light.
type Sun struct {
	Azimuth       *float64 `json:"azimuth,omitempty" minimum:"-3600" maximum:"3600" doc:"Angle around the Y axis, in degrees. At 0 the light comes from +Z, at 90 from +X. Default: 45 degrees to the right of the camera in the first frame."`
	Elevation     *float64 `json:"elevation,omitempty" minimum:"-90" maximum:"90" doc:"Angle above the horizontal plane, in degrees. Default: 50, or what the preset sets."`
	Intensity     *float64 `json:"intensity,omitempty" minimum:"0" maximum:"100" doc:"Illuminance. At pi, a white surface that faces the sun has a linear value of 1. Default: what the preset sets, which is 1.2 for studio. With uniform, none or an image it is 0, or 2 if the azimuth, elevation or color is set."`
	AngularRadius *float64 `json:"angular_radius,omitempty" minimum:"0" maximum:"15" doc:"Angular radius of the sun's disk, in degrees. Shadows soften with it, and with the distance from their caster. Default: 3, or 0 if ambient_occlusion is 0."`
	Color         Color    `json:"color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" doc:"Color of the light, as sRGB #rrggbb. Default: #ffffff, or what the preset sets."`
}
