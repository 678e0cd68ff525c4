package gpuscene

import (
	"slices"
	"unsafe"

	"glimpse/render/gpu"
	"glimpse/scene"
)

// materialUse identifies a material of one placement.
type materialUse struct{ placement, index int }

// getMaterial returns the material of draw. Placements of one model can play different clips, so each gets its own copy
// of an animated material, and therefore its own rows in the table.
func (t *materialTable) getMaterial(layout *scene.Layout, draw scene.Draw) *scene.Material {
	use := materialUse{placement: layout.Objects[draw.Object].Placement, index: draw.Material}
	material := &layout.Placements[use.placement].Model.Materials[use.index]
	if !material.IsAnimated {
		return material
	}
	if t.animated[use] == nil {
		t.animated[use] = new(*material)
	}
	return t.animated[use]
}

// computePosedRows returns the table with the values of pose, or nil if no material is animated.
func (t *materialTable) computePosedRows(pose *scene.Pose) table {
	if len(t.animated) == 0 {
		return nil
	}
	const rowsPerTexture = int32((unsafe.Sizeof(textureRecord{}) + unsafe.Sizeof(row{}) - 1) / unsafe.Sizeof(row{}))

	rows := slices.Clone(t.rows)
	for use, rest := range t.animated {
		material := pose.GetMaterial(use.placement, use.index)
		headerRow := t.entries[rest].row
		copy(gpu.Bytes(rows[headerRow+1:]), gpu.Bytes(t.packMaterial(material)))

		// The texture records precede the header. Those of an animated material are not merged.
		textures := groupTextures(material)
		for i, binding := range textures {
			record := (*textureRecord)(unsafe.Pointer(&rows[headerRow-rowsPerTexture*int32(len(textures)-i)]))
			record.transformU = binding.texture.Transform.Row(0)
			record.transformV = binding.texture.Transform.Row(1)
		}
	}
	return rows
}
