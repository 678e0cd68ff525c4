package video

import "image/color"

// MeasureContrast returns the range of full-range BT.709 luma among the visible colors of palette, and at least 1.
// A dot of dither survives much larger errors than a shaded surface, in proportion to this contrast.
func MeasureContrast(palette []color.NRGBA) float64 {
	minLuma, maxLuma := 255.0, 0.0
	for _, c := range palette {
		if c.A > 0 {
			luma := 0.2126*float64(c.R) + 0.7152*float64(c.G) + 0.0722*float64(c.B)
			minLuma, maxLuma = min(minLuma, luma), max(maxLuma, luma)
		}
	}
	return max(maxLuma-minLuma, 1)
}
