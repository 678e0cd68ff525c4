package ktx2

import "glimpse/pixel"

// channelOrders maps a VkFormat to the RGBA channel of each stored byte. Each line has a UNORM and an SRGB format.
var channelOrders = map[uint32][]int{
	9: {0}, 15: {0}, // R8
	16: {0, 1}, 22: {0, 1}, // R8G8
	23: {0, 1, 2}, 29: {0, 1, 2}, // R8G8B8
	30: {2, 1, 0}, 36: {2, 1, 0}, // B8G8R8
	37: {0, 1, 2, 3}, 43: {0, 1, 2, 3}, // R8G8B8A8
	44: {2, 1, 0, 3}, 50: {2, 1, 0, 3}, // B8G8R8A8
}

func decodeUncompressed(dst []byte, t texture) (pixel.Image, error) {
	channels, ok := channelOrders[t.VkFormat]
	if !ok {
		return pixel.Image{}, newUnsupportedError("vkFormat %d", t.VkFormat)
	}
	texelCount := t.width * t.height
	level, err := t.decompressLevel(texelCount * len(channels))
	if err != nil {
		return pixel.Image{}, err
	}

	im := pixel.NewImage(dst, t.width, t.height)
	for i := range texelCount {
		texel := [4]byte{0, 0, 0, 255}
		for offset, channel := range channels {
			texel[channel] = level[i*len(channels)+offset]
		}
		*(*[4]byte)(im.Pix[4*i:]) = texel
	}
	return im, nil
}
