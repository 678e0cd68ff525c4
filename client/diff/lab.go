package diff

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// linearFromSRGB decodes an 8-bit sRGB value (IEC 61966-2-1).
var linearFromSRGB = func() (table [256]float64) {
	for i := range table {
		encoded := float64(i) / math.MaxUint8
		table[i] = encoded / 12.92
		if encoded > 0.04045 {
			table[i] = math.Pow((encoded+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// convertToLab returns the CIELAB (D65) color of a premultiplied sRGB pixel over the background.
func convertToLab(pixel [4]byte) mgl64.Vec3 {
	background := byte(backgroundLevel * (math.MaxUint8 - int(pixel[3])) / math.MaxUint8)
	r := linearFromSRGB[pixel[0]+background]
	g := linearFromSRGB[pixel[1]+background]
	b := linearFromSRGB[pixel[2]+background]

	x := compressTristimulus((0.4124*r + 0.3576*g + 0.1805*b) / 0.9505)
	y := compressTristimulus(0.2126*r + 0.7152*g + 0.0722*b)
	z := compressTristimulus((0.0193*r + 0.1192*g + 0.9505*b) / 1.089)
	return mgl64.Vec3{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// subtractColors returns b minus a as a vector in CIELAB, whose length is the CIE94 difference (CIE 116-1995). Plain
// CIELAB distance exaggerates small errors in saturated colors, such as those of chroma subsampling.
func subtractColors(a, b [4]byte) mgl64.Vec3 {
	const chromaWeight, hueWeight = 0.045, 0.015
	labA, labB := convertToLab(a), convertToLab(b)
	difference := labB.Sub(labA)
	meanChroma := mgl64.Vec3{0, labA[1] + labB[1], labA[2] + labB[2]}.Mul(0.5)
	chroma := meanChroma.Len()
	if chroma == 0 {
		return difference
	}

	lightnessPart := mgl64.Vec3{difference[0]}
	chromaPart := meanChroma.Mul(difference.Dot(meanChroma) / (chroma * chroma))
	huePart := difference.Sub(lightnessPart).Sub(chromaPart)
	return lightnessPart.Add(chromaPart.Mul(1 / (1 + chromaWeight*chroma))).Add(huePart.Mul(1 / (1 + hueWeight*chroma)))
}

// compressTristimulus is the nonlinearity of CIELAB, for a value relative to the white point.
func compressTristimulus(value float64) float64 {
	const delta = 6.0 / 29
	if value > delta*delta*delta {
		return math.Cbrt(value)
	}
	return value/(3*delta*delta) + 4.0/29
}
