package render_test

import (
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/camera"
	"glimpse/scene/shape"
)

// occlusionView is topView in a uniform environment, at 16 pixels per unit.
var occlusionView = withEnvironment(topView, "uniform").WithSize(2*imageSide, 2*imageSide)

// newLambertianMaterial returns a gray material without specular reflection.
func newLambertianMaterial(albedo float32) scene.Material {
	material := rendertest.NewMatteMaterial(albedo, albedo, albedo)
	material.Specular = 0
	return material
}

// newRoofModel returns a square roof of 4 x 4 units, 2 units above a floor. It is invisible from above.
func newRoofModel(floor scene.Material, transform mgl64.Mat4) *scene.Model {
	facingDown := mgl64.Translate3D(0, 2, 0).Mul4(mgl64.HomogRotate3DX(math.Pi))
	return rendertest.NewModel(
		rendertest.NewPart(shape.Plane(8, 8), floor).Transformed(transform),
		rendertest.NewPart(shape.Plane(4, 4), floor).Transformed(transform.Mul4(facingDown)),
	)
}

// newRoomModel returns a closed room of 4 x 3 x 4 units, centered on the origin.
func newRoomModel(material scene.Material) *scene.Model {
	material.DoubleSided = true
	return rendertest.NewSingleMeshModel(shape.Box(4, 3, 4), material)
}

var roomView = defaultView.WithCamera(mgl64.Vec3{1.5, 0, 1.5}, mgl64.Vec3{-2, -0.5, -2})

func TestAmbientOcclusion_MatchesFormFactorAtAnyScale(t *testing.T) {
	// The form factor from a point to a parallel square whose half side equals its distance.
	formFactor := 4 / math.Pi * math.Sqrt(0.5) * math.Atan(math.Sqrt(0.5))
	const albedo = 0.02 // so that interreflection is negligible
	for _, scale := range []float64{1e-4, 1, 1e5} {
		model := newRoofModel(newLambertianMaterial(albedo), mgl64.Scale3D(scale, scale, scale))
		view := occlusionView.WithCamera(mgl64.Vec3{0, 9 * scale, 0}, mgl64.Vec3{}).WithOrthographic(8 * scale)
		actual := rendertest.RenderRadiance(t, model, view).Value(imageSide, imageSide).X() / albedo
		rendertest.ExpectNear(t, fmt.Sprint("the visibility at scale ", scale), actual, 1-formFactor, 0.07)
	}
}

func TestAmbientOcclusion_StrengthInterpolates(t *testing.T) {
	model := newRoofModel(newLambertianMaterial(0.02), mgl64.Ident4())
	getVisibility := func(strength float64) float64 {
		view := occlusionView.With("lighting.ambient_occlusion", strength)
		return rendertest.RenderRadiance(t, model, view).Value(imageSide, imageSide).X() / 0.02
	}
	full := getVisibility(1)
	rendertest.ExpectNear(t, "the visibility at strength 0", getVisibility(0), 1, 0.002)
	rendertest.ExpectNear(t, "the visibility at strength 0.5", getVisibility(0.5), (1+full)/2, 0.02)
	rendertest.ExpectNear(t, "the visibility at strength 2", getVisibility(2), full*full, 0.03)
}

func TestAmbientOcclusion_LeavesConvexSurfacesUnchanged(t *testing.T) {
	view := defaultView.With("lighting.sun.intensity", 0)
	for name, mesh := range map[string]scene.Primitive{"sphere": shape.Sphere(1, 32), "box": shape.Box(1, 2, 3)} {
		model := rendertest.NewSingleMeshModel(mesh, newLambertianMaterial(0.5))
		actual := rendertest.PNG(t, model, view)
		for point, expected := range rendertest.PNG(t, model, view.With("lighting.ambient_occlusion", 0)).Pixels() {
			if difference := int(expected.G) - int(actual.Pixel(point.X, point.Y).G); difference > 4 {
				t.Fatalf("%s: the pixel at %v is %d levels darker with ambient occlusion", name, point, difference)
			}
		}
	}
}

func TestAmbientOcclusion_IsSmoothAndDeterministic(t *testing.T) {
	model := newRoofModel(newLambertianMaterial(0.5), mgl64.Ident4())
	image := rendertest.PNG(t, model, occlusionView)
	for x := 3; x < 2*imageSide-3; x++ {
		left, middle, right := image.Pixel(x-1, 50).G, image.Pixel(x, 50).G, image.Pixel(x+1, 50).G
		if curvature := int(left) + int(right) - 2*int(middle); max(curvature, -curvature) > 3 {
			t.Errorf("the pixels around x = %d are %d, %d and %d", x, left, middle, right)
		}
	}
	if !maps.Equal(maps.Collect(image.Pixels()), maps.Collect(rendertest.PNG(t, model, occlusionView).Pixels())) {
		t.Error("two renders of one request differ")
	}
}

func TestAmbientOcclusion_CombinesWithOcclusionMapByMinimum(t *testing.T) {
	model := newRoofModel(newLambertianMaterial(0.02), mgl64.Ident4())
	unmapped := rendertest.RenderRadiance(t, model, occlusionView).Value(imageSide, imageSide).X()
	rendertest.AddSolidTexture(model, scene.OcclusionMap, 1, 1, rendertest.Gray(200))
	mapped := rendertest.RenderRadiance(t, model, occlusionView).Value(imageSide, imageSide).X()
	rendertest.ExpectNear(t, "the radiance with a lighter occlusion map", mapped, unmapped, 1e-4)
}

func TestAmbientOcclusion_ClosedRoomHasOnlyFillLight(t *testing.T) {
	mirror := scene.NewMaterial("")
	mirror.Roughness = 0.1
	view := withEnvironment(roomView, "uniform")
	for name, material := range map[string]scene.Material{"matte": newLambertianMaterial(0.5), "mirror": mirror} {
		radiance := rendertest.RenderRadiance(t, newRoomModel(material), view.With("lighting.fill_light", 0))
		rendertest.ExpectNear(t, "the radiance of a "+name+" wall", radiance.Value(10, 20).X(), 0, 0.02)
	}

	filled := rendertest.RenderRadiance(t, newRoomModel(newLambertianMaterial(0.5)), view)
	rendertest.ExpectNear(t, "the default radiance of a wall", filled.Value(10, 20).X(), 0.5, 0.05)
	if wall, corner := filled.Value(10, 20).X(), filled.Value(center, 20).X(); corner > 0.9*wall {
		t.Errorf("the radiance in the corner is %.3f, expected less than the wall's %.3f", corner, wall)
	}
}

// newAlcoveModel returns a white floor with a wall of wallMaterial along x = -1.
func newAlcoveModel(wallMaterial scene.Material) *scene.Model {
	return rendertest.NewModel(
		rendertest.NewPart(shape.Plane(8, 8), newLambertianMaterial(0.9)),
		rendertest.NewPart(shape.Box(0.2, 3, 8), wallMaterial).At(-1.1, 1.5, 0),
	)
}

func TestAmbientOcclusion_OccludersReflectTheirOwnColor(t *testing.T) {
	wall := rendertest.NewMatteMaterial(0.9, 0.3, 0.02)
	wall.Specular = 0
	model := newAlcoveModel(wall)
	traced := occlusionView.WithSize(imageSide, imageSide).With("path_tracing.samples", 64)
	expected := rendertest.RenderRadiance(t, model, traced).Value(center, center)
	actual := rendertest.RenderRadiance(t, model, occlusionView).Value(imageSide, imageSide)
	for channel, name := range []string{"red", "green", "blue"} {
		rendertest.ExpectNear(t, "the "+name+" radiance of the floor", actual[channel], expected[channel], 0.06)
	}
	if actual.X() < actual.Z()+0.1 {
		t.Errorf("the floor's radiance is %.3f, expected a red tint from the wall", actual)
	}
}

func TestAmbientOcclusion_WhiteFurnaceStaysWhite(t *testing.T) {
	radiance := rendertest.RenderRadiance(t, newRoofModel(newLambertianMaterial(1), mgl64.Ident4()), occlusionView)
	rendertest.ExpectNear(t, "the radiance under the roof", radiance.Value(imageSide, imageSide).X(), 1, 0.03)
}

// A diffuse surface has the same radiance from every direction. The horizons depend on the view, so it may drift as the
// camera orbits, but it must not alternate between frames.
func TestAmbientOcclusion_DoesNotFlickerInTurntable(t *testing.T) {
	const frameCount, degreesPerFrame, maxSecondDifference = 16, 3.0, 3.0
	model := newAlcoveModel(rendertest.NewMatteMaterial(0.8, 0.3, 0.1))
	view := withEnvironment(defaultView, "studio").WithSize(2*imageSide, 2*imageSide)
	for _, target := range []mgl64.Vec3{{-0.5, 0, 0}, {0.5, 0, 1}, {-0.5, 0, 3.5}} {
		var levels []float64
		for frame := range frameCount {
			eye := target.Add(camera.Direction(60+degreesPerFrame*float64(frame), 40).Mul(9))
			image, level := rendertest.PNG(t, model, view.WithCamera(eye, target)), 0.0
			for corner := range 4 {
				level += float64(image.Pixel(imageSide-corner%2, imageSide-corner/2).G) / 4
			}
			levels = append(levels, level)
		}
		for frame := 1; frame < frameCount-1; frame++ {
			if math.Abs(levels[frame-1]-2*levels[frame]+levels[frame+1]) > maxSecondDifference {
				t.Fatalf("the point %v flickers at frame %d: its levels are %v", target, frame, levels)
			}
		}
	}
}

func TestSun_PenumbraWidensWithDistanceFromCaster(t *testing.T) {
	const angularRadius, pixelsPerUnit = 8.0, 32
	view := withOnlySun(topView, 0, 90).WithSize(8*pixelsPerUnit, 8*pixelsPerUnit)
	view = view.With("lighting.sun.angular_radius", angularRadius)
	for _, height := range []float64{1, 2.5} {
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Plane(8, 8), newLambertianMaterial(1)),
			rendertest.NewPart(shape.Plane(4, 4), whiteMatte).
				Transformed(mgl64.Translate3D(0, height, 0).Mul4(mgl64.HomogRotate3DX(math.Pi))),
		)
		radiance, width := rendertest.RenderRadiance(t, model, view), 0.0
		for x := range 4 * pixelsPerUnit {
			if value := radiance.Value(x, 4*pixelsPerUnit).X(); value > 0.1 && value < 0.9 {
				width += 1.0 / pixelsPerUnit
			}
		}
		// An edge covers from 10% to 90% of a disk over 0.69 of its diameter.
		expected := 0.69 * 2 * height * math.Tan(mgl64.DegToRad(angularRadius))
		rendertest.ExpectNear(t, fmt.Sprint("the penumbra's width at height ", height), width, expected, 0.3*expected)
	}
}

func TestAmbientOcclusion_SkySphereChangesNothing(t *testing.T) {
	gray, sky := newLambertianMaterial(0.5), whiteUnlit
	sky.DoubleSided = true
	parts := []rendertest.Part{
		rendertest.NewPart(shape.Box(4, 0.2, 4), gray),
		rendertest.NewPart(shape.Box(1, 1, 1), gray).At(0, 0.8, 0),
	}
	view := withEnvironment(defaultView, "uniform").WithCamera(mgl64.Vec3{0, 1, 5}, mgl64.Vec3{0, 0.1, 0.5})
	expected := rendertest.RenderRadiance(t, rendertest.NewModel(parts...), view).Value(center, center).X()
	enclosed := rendertest.NewModel(append(parts, rendertest.NewPart(shape.Sphere(200, 16), sky))...)
	actual := rendertest.RenderRadiance(t, enclosed, view).Value(center, center).X()
	rendertest.ExpectNear(t, "the radiance beside the box", actual, expected, 0.01)
	if expected > 0.45 {
		t.Errorf("the radiance beside the box is %.3f, expected less than its albedo of 0.5", expected)
	}
}
