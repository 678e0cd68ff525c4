package obradinn

import (
	_ "embed" // for blueNoise
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/pixel"
)

//go:generate go run ./generate
//go:embed blue_noise.bin
var blueNoise []byte

const (
	blueNoiseSide       = 128
	maxThresholdMapSide = 1024
)

// ThresholdMap is a tiling pattern with one threshold per cell. A pixel is light if its tone exceeds
// (threshold + 0.5) / 256.
type ThresholdMap struct {
	size       image.Point
	thresholds []byte
}

func newThresholdMap(width, height int, getThreshold func(x, y int) byte) ThresholdMap {
	thresholds := make([]byte, width*height)
	for index := range thresholds {
		thresholds[index] = getThreshold(index%width, index/width)
	}
	return ThresholdMap{size: image.Pt(width, height), thresholds: thresholds}
}

// newRankedMap returns a map whose cells become light in order of their ranks, which are below width * height.
func newRankedMap(width, height int, getRank func(x, y int) int) ThresholdMap {
	return newThresholdMap(width, height, func(x, y int) byte {
		return byte((256*getRank(x, y) + 128) / (width * height))
	})
}

// NewBayerMap returns the ordered dither matrix of Bayer (1973). Its side must be a power of two.
func NewBayerMap(side int) ThresholdMap {
	return newRankedMap(side, side, func(x, y int) int { return getBayerRank(side, x, y) })
}

func getBayerRank(side, x, y int) int {
	quadrantRanks := [2][2]int{{0, 2}, {3, 1}}
	rank := 0
	for bit := 1; bit < side; bit *= 2 {
		rank = 4*rank + quadrantRanks[y/bit%2][x/bit%2]
	}
	return rank
}

// NewHatchingMap returns horizontal lines that thicken by one row at a time. Each row fills through dashes that
// lengthen until they join.
func NewHatchingMap() ThresholdMap {
	const dashLength, linePitch = 16, 3
	dashOffsets := []int{0, 9, 3, 12, 6}
	return newRankedMap(dashLength, linePitch*len(dashOffsets), func(x, y int) int {
		line, row := y/linePitch, y%linePitch
		rankInLine := row*dashLength + (x+dashOffsets[line])%dashLength
		return rankInLine*len(dashOffsets) + line
	})
}

// NewBlueNoiseMap returns blue noise at an offset that depends on seed.
func NewBlueNoiseMap(seed int) ThresholdMap {
	// The multipliers are odd, so that every offset is reachable.
	offsetX, offsetY := seed*37, seed*59+seed/blueNoiseSide
	return newThresholdMap(blueNoiseSide, blueNoiseSide, func(x, y int) byte {
		return blueNoise[(y+offsetY)%blueNoiseSide*blueNoiseSide+(x+offsetX)%blueNoiseSide]
	})
}

// NewImageMap returns the gray levels of a packed RGBA8 image as thresholds, or an error if it is too large.
func NewImageMap(im pixel.Image) (ThresholdMap, error) {
	if max(im.Width, im.Height) > maxThresholdMapSide {
		return ThresholdMap{}, apperr.Invalid("the image is %d x %d pixels: crop it to at most %d x %[3]d",
			im.Width, im.Height, maxThresholdMapSide)
	}
	return newThresholdMap(im.Width, im.Height, func(x, y int) byte {
		texel := im.Pix[4*(y*im.Width+x):]
		opaque := color.RGBA{R: texel[0], G: texel[1], B: texel[2], A: 255}
		return color.GrayModel.Convert(opaque).(color.Gray).Y
	}), nil
}

// describe returns the map in the form that pattern.glsl takes, given its offset in the buffer of all maps.
func (m ThresholdMap) describe(offset int) mgl64.Vec3 {
	return mgl64.Vec3{float64(m.size.X), float64(m.size.Y), float64(offset)}
}
