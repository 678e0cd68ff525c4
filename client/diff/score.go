package diff

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// windowsPerViewHeight sets the size of the region whose mean difference is the score. A mean over the whole image
	// would hide a small part, and the maximum pixel would fail on aliasing.
	windowsPerViewHeight = 16
	// backgroundLevel is the 8-bit sRGB gray over which colors are compared and displayed.
	backgroundLevel = 0x70
)

// blurKernel is a binomial approximation of a Gaussian with a standard deviation of 1 pixel.
var blurKernel = [...]float32{1.0 / 16, 4.0 / 16, 6.0 / 16, 4.0 / 16, 1.0 / 16}

// differenceMap holds one perceptual difference per pixel, in row-major order.
type differenceMap struct {
	values        []float32
	width, height int
}

// computeDifferences returns the largest difference of any of comparedStages at each pixel.
func computeDifferences(a, b renderedSheets) differenceMap {
	differences := compareImages(a[0], b[0], comparedStages[0].subtract)
	for index := 1; index < len(comparedStages); index++ {
		for i, value := range compareImages(a[index], b[index], comparedStages[index].subtract).values {
			differences.values[i] = max(differences.values[i], value)
		}
	}
	return differences
}

// compareImages returns the lengths of the differences between the pixels of two images of one size. It blurs the
// signed differences first, as S-CIELAB does (Zhang and Wandell, 1996), so that compression noise cancels.
func compareImages(a, b *image.RGBA, subtract func(a, b [4]byte) mgl64.Vec3) differenceMap {
	width, height := a.Rect.Dx(), a.Rect.Dy()
	signed := make([][3]float32, width*height)
	for i := range signed {
		pixelA, pixelB := [4]byte(a.Pix[4*i:]), [4]byte(b.Pix[4*i:])
		if pixelA != pixelB {
			difference := subtract(pixelA, pixelB)
			signed[i] = [3]float32{float32(difference[0]), float32(difference[1]), float32(difference[2])}
		}
	}

	differences := differenceMap{values: make([]float32, len(signed)), width: width, height: height}
	for i, d := range blurAlongAxis(blurAlongAxis(signed, 1), width) {
		differences.values[i] = float32(math.Sqrt(float64(d[0]*d[0] + d[1]*d[1] + d[2]*d[2])))
	}
	return differences
}

// blurAlongAxis convolves pixels with blurKernel, whose taps are stride elements apart. With a stride of 1 the taps
// wrap to the adjacent row, just as they cross into the adjacent view.
func blurAlongAxis(pixels [][3]float32, stride int) [][3]float32 {
	blurred := make([][3]float32, len(pixels))
	for i, pixel := range pixels {
		if pixel == [3]float32{} {
			continue
		}
		for tap, weight := range blurKernel {
			if j := i + (tap-len(blurKernel)/2)*stride; j >= 0 && j < len(blurred) {
				blurred[j][0] += weight * pixel[0]
				blurred[j][1] += weight * pixel[1]
				blurred[j][2] += weight * pixel[2]
			}
		}
	}
	return blurred
}

// computeScore returns the highest mean difference in any square window.
func (m differenceMap) computeScore() float64 {
	size := min(max(m.height/windowsPerViewHeight, 1), m.width)
	columnSums := make([]float64, m.width) // over the latest size rows
	highestSum := 0.0
	for y := range m.height {
		windowSum := 0.0
		for x := range m.width {
			columnSums[x] += float64(m.values[y*m.width+x])
			if y >= size {
				columnSums[x] -= float64(m.values[(y-size)*m.width+x])
			}
			windowSum += columnSums[x]
			if x >= size {
				windowSum -= columnSums[x-size]
			}
			highestSum = max(highestSum, windowSum)
		}
	}
	return highestSum / float64(size*size)
}
