package render_test

import (
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestTexture_WrapModesWithNearestFilter(t *testing.T) {
	for wrap, expected := range map[scene.Wrap][4]uint8{
		scene.Repeat: {0, 255, 0, 255},
		scene.Clamp:  {0, 255, 255, 255},
		scene.Mirror: {0, 255, 255, 0},
	} {
		model := newQuadModel(whiteUnlit)
		texture := rendertest.AddTexture(model, scene.BaseColorMap, 2, 1, func(x, _ int) color.NRGBA {
			return rendertest.Gray(uint8(255 * x))
		})
		texture.WrapS = wrap
		texture.Nearest = true
		texture.Transform = mgl32.Scale2D(2, 1)
		image := rendertest.PNG(t, model, furnaceView)
		for x := range imageSide {
			image.Expect(t, x, center, rendertest.Gray(expected[x/16]), 0)
		}
	}
}

func TestTexture_MinifiesInLinearLight(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Plane(40, 40), whiteUnlit)
	rendertest.AddTexture(model, scene.BaseColorMap, 1024, 1024, func(x, y int) color.NRGBA {
		return rendertest.Gray(uint8((x + y) % 2 * 255))
	})
	view := withEnvironment(defaultView, "uniform").With("output.antialias", 1, "camera.elevation", 10)
	image := rendertest.PNG(t, model, view)
	coveredCount, _ := image.Find(rendertest.IsCovered)
	meanCount, _ := image.Find(func(c color.NRGBA) bool { return c.A > 0 && c.R >= 178 && c.R <= 190 })
	if coveredCount == 0 || meanCount != coveredCount {
		t.Errorf("%d of %d covered pixels have the checkerboard's mean", meanCount, coveredCount)
	}
}

func TestNormalMap_WithAndWithoutTangents(t *testing.T) {
	for _, handedness := range []float32{1, -1} {
		for _, hasTangents := range []bool{false, true} {
			quad := shape.Quad(2, 2)
			for vertex := range quad.UVs[0] {
				quad.UVs[0][vertex][0] *= handedness
			}
			if hasTangents {
				quad.Tangents = slices.Repeat([]mgl32.Vec4{{handedness, 0, 0, handedness}}, len(quad.Positions))
			}
			model := rendertest.NewSingleMeshModel(quad, whiteMatte)
			rendertest.AddSolidTexture(model, scene.NormalMap, 1, 1, rendertest.RGB(189, 204, 209)) // 0.48, 0.6, 0.64
			expected := rendertest.RGB(uint8(127.5+61.5*handedness), 204, 209)
			rendertest.PNG(t, model, frontView.WithStage("normals")).Expect(t, center, center, expected, 1)
		}
	}
}
