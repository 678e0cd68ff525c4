package gpuscene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/scene"
)

// materialEntry describes a material that is in a materialTable.
type materialEntry struct {
	row       int32 // of its materialRecord
	features  scene.MaterialFeatures
	uvSets    []int // the UV sets that its textures read, at most maxUVSets
	mipmapped []mipmappedTexture
}

// mipmappedTexture is a texture that may read any level of its image.
type mipmappedTexture struct {
	chain *mipChain
	slots SlotMask
}

// materialTable builds the table of a scene's materials, their textures and the mip levels of those.
type materialTable struct {
	rows         table
	worldToScene float64
	entries      map[*scene.Material]*materialEntry
	chainRows    map[*mipChain]int32
	animated     map[materialUse]*scene.Material // the keys of entries for animated materials
}

func newMaterialTable(space Space) *materialTable {
	return &materialTable{
		worldToScene: space.Scale,
		entries:      map[*scene.Material]*materialEntry{},
		chainRows:    map[*mipChain]int32{},
		animated:     map[materialUse]*scene.Material{},
	}
}

// addMaterial appends a material of model unless it is already in the table, and returns its entry.
func (t *materialTable) addMaterial(model *modelRange, material *scene.Material) *materialEntry {
	if entry := t.entries[material]; entry != nil {
		return entry
	}
	entry := &materialEntry{features: material.Features()}
	t.entries[material] = entry

	var textures []textureRecord
	for _, binding := range groupTextures(material) {
		textures = append(textures, t.newTextureRecord(model, binding, entry))
	}

	header := materialRecord{
		firstTexture: int32(len(t.rows)),
		textureCount: int32(len(textures)),
		flags:        getMaterialFlags(material),
	}
	for _, texture := range textures {
		t.rows.add(texture)
		header.slots |= texture.slots
	}
	entry.row = t.rows.add(header)

	for _, values := range t.packMaterial(material) {
		t.rows.add(values)
	}
	return entry
}

// packMaterial returns the rows that follow the header of material.
func (t *materialTable) packMaterial(material *scene.Material) []mgl32.Vec4 {
	parameters := *material
	if material.AlphaMode == scene.Blend {
		// Passes that cannot blend keep the parts whose texture is at least half opaque.
		parameters.AlphaCutoff = material.BaseColor.W() / 2
	}
	return packParameters(&parameters, t.worldToScene)
}

func getMaterialFlags(material *scene.Material) uint32 {
	var flags uint32
	if material.AlphaMode == scene.Blend {
		flags |= blendedFlag
	}
	if material.Unlit {
		flags |= unlitFlag
	}
	if material.SpecularGlossiness {
		flags |= specularGlossinessFlag
	}
	return flags
}

// textureBinding is a texture and the slots of one material that use it.
type textureBinding struct {
	texture scene.Texture
	isSRGB  bool
	slots   SlotMask
}

// groupTextures returns the active textures of material in slot order, so the base color is first. Slots with
// identical textures, such as packed occlusion, roughness and metallic, are merged and therefore sampled once.
func groupTextures(material *scene.Material) []textureBinding {
	var bindings []textureBinding
	for i, texture := range material.ActiveTextures() {
		if texture == nil {
			continue
		}
		slot := scene.Slot(i)
		index := slices.IndexFunc(bindings, func(binding textureBinding) bool {
			return binding.texture == *texture && binding.isSRGB == slot.SRGB()
		})
		if index < 0 || material.IsAnimated {
			index = len(bindings)
			bindings = append(bindings, textureBinding{texture: *texture, isSRGB: slot.SRGB()})
		}
		bindings[index].slots |= NewSlotMask(slot)
	}
	return bindings
}

// newTextureRecord returns the record of binding, and registers its UV set and mip chain in entry.
func (t *materialTable) newTextureRecord(
	model *modelRange, binding textureBinding, entry *materialEntry,
) textureRecord {
	texture := binding.texture
	chain := model.images.chains[imageKey{image: texture.Image, isSRGB: binding.isSRGB}]

	flags := chain.flags | wrapSFlags[texture.WrapS] | wrapTFlags[texture.WrapT]
	if texture.Nearest {
		flags |= nearestFlag
	}
	if texture.MinNearest {
		flags |= minNearestFlag
	}
	if texture.NearestLevel {
		flags |= nearestLevelFlag
	}
	if !texture.NoMipmaps {
		flags |= uint32(len(chain.levels)-1) << maxLevelShift
		entry.mipmapped = append(entry.mipmapped, mipmappedTexture{chain: chain, slots: binding.slots})
	}

	base := chain.levels[0]
	return textureRecord{
		firstLevel: t.addMipChain(model, chain),
		slots:      binding.slots,
		packedSize: uint32(min(base.width, math.MaxUint16)) | uint32(min(base.height, math.MaxUint16))<<16,
		flags:      flags,
		transformU: texture.Transform.Row(0),
		uvSet:      entry.addUVSet(texture.UVSet),
		transformV: texture.Transform.Row(1),
	}
}

// addUVSet returns the index of set in e.uvSets, appending it if necessary. Sets past maxUVSets map to index 0.
func (e *materialEntry) addUVSet(set int) int32 {
	if !slices.Contains(e.uvSets, set) && len(e.uvSets) < maxUVSets {
		e.uvSets = append(e.uvSets, set)
	}
	return int32(max(slices.Index(e.uvSets, set), 0))
}

// addMipChain appends the levels of chain unless they are already in the table, and returns the row of level 0.
func (t *materialTable) addMipChain(model *modelRange, chain *mipChain) int32 {
	if firstRow, ok := t.chainRows[chain]; ok {
		return firstRow
	}

	firstRow := int32(len(t.rows))
	t.chainRows[chain] = firstRow
	for _, level := range chain.levels {
		t.rows.add(mipLevelRecord{firstTexel: int32(model.firstTexel + level.firstTexel), size: level.size()})
	}
	return firstRow
}
