package gpuscene

import (
	"glimpse/pixel"
	"glimpse/render/gpu"
)

// ReadLevels reads back the levels of an image of the first model that are built.
func (s *Scene) ReadLevels(image int, isSRGB bool) []pixel.Image {
	m := s.models[0]
	texels := make([]uint32, m.images.texelCount)
	m.images.buffer.Read(gpu.Bytes(texels))

	chain := m.images.chains[imageKey{image: image, isSRGB: isSRGB}]
	levels := chain.levels
	if !chain.isBuilt {
		levels = levels[:1]
	}

	var images []pixel.Image
	for _, level := range levels {
		pixels := gpu.Bytes(texels[level.firstTexel:][:level.texelCount()])
		images = append(images, pixel.Image{Width: level.width, Height: level.height, Pix: pixels})
	}
	return images
}
