package xray_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/pixel"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestOcclusion_TargetsDoNotOccludeTargets(t *testing.T) {
	lit := scene.NewMaterial("lit")
	for name, material := range map[string]scene.Material{"opaque": lit, "blended": toBlended(lit)} {
		model := rendertest.NewModel(
			newPart("target", shape.Torus(0.6, 0.25, 32), material).Transformed(mgl64.HomogRotate3DX(0.3)),
			newPart("target", shape.Sphere(0.3, 16), material).At(0.5, 0, 1),
			newPart("backdrop", shape.Quad(4, 4), blueMaterial).At(0, 0, -2),
		)
		expected := rendertest.PNG(t, model, newPlainRequest())
		for _, layers := range []string{"nearest", "all"} {
			actual := rendertest.PNG(t, model, newRequest(fields{"fill": 0.5, "outline_width": 2, "layers": layers}))
			expectEqualImages(t, name+", "+layers, actual, expected)
		}
	}
}

func TestOcclusion_SplitsTargetPerSample(t *testing.T) {
	const halfDiskArea = math.Pi * 40 * 40 / 2
	model := newHalfHiddenSphere()
	for _, sampleCount := range []int{1, 4, 16} {
		result := rendertest.PNG(t, model, newFlatRequest(nil).With("output.antialias", sampleCount))
		plain := rendertest.PNG(t, model, newPlainRequest().With("output.antialias", sampleCount))

		rendertest.ExpectNear(t, "the highlighted area", sumRed(result), halfDiskArea, 0.02*halfDiskArea)
		result.Expect(t, 49, 50, white, 0)
		for point, c := range result.Pixels() {
			if point.X >= imageSize/2 && c != plain.Pixel(point.X, point.Y) {
				t.Fatalf("%d samples: the visible half changed at %v", sampleCount, point)
			}
		}
		if count, _ := result.Find(hasPartialRed); (count > 50) != (sampleCount > 1) {
			t.Errorf("%d samples: %d pixels are partly covered", sampleCount, count)
		}
	}
}

func TestOcclusion_CoplanarSurfaceDoesNotOcclude(t *testing.T) {
	target := newTarget(shape.Sheet(7, 9, func(u, v float64) mgl64.Vec3 {
		return mgl64.Vec3{1.3 * (u - 0.5), 1.3 * (0.5 - v), 0}
	}))
	orthographic := newFlatRequest(nil)
	perspective := orthographic.With("camera", fields{"projection": "perspective", "height": nil, "fov": 30})
	for _, tilt := range []float64{0, 0.7, 1.4} {
		rotation := mgl64.HomogRotate3DX(-tilt).Mul4(mgl64.HomogRotate3DZ(0.2))
		wall := newPart("wall", shape.Quad(3, 3), blackMaterial)
		model := rendertest.NewModel(wall.Transformed(rotation), target.Transformed(rotation))
		for _, r := range []rendertest.Request{orthographic, perspective} {
			area := sumRed(rendertest.PNG(t, model, r))
			rendertest.ExpectNear(t, fmt.Sprint("the highlight at tilt ", tilt), area, 0, 0)
		}
	}

	slightlyBehind := rendertest.NewModel(newWall(), target.At(0, 0, 1.99))
	rendertest.PNG(t, slightlyBehind, orthographic).Expect(t, 50, 50, white, 0)
}

func TestOcclusion_TransparentSurfaceDoesNotOcclude(t *testing.T) {
	transmissive := scene.NewMaterial("glass")
	transmissive.Metallic = 0
	transmissive.Roughness = 0
	transmissive.Transmission = 1
	for _, glass := range []scene.Material{toBlended(blueMaterial), transmissive} {
		model := rendertest.NewModel(newLeftWall(), newSphere(), newPart("glass", shape.Quad(4, 4), glass).At(0, 0, 3))
		result := rendertest.PNG(t, model, newFlatRequest(nil))
		result.Expect(t, 30, 50, white, 0)
		result.Expect(t, 70, 50, rendertest.PNG(t, model, newPlainRequest()).Pixel(70, 50), 0)
	}
}

func TestOcclusion_SplitsBlendedTarget(t *testing.T) {
	model := rendertest.NewModel(newLeftWall(), newPart("target", shape.Quad(1, 1), toBlended(greenMaterial)))
	result := rendertest.PNG(t, model, newFlatRequest(nil))
	result.Expect(t, 40, 50, white, 0)
	result.Expect(t, 60, 50, rendertest.RGB(0, 188, 0), 1)
}

func TestOcclusion_OnlyOpaqueTargetCoversHighlight(t *testing.T) {
	materialsByColor := map[color.NRGBA]scene.Material{green: greenMaterial, white: toBlended(greenMaterial)}
	for expected, material := range materialsByColor {
		visibleTarget := newPart("target", shape.Quad(0.4, 0.4), material).At(0, 0, 3)
		model := rendertest.NewModel(newWall(), newTarget(shape.Quad(1, 1)), visibleTarget)
		rendertest.PNG(t, model, newFlatRequest(nil)).Expect(t, 50, 50, expected, 0)
	}
}

func TestOcclusion_AppliesAlphaMask(t *testing.T) {
	masked := blackMaterial // its left half is discarded
	masked.AlphaMode = scene.Mask
	masked.Textures[scene.BaseColorMap] = scene.NewTexture(0)
	masked.Textures[scene.BaseColorMap].Nearest = true
	leaf := newPart("leaf", shape.Quad(2, 2), masked).At(0, 0, 1)
	maskedOccluder := rendertest.NewModel(leaf, newTarget(shape.Quad(2, 2)))
	maskedTarget := rendertest.NewModel(newWall(), newPart("target", shape.Quad(2, 2), masked))

	for model, expectedLeft := range map[*scene.Model]color.NRGBA{maskedOccluder: green, maskedTarget: black} {
		model.Images = []pixel.Image{{Width: 2, Height: 1, Pix: []byte{0, 0, 0, 0, 0, 0, 0, 255}}}
		result := rendertest.PNG(t, model, newFlatRequest(nil))
		result.Expect(t, 25, 50, expectedLeft, 0)
		result.Expect(t, 75, 50, white, 0)
	}
}

func TestOcclusion_Layers(t *testing.T) {
	target := newTarget(shape.Quad(1, 1))
	model := rendertest.NewModel(newWall(), target, target.At(0, 0, -1))
	for layers, expected := range map[string]float64{"nearest": 0.5, "all": 0.75} {
		for _, sampleCount := range []int{1, 4, 16} {
			r := newFlatRequest(fields{"opacity": 0.5, "layers": layers}).With("output.antialias", sampleCount)
			rendertest.ExpectNear(t, layers, rendertest.PNG(t, model, r).Linear(50, 50).X(), expected, 2.0/255)
		}
	}
}

func TestXRay_PreservesTransparentBackground(t *testing.T) {
	wall := newPart("wall", shape.Quad(0.8, 0.8), blackMaterial).At(0, 0, 2)
	model := rendertest.NewModel(wall, newTarget(shape.Sphere(0.6, 32)))
	r := newRequest(fields{"fill": 0.3, "outline_width": 2}).With("output.background", "transparent")
	result, plain := rendertest.PNG(t, model, r), rendertest.PNG(t, model, r.With(xrayPath, nil))

	result.Expect(t, 0, 0, color.NRGBA{}, 0)
	for point, c := range result.Pixels() {
		if expected := plain.Pixel(point.X, point.Y).A; c.A != expected {
			t.Fatalf("alpha at %v is %d, expected %d", point, c.A, expected)
		}
	}
	rendertest.ExpectNear(t, "the fill", result.Linear(50, 50).X(), 0.3, 0.01)
}

func TestXRay_IsInvariantToScale(t *testing.T) {
	expected := rendertest.PNG(t, newHalfHiddenSphere(), newLavaRequest(nil))
	for _, scale := range []float64{1e-4, 1e5} {
		transform := mgl64.Scale3D(scale, scale, scale)
		model := rendertest.NewModel(newLeftWall().Transformed(transform), newSphere().Transformed(transform))
		r := newLavaRequest(nil).WithCamera(mgl64.Vec3{0, 0, 5 * scale}, mgl64.Vec3{}).WithOrthographic(2 * scale)
		if count := rendertest.PNG(t, model, r).Differing(expected, 8); count > 10 {
			t.Errorf("at scale %g, %d pixels differ", scale, count)
		}
	}
}

func TestXRay_DegenerateViews(t *testing.T) {
	model := rendertest.NewModel(newWall(), newTarget(shape.Quad(3, 3)))
	rendertest.PNG(t, model, newFlatRequest(nil).WithSize(1, 1)).Expect(t, 0, 0, white, 0)

	outOfView := rendertest.PNG(t, model, newFlatRequest(nil).WithCamera(mgl64.Vec3{9, 0, 5}, mgl64.Vec3{9, 0, 0}))
	rendertest.ExpectNear(t, "the highlight of a target out of view", sumRed(outOfView), 0, 0)
}

func TestXRay_HasNoSeamBetweenBands(t *testing.T) {
	const width, height = 2048, 1100 // more samples than one band holds
	corner := newPart("corner", shape.Quad(0.1, 0.1), blackMaterial)
	model := rendertest.NewModel(
		newPart("wall", shape.Quad(0.2, 4), blackMaterial).At(0, 0, 2),
		newTarget(shape.Quad(0.1, 3)),
		corner.At(-2, 0, 0),
		corner.At(2, 0, 0),
	)
	result := rendertest.PNG(t, model, newFlatRequest(fields{"layers": "all"}).WithSize(width, height))
	for y := range height {
		result.Expect(t, width/2, y, white, 0)
	}
}
