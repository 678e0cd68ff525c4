package render_test

import (
	"image/color"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
)

func TestTexture_MinificationFilterIsIndependentOfMagnification(t *testing.T) {
	for _, isMinNearest := range []bool{false, true} {
		model := newQuadModel(whiteUnlit)
		texture := rendertest.AddTexture(model, scene.BaseColorMap, 203, 203, func(x, y int) color.NRGBA {
			return rendertest.Gray(uint8((x + y) % 2 * 255))
		})
		texture.NoMipmaps = true
		texture.MinNearest = isMinNearest
		texture.Nearest = !isMinNearest

		image := rendertest.PNG(t, model, furnaceView.With("output.antialias", 1))
		blendedCount, _ := image.Find(func(c color.NRGBA) bool { return c.A == 255 && c.R > 0 && c.R < 255 })
		if (blendedCount == 0) != isMinNearest {
			t.Errorf("MinNearest is %v, and %d pixels are blended", isMinNearest, blendedCount)
		}
	}
}
