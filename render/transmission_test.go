package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// newClearGlass returns a material that transmits all light.
func newClearGlass(roughness float32) scene.Material {
	glass := whiteMatte
	glass.Transmission = 1
	glass.Roughness = roughness
	glass.Specular = 0
	return glass
}

// Only the part of the backdrop that glass can read is drawn. The transparent background would show through a gap.
func TestTransmission_SmallPaneSeesWallWhereverItsRaysLand(t *testing.T) {
	view := unlitView.WithSize(201, 151)
	tilt := mgl64.HomogRotate3DY(mgl64.DegToRad(50))
	for _, test := range []struct{ roughness, thickness float32 }{{0, 0}, {0.3, 0}, {0.6, 0}, {0, 1.5}, {0.5, 1.5}} {
		glass := newClearGlass(test.roughness)
		glass.Thickness = test.thickness
		radiance := rendertest.RenderRadiance(t, rendertest.NewModel(
			rendertest.NewPart(shape.Quad(0.1, 0.1), glass).Transformed(tilt),
			rendertest.NewPart(shape.Quad(4, 4), whiteUnlit).At(0, 0, -2),
		), view)
		rendertest.ExpectNear(t, fmt.Sprintf("the alpha with %+v", test), radiance.Value(100, 75).W(), 1, 0.01)
	}
}

func TestTransmission_BlurGrowsWithRoughnessAtEverySize(t *testing.T) {
	// measureBlur returns the alpha a twentieth of the view beside the edge of an opaque half-plane.
	measureBlur := func(roughness float32, side int) float64 {
		radiance := rendertest.RenderRadiance(t, rendertest.NewModel(
			rendertest.NewPart(shape.Quad(2, 2), newClearGlass(roughness)),
			rendertest.NewPart(shape.Quad(2, 4), whiteUnlit).At(-1, 0, -1),
		), unlitView.WithSize(side, side))
		return radiance.Value(side/2+side/20, side/2).W()
	}

	rendertest.ExpectNear(t, "the alpha through smooth glass", measureBlur(0, 100), 0, 0.001)
	previous := 0.01
	for _, roughness := range []float32{0.65, 0.8} {
		small, large := measureBlur(roughness, 100), measureBlur(roughness, 260)
		rendertest.ExpectNear(t, fmt.Sprint("the large image's alpha at roughness ", roughness), large, small, 0.04)
		if small <= previous || small >= 0.5 {
			t.Errorf("the alpha at roughness %g is %g, expected between %g and 0.5", roughness, small, previous)
		}
		previous = small
	}
}

func TestTransmission_ThicknessScalesWithNodeOrJoint(t *testing.T) {
	const scale, thickness = 4, 0.5
	for _, isSkinned := range []bool{false, true} {
		glass := newClearGlass(0)
		glass.Thickness = thickness
		glass.AttenuationColor = mgl32.Vec3{0.5, 0.5, 0.5}
		glass.AttenuationDistance = 1
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Quad(0.4, 0.4), glass),
			rendertest.NewPart(shape.Quad(20, 20), whiteUnlit).At(0, 0, -4),
		)
		node := 0
		if isSkinned {
			node = rendertest.AddSkin(model, 0)
		}
		model.Nodes[node].Matrix = new(mgl64.Scale3D(scale, scale, scale))

		actual := rendertest.RenderRadiance(t, model, unlitView).Value(center, center).X()
		description := fmt.Sprint("the transmittance with isSkinned = ", isSkinned)
		rendertest.ExpectNear(t, description, actual, math.Pow(0.5, scale*thickness), 0.02)
	}
}
