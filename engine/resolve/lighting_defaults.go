package resolve

import (
	"glimpse/request"
)

// presetSuns holds the sun that belongs to each preset. An environment without an entry is the only light, unless the
// request describes a sun.
var presetSuns = map[string]request.Sun{
	"studio":   {Intensity: new(1.2)},
	"outdoor":  {Intensity: new(2.0)},
	"soft":     {Intensity: new(0.5), Elevation: new(60.0), AngularRadius: new(12.0)},
	"dramatic": {Intensity: new(2.2), Elevation: new(48.0), Color: "#fff4e6"},
	"sunset":   {Intensity: new(3.2), Elevation: new(14.0), Color: "#ffc78f"},
}

// defaultSun completes a sun that presetSuns or the request describes only in part.
var defaultSun = request.Sun{Intensity: new(2.0), Elevation: new(50.0), AngularRadius: new(3.0), Color: "#ffffff"}

// applyLightingDefaults sets the fields whose defaults depend on other fields. It runs before the fields' own defaults
// are applied.
func (r *Request) applyLightingDefaults() {
	lighting := &r.Lighting
	if lighting.ToneMapUnlit == nil {
		lighting.ToneMapUnlit = new(lighting.ToneMap != "" || len(r.EnabledEffects) > 0)
	}
	if lighting.GroundShadow.Enabled == nil {
		lighting.GroundShadow.Enabled = new(false)
	}
	if lighting.Environment.Preset == "none" {
		lighting.Environment.Intensity = new(0.0)
	}

	presetSun, hasPresetSun := presetSuns[request.WithDefaults(lighting.Environment).Preset]
	if !hasPresetSun || lighting.Environment.IsSet() {
		presetSun = request.Sun{}
		if sun := lighting.Sun; sun.Azimuth == nil && sun.Elevation == nil && sun.Color == "" {
			presetSun.Intensity = new(0.0)
		}
	}
	// Soft shadows share the pass of ambient occlusion, so a request that saves its cost saves both.
	if lighting.AmbientOcclusion != nil && *lighting.AmbientOcclusion == 0 {
		presetSun.AngularRadius = new(0.0)
	}
	request.MergeDefaults(&lighting.Sun, presetSun)
	request.MergeDefaults(&lighting.Sun, defaultSun)
}
