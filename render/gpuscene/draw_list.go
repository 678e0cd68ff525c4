package gpuscene

import (
	"slices"

	"glimpse/render/gpu"
	"glimpse/scene"
)

// DrawList is a subset of a scene's draws, ready to rasterize.
type DrawList struct {
	Scene *Scene
	// Draws holds indices into Scene.Draws.
	Draws []int
	// ClusterIndices holds cluster indices: first Solid clusters without an alpha test, then Masked clusters with one.
	ClusterIndices          *gpu.Buffer
	SolidCount, MaskedCount int
	// Features is the union of the features of the draws' materials.
	Features scene.MaterialFeatures
	// HasTransmission is set if the material of any draw has transmission.
	HasTransmission bool
	// HasUnlit is set if any draw has an unlit material, or consists of points or lines.
	HasUnlit bool
	// Overdraw is measured by package raster: the highest ratio so far of the area of the large triangles' bounds to
	// that of the view, and the number of measurements.
	Overdraw struct {
		Max         float64
		SampleCount int
	}

	mipmappedSlots      SlotMask // the slots whose textures have all their mip levels
	hasAlphaMaskMipmaps bool
}

// NewDrawList lists the draws that filter accepts, in a buffer from arena. If alphaTestBlended is set, a blended
// surface covers only the samples at which its texture is at least half opaque; otherwise it covers all its samples.
func (s *Scene) NewDrawList(arena *gpu.Arena, filter func(draw int) bool, alphaTestBlended bool) *DrawList {
	list := &DrawList{Scene: s}
	var solid, masked []uint32
	for index, draw := range s.Draws {
		if !filter(index) {
			continue
		}
		list.Draws = append(list.Draws, index)
		list.Features |= draw.features
		isPointsOrLines := s.Layout.Draws[index].Primitive.Topology != scene.Triangles
		list.HasUnlit = list.HasUnlit || draw.Material.Unlit || isPointsOrLines
		if draw.AlphaMode == scene.Mask || alphaTestBlended && draw.IsAlphaTested() {
			masked = draw.appendClusterIndices(masked)
		} else {
			solid = draw.appendClusterIndices(solid)
		}
	}

	list.HasTransmission = list.Features.Contains(scene.HasTransmission)
	list.SolidCount = len(solid)
	list.MaskedCount = len(masked)
	list.ClusterIndices = arena.BufferOf(gpu.Bytes(append(solid, masked...)))
	return list
}

// createStandardDrawLists creates the lists that every frame may use.
func (s *Scene) createStandardDrawLists() {
	isBlended := func(draw int) bool { return s.Draws[draw].AlphaMode == scene.Blend }
	s.Opaque = s.NewDrawList(s.arena, func(draw int) bool { return !isBlended(draw) }, false)
	s.Blended = s.NewDrawList(s.arena, isBlended, false)
	s.AllDraws = s.NewDrawList(s.arena, func(int) bool { return true }, true)
	s.ShadowCasters = s.NewDrawList(s.arena, s.castsShadow, true)

	isSolid := func(draw int) bool { return !isBlended(draw) || s.castsShadow(draw) }
	s.SolidSurfaces = s.Opaque
	if slices.ContainsFunc(s.Blended.Draws, isSolid) {
		s.SolidSurfaces = s.NewDrawList(s.arena, isSolid, true)
	}

	if s.AllDraws.HasTransmission {
		isTransparent := func(draw int) bool { return isBlended(draw) || s.isTransmissive(draw) }
		s.Transmissive = s.NewDrawList(s.arena, s.isTransmissive, false)
		s.Transparent = s.NewDrawList(s.arena, isTransparent, false)
		s.NonTransparent = s.NewDrawList(s.arena, func(draw int) bool { return !isTransparent(draw) }, false)
	}

	isInvisible := func(draw int) bool { return isBlended(draw) && s.Draws[draw].Material.BaseColor.W() == 0 }
	s.Visible = s.AllDraws
	if slices.ContainsFunc(s.Blended.Draws, isInvisible) {
		s.Visible = s.NewDrawList(s.arena, func(draw int) bool { return !isInvisible(draw) }, true)
	}
}

// isTransmissive reports whether the draw at index has transmission at any time.
func (s *Scene) isTransmissive(index int) bool {
	material := s.Draws[index].Material
	return material.Transmission > 0 || material.AnimatedFeatures.Contains(scene.HasTransmission)
}

// castsShadow reports whether the draw at index is made of triangles and blocks nearly all light. A sky or a
// ground plane casts no shadow, because it extends beyond the shadow map and would shade the whole subject.
func (s *Scene) castsShadow(index int) bool {
	const minBlendedAlpha = 0.9

	if s.Layout.Subject().IsSurrounding(index) {
		return false
	}
	draw := s.Draws[index]
	if draw.Material.Transmission > 0 || s.Layout.Draws[index].Primitive.Topology != scene.Triangles {
		return false
	}
	return draw.AlphaMode != scene.Blend || draw.Material.BaseColor.W() > minBlendedAlpha
}
