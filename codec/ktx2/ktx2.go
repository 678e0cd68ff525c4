// Package ktx2 decodes the base level of a KTX 2.0 texture in Basis Universal's ETC1S or UASTC, or in an uncompressed
// 8-bit format. It follows the Khronos KTX and Data Format specifications. Rich Geldreich designed both Basis formats.
package ktx2

import (
	"fmt"

	"glimpse/internal/apperr"
	"glimpse/pixel"
)

// Size reads the width and height from the header.
func Size(data []byte) (width, height int, err error) {
	t, err := parseContainer(data)
	return t.width, t.height, err
}

// Decode decodes level 0 to RGBA8, in dst unless it is nil. The caller must first check Size, which determines the
// memory that Decode allocates.
func Decode(dst, data []byte) (pixel.Image, error) {
	t, err := parseContainer(data)
	switch {
	case err != nil:
		return pixel.Image{}, err
	case t.VkFormat != vkFormatUndefined:
		return decodeUncompressed(dst, t)
	case t.colorModel == colorModelETC1S && t.Supercompression == schemeBasisLZ:
		return decodeETC1S(dst, t)
	case t.colorModel == colorModelUASTC:
		return decodeUASTC(dst, t)
	default:
		return pixel.Image{}, newUnsupportedError(
			"color model %d with supercompression %d", t.colorModel, t.Supercompression)
	}
}

func newUnsupportedError(format string, args ...any) error {
	feature := fmt.Sprintf(format, args...)
	return apperr.Invalid("KTX2 %s is not supported: encode a 2D texture as ETC1S or UASTC LDR 4x4", feature)
}

func newCorruptError(section string) error {
	return apperr.Invalid("KTX2 file is corrupt or truncated in its %s: encode the texture again", section)
}
