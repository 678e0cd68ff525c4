package request

// CoreStages lists the values of Output.Stage that need no effect. The first is the default.
var CoreStages = []string{
	"final", "depth", "normals", "albedo", "ids",
	"position", "camera_normals", "mask", "roughness", "metallic", "flow",
}

// EffectStages lists the intermediate images of each effect, keyed by the effect's JSON name in Effects.
// Output.Stage selects one as "effect.stage", such as "scanner.uv".
var EffectStages = map[string][]string{
	"scanner": {
		"uv", "lines", "glow", "darken", "silhouette",
		"capture_normal", "capture_depth", "capture_id", "capture_water", "icons",
	},
	"xray": {"occluder_depth", "hidden_mask", "highlight", "noise"},
	"obra_dinn": {
		"shadow_map", "diffuse", "normals", "positions", "faces", "blinn_phong", "shadow", "lit",
		"luminance", "dither", "edges",
	},
}
