package request

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"
)

// Color is an sRGB color in the form "#rrggbb".
type Color string

// NRGBA returns the 8-bit sRGB components of c, which must have passed validation.
func (c Color) NRGBA() color.NRGBA {
	var rgb [3]byte
	decoded, _ := hex.DecodeString(strings.TrimPrefix(string(c), "#"))
	copy(rgb[:], decoded)
	return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
}

// Linear returns c as linear RGB.
func (c Color) Linear() Vec3 {
	srgb := c.NRGBA()
	return Vec3{decodeSRGB(srgb.R), decodeSRGB(srgb.G), decodeSRGB(srgb.B)}
}

// decodeSRGB applies the sRGB transfer function of IEC 61966-2-1.
func decodeSRGB(component uint8) float64 {
	encoded := float64(component) / 255
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}
