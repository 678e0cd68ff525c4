package gpuscene

import (
	"fmt"
	"slices"

	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/scene"
)

// maxTexelCount keeps a texel buffer, mip levels included, below 2 GiB.
const maxTexelCount = 7 << 26

// imageSet stores the images of a model in one buffer: first all base levels, then all other mip levels.
type imageSet struct {
	buffer  *gpu.Buffer
	staging *gpu.Buffer // mapped memory that holds the decoded base levels until they are uploaded, or nil

	texelCount     int
	baseTexelCount int
	baseLevels     map[int]mipLevel // by image index
	chains         map[imageKey]*mipChain
	mipmapVersion  int // incremented whenever mip levels are built

	pixels   map[int][]byte // by image index, until they are uploaded
	isOpaque map[int]bool   // by image index, for the images whose alpha a material uses
}

// imageKey identifies a mip chain. The levels depend on the color space as well as the image.
type imageKey struct {
	image  int
	isSRGB bool
}

// layOut assigns buffer offsets to the images that the materials of model use. It reads only their sizes.
func (s *imageSet) layOut(model *scene.Model) {
	keys := listImageKeys(model)

	s.texelCount = 0
	s.baseLevels = map[int]mipLevel{}
	for _, key := range keys {
		if _, ok := s.baseLevels[key.image]; ok {
			continue
		}
		image := &model.Images[key.image]
		level := mipLevel{firstTexel: s.texelCount, width: image.Width, height: image.Height}
		s.baseLevels[key.image] = level
		s.texelCount = level.endTexel()
	}
	s.baseTexelCount = s.texelCount

	s.chains = map[imageKey]*mipChain{}
	for _, key := range keys {
		if s.chains[key] == nil {
			s.chains[key], s.texelCount = newMipChain(s.baseLevels[key.image], key.isSRGB, s.texelCount)
		}
	}
}

// listImageKeys returns the key of every texture of model, with duplicates.
func listImageKeys(model *scene.Model) []imageKey {
	var keys []imageKey
	for i := range model.Materials {
		for slot, texture := range model.Materials[i].Textures {
			if texture != nil {
				keys = append(keys, imageKey{image: texture.Image, isSRGB: scene.Slot(slot).SRGB()})
			}
		}
	}
	return keys
}

// mapPixels points the Pix of each image of model at mapped memory. With unified memory that is the buffer which
// shaders read; otherwise it is a staging buffer from stagingArena.
func (s *imageSet) mapPixels(model *scene.Model, arena, stagingArena *gpu.Arena) {
	var memory []byte
	if arena.Context.Caps.UnifiedMemory {
		s.buffer = arena.Readback(texelBytes * s.texelCount)
		memory = s.buffer.Mapped
	} else {
		s.staging = stagingArena.Staging(texelBytes * s.baseTexelCount)
		memory = s.staging.Mapped
	}

	for index, level := range s.baseLevels {
		model.Images[index].Pix = slices.Clip(memory[texelBytes*level.firstTexel:][:texelBytes*level.texelCount()])
	}
}

// adoptPixels finalizes the layout once the images are decoded, and moves their pixels from model to s.
func (s *imageSet) adoptPixels(model *scene.Model) {
	s.isOpaque = findOpaqueImages(model)
	for s.texelCount > maxTexelCount {
		halveLargestImage(model)
		s.layOut(model)
	}

	s.pixels = map[int][]byte{}
	for i := range model.Images {
		s.pixels[i] = model.Images[i].Pix
		model.Images[i].Pix = nil
	}
}

// findOpaqueImages reports, for each image whose alpha a material uses, whether that alpha is 1 everywhere.
func findOpaqueImages(model *scene.Model) map[int]bool {
	opaque := map[int]bool{}
	for i := range model.Materials {
		material := &model.Materials[i]
		texture := material.Textures[scene.BaseColorMap]
		if texture == nil || material.AlphaMode == scene.Opaque {
			continue
		}
		if _, ok := opaque[texture.Image]; !ok {
			opaque[texture.Image] = isOpaque(model.Images[texture.Image])
		}
	}
	return opaque
}

func isOpaque(image pixel.Image) bool {
	for alpha := 3; alpha < len(image.Pix); alpha += texelBytes {
		if image.Pix[alpha] != 255 {
			return false
		}
	}
	return true
}

func halveLargestImage(model *scene.Model) {
	largest := 0
	for i, image := range model.Images {
		if len(image.Pix) > len(model.Images[largest].Pix) {
			largest = i
		}
	}

	model.Images[largest] = halveImage(model.Images[largest])
	warning := fmt.Sprintf("images[%d] was halved to fit the scene's textures on the device", largest)
	model.Warnings = append(model.Warnings, warning)
}

// halveImage downsamples image with a 2 x 2 box filter. An odd last row or column is repeated.
func halveImage(image pixel.Image) pixel.Image {
	half := pixel.NewImage(nil, (image.Width+1)/2, (image.Height+1)/2)
	half.Pix = half.Pix[:0]

	stride := texelBytes * image.Width
	for y := 0; y < image.Height; y += 2 {
		top := image.Pix[stride*y:]
		bottom := image.Pix[stride*min(y+1, image.Height-1):]
		for x := 0; x < image.Width; x += 2 {
			for channel := range texelBytes {
				left := texelBytes*x + channel
				right := texelBytes*min(x+1, image.Width-1) + channel
				sum := int(top[left]) + int(top[right]) + int(bottom[left]) + int(bottom[right])
				half.Pix = append(half.Pix, byte((sum+2)/4))
			}
		}
	}
	return half
}

// upload copies the base levels to a new buffer from arena.
func (s *imageSet) upload(arena *gpu.Arena) {
	buffer := arena.Buffer(texelBytes * s.texelCount)
	if s.staging != nil {
		buffer.CopyFrom(0, s.staging, texelBytes*s.baseTexelCount)
	} else {
		for index, level := range s.baseLevels {
			buffer.Write(texelBytes*level.firstTexel, s.pixels[index])
		}
	}

	s.buffer = buffer
	s.staging = nil
	s.pixels = nil
}
