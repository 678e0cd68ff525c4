package obradinn

import (
	"slices"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

// opacityThreshold separates opaque surfaces from transparent ones.
const opacityThreshold = 0.5

// drawLists partitions a scene's draws, because an image of two colors cannot blend.
type drawLists struct {
	opaque *gpuscene.DrawList
	// transparent holds the surfaces of which only the edges are drawn. It is nil if there are none.
	transparent *gpuscene.DrawList
}

func newDrawLists(s *gpuscene.Scene, arena *gpu.Arena) drawLists {
	isTransparent := func(index int) bool {
		draw := s.Draws[index]
		if draw.AlphaMode == scene.Blend && draw.Material.BaseColor.W() < opacityThreshold {
			return true
		}
		return draw.Material.Transmission > opacityThreshold && draw.Material.Textures[scene.TransmissionMap] == nil
	}
	if !slices.ContainsFunc(s.AllDraws.Draws, isTransparent) {
		return drawLists{opaque: s.AllDraws}
	}

	isOpaque := func(index int) bool { return !isTransparent(index) }
	isOutlined := func(index int) bool {
		draw := s.Draws[index]
		isInvisible := draw.AlphaMode == scene.Blend && draw.Material.BaseColor.W() <= 0
		return isTransparent(index) && !isInvisible
	}
	return drawLists{
		opaque:      s.NewDrawList(arena, isOpaque, true),
		transparent: s.NewDrawList(arena, isOutlined, false),
	}
}
