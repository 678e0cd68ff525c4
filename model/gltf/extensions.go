package gltf

import (
	"slices"

	"glimpse/internal/apperr"
)

// supportedExtensions lists the extensions that the importer implements.
var supportedExtensions = []string{
	"CESIUM_RTC",
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_avif",
	"EXT_texture_webp",
	"KHR_animation_pointer",
	"KHR_draco_mesh_compression",
	"KHR_lights_punctual",
	"KHR_materials_anisotropy",
	"KHR_materials_clearcoat",
	"KHR_materials_diffuse_transmission",
	"KHR_materials_dispersion",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_iridescence",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_variants",
	"KHR_materials_volume",
	"KHR_mesh_quantization",
	"KHR_meshopt_compression",
	"KHR_node_visibility",
	"KHR_texture_basisu",
	"KHR_texture_transform",
}

// nonVisualExtensions lists the extensions that do not affect the image: metadata, audio, physics and editor state.
var nonVisualExtensions = []string{
	"AGI_stk_metadata",
	"EXT_feature_metadata",
	"EXT_instance_features",
	"EXT_mesh_features",
	"EXT_mesh_manifold",
	"EXT_structural_metadata",
	"FB_ngon_encoding",
	"GRIFFEL_bim_data",
	"KHR_audio",
	"KHR_audio_emitter",
	"KHR_implicit_shapes",
	"KHR_node_hoverability",
	"KHR_node_selectability",
	"KHR_physics_rigid_bodies",
	"KHR_xmp",
	"KHR_xmp_json_ld",
	"MSFT_audio_emitter",
	"OMI_audio_emitter",
	"OMI_collider",
	"OMI_physics_body",
	"OMI_physics_joint",
	"OMI_physics_shape",
}

// checkExtensions rejects an unsupported extension that the file requires, and warns of one that it only uses.
func (r *reader) checkExtensions() error {
	if names := filterUnsupported(r.doc.ExtensionsRequired); len(names) > 0 {
		return apperr.Invalid("extensionsRequired: Glimpse does not support %s: export the model without it",
			apperr.QuoteNames(names))
	}
	for _, name := range filterUnsupported(r.doc.ExtensionsUsed) {
		r.session.Warnings.Addf("ignored the extension %.80q", name)
	}
	return nil
}

// filterUnsupported overwrites names.
func filterUnsupported(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains(supportedExtensions, name) || slices.Contains(nonVisualExtensions, name)
	})
}
