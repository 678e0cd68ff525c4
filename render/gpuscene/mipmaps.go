package gpuscene

import (
	"glimpse/scene"
)

// SlotMask is a bit set of texture slots.
type SlotMask uint32

// AllSlots is the set of all texture slots.
const AllSlots = ^SlotMask(0)

// NewSlotMask returns the set of slots.
func NewSlotMask(slots ...scene.Slot) SlotMask {
	var mask SlotMask
	for _, slot := range slots {
		mask |= 1 << slot
	}
	return mask
}

// EnsureAlphaMaskMipmaps builds the mip levels that the alpha tests of the draws may read.
func (l *DrawList) EnsureAlphaMaskMipmaps() {
	if l.MaskedCount == 0 || l.hasAlphaMaskMipmaps {
		return
	}
	l.ensureMipmaps(NewSlotMask(scene.BaseColorMap), func(draw Draw) bool {
		return draw.AlphaMode == scene.Mask || draw.IsAlphaTested()
	})
	l.hasAlphaMaskMipmaps = true
}

// EnsureTextureMipmaps builds the mip levels of the textures that the draws have in slots.
func (l *DrawList) EnsureTextureMipmaps(slots SlotMask) {
	if slots&^l.mipmappedSlots == 0 {
		return
	}
	l.ensureMipmaps(slots, func(Draw) bool { return true })
	l.mipmappedSlots |= slots
}

// ensureMipmaps builds the mip levels of the textures in slots, for the draws that filter accepts.
func (l *DrawList) ensureMipmaps(slots SlotMask, filter func(Draw) bool) {
	required := map[*mipChain]bool{}
	for _, index := range l.Draws {
		draw := l.Scene.Draws[index]
		for _, texture := range draw.mipmapped {
			if !texture.chain.isBuilt && texture.slots&slots != 0 && filter(draw) {
				required[texture.chain] = true
			}
		}
	}

	// The levels are built in the model's buffer, where other scenes share them.
	for _, model := range l.Scene.models {
		if len(required) > 0 {
			model.images.buildMipmaps(model.arena, required)
		}
		l.Scene.copyMipmaps(model)
	}
}

// copyMipmaps updates the scene's copy of the mip levels of model, if it has one and that is stale.
func (s *Scene) copyMipmaps(model *modelRange) {
	images := &model.images
	if s.texelBuffer == images.buffer || model.mipmapVersion == images.mipmapVersion {
		return
	}

	version := images.mipmapVersion // another job may build more levels during the copy
	offset := texelBytes * images.baseTexelCount
	size := texelBytes*images.texelCount - offset
	s.texelBuffer.CopyRange(texelBytes*model.firstTexel+offset, images.buffer, offset, size)
	model.mipmapVersion = version
}
