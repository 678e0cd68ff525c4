package scanner

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Liu's icon colors in linear RGB. None is gray, so each has a hue.
var (
	blue   = mgl64.Vec3{0.05286064718, 0.21586050011, 0.69387176129} // #4180d9
	yellow = mgl64.Vec3{0.97344529040, 1, 0.03310476657}             // #fcff33
	red    = mgl64.Vec3{0.60382733886, 0.00303526984, 0.00303526984} // #cc0a0a
	green  = mgl64.Vec3{0.03688945040, 0.60382733886, 0.03310476657} // #36cc33
)

// colorFlipbook holds the color of each surface at each danger level.
var colorFlipbook = [...][dangerLevelCount]mgl64.Vec3{
	SurfaceGround:   {blue, yellow, red},
	SurfaceSlippery: {yellow, yellow, red},
	SurfaceWater:    {blue, yellow, red},
	SurfaceFoliage:  {green, green, green},
}

// newIconColors returns the linear color of each flipbook index, followed by that of the danger flash.
func newIconColors(settings IconSettings) []mgl32.Vec4 {
	var colors []mgl32.Vec4
	for _, row := range colorFlipbook {
		for _, color := range row {
			colors = append(colors, toOpaqueTexel(adjustHSV(color, settings.HSVOffset)))
		}
	}
	flash := adjustHSV(red, settings.HSVOffset).Mul(2 * max(settings.DangerFlash, 1))
	return append(colors, toOpaqueTexel(flash))
}

func toOpaqueTexel(color mgl64.Vec3) mgl32.Vec4 {
	return mgl32.Vec4{float32(color[0]), float32(color[1]), float32(color[2]), 1}
}

// adjustHSV adds offset to the hue, saturation and value of color, applies Liu's gain, and clamps the result.
func adjustHSV(color, offset mgl64.Vec3) mgl64.Vec3 {
	const gain = 1.5
	value := slices.Max(color[:])
	chroma := value - slices.Min(color[:])
	maxChannel := slices.Index(color[:], value)
	// The hue is in sixths of a turn, so the primaries are at 0, 2 and 4.
	hue := 2*float64(maxChannel) + (color[(maxChannel+1)%3]-color[(maxChannel+2)%3])/chroma + 6*offset[0]
	saturation := mgl64.Clamp(chroma/value+offset[1], 0, 1)

	var adjusted mgl64.Vec3
	for channel := range adjusted {
		hueDistance := math.Abs(math.Remainder(hue-2*float64(channel), 6))
		adjusted[channel] = mgl64.Clamp(gain*(value+offset[2])*(1-saturation*mgl64.Clamp(hueDistance-1, 0, 1)), 0, 1)
	}
	return adjusted
}
