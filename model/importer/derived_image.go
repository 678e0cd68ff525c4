package importer

import (
	"math"
	"slices"

	"glimpse/pixel"
)

// ImageOperation converts one or two images to the channel layout of a glTF texture.
type ImageOperation int

// The operations. An absent source is white.
const (
	// CopyImage uses the first source as it is.
	CopyImage ImageOperation = iota
	// PackColorAndAlpha takes RGB from the first source. Alpha is that of the second if it has any transparency, and
	// otherwise its green channel.
	PackColorAndAlpha
	// PackRoughnessAndMetallic takes green from the first source and blue from the second.
	PackRoughnessAndMetallic
	// ConvertBumpMap converts a gray first source from heights to normals, and copies any other.
	ConvertBumpMap
)

// Apply fills dst. An absent source has no pixels, and one of another size is resampled.
func (o ImageOperation) Apply(dst pixel.Image, sources [2]pixel.Image) {
	first, second := sources[0], sources[1]
	var computeTexel func(x, y int) [4]byte
	switch {
	case o == PackColorAndAlpha:
		channel := 1
		if containsTexel(second, func(texel []byte) bool { return texel[3] < 255 }) {
			channel = 3
		}
		computeTexel = func(x, y int) [4]byte {
			texel := sampleNearest(first, dst, x, y)
			texel[3] = sampleNearest(second, dst, x, y)[channel]
			return texel
		}
	case o == PackRoughnessAndMetallic:
		computeTexel = func(x, y int) [4]byte {
			return [4]byte{255, sampleNearest(first, dst, x, y)[1], sampleNearest(second, dst, x, y)[2], 255}
		}
	case o == ConvertBumpMap && !containsTexel(first, isNormalMapTexel):
		computeTexel = func(x, y int) [4]byte { return computeBumpNormal(first, x, y) }
	default:
		copy(dst.Pix, first.Pix)
		return
	}

	for y := range dst.Height {
		for x := range dst.Width {
			*(*[4]byte)(dst.Pix[4*(y*dst.Width+x):]) = computeTexel(x, y)
		}
	}
}

func containsTexel(image pixel.Image, matches func(texel []byte) bool) bool {
	for texel := range slices.Chunk(image.Pix, 4) {
		if matches(texel) {
			return true
		}
	}
	return false
}

// isNormalMapTexel reports whether a texel has the light blue of a normal that is close to the surface's.
func isNormalMapTexel(texel []byte) bool { return texel[2] > 220 && max(texel[0], texel[1]) < 160 }

// sampleNearest returns the texel of src that corresponds to (x, y) in dst.
func sampleNearest(src, dst pixel.Image, x, y int) [4]byte {
	if src.Pix == nil {
		return [4]byte{255, 255, 255, 255}
	}
	if src.Width != dst.Width || src.Height != dst.Height {
		x, y = x*src.Width/dst.Width, y*src.Height/dst.Height
	}
	return [4]byte(src.Pix[4*(y*src.Width+x):])
}

// computeBumpNormal differentiates a repeating height map, whose range is 1/256 of its width.
func computeBumpNormal(heights pixel.Image, x, y int) [4]byte {
	getHeight := func(x, y int) float64 {
		x, y = (x+heights.Width)%heights.Width, (y+heights.Height)%heights.Height
		return float64(heights.Pix[4*(y*heights.Width+x)+1]) / 255
	}
	scale := float64(heights.Width) / 256 / 2
	normalX, normalY := (getHeight(x-1, y)-getHeight(x+1, y))*scale, (getHeight(x, y+1)-getHeight(x, y-1))*scale
	factor := 127 / math.Sqrt(normalX*normalX+normalY*normalY+1)
	return [4]byte{byte(128 + normalX*factor), byte(128 + normalY*factor), byte(128 + factor), 255}
}
