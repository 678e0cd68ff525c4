package pathtrace_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// In a uniform environment, a surface that absorbs nothing has the radiance of the environment. All spheres are in one
// scene, so that one shader variant serves them.
func TestPathTracer_WhiteFurnace(t *testing.T) {
	lobes := []struct {
		name   string
		modify func(*scene.Material)
	}{
		{name: "diffuse", modify: func(*scene.Material) {}},
		{name: "smooth dielectric", modify: func(m *scene.Material) { m.Roughness = 0.2 }},
		{name: "mirror", modify: func(m *scene.Material) { m.Metallic, m.Roughness = 1, 0 }},
		{name: "rough metal", modify: func(m *scene.Material) { m.Metallic, m.Roughness = 1, 0.7 }},
		{name: "clearcoat", modify: func(m *scene.Material) { m.Clearcoat = 1 }},
		{name: "sheen", modify: func(m *scene.Material) { m.SheenColor, m.SheenRoughness = mgl32.Vec3{1, 1, 1}, 0.5 }},
		{name: "anisotropy", modify: func(m *scene.Material) { m.Metallic, m.Roughness, m.Anisotropy = 1, 0.3, 0.7 }},
		{name: "iridescence", modify: func(m *scene.Material) { m.Roughness, m.Iridescence = 0.3, 1 }},
		{name: "diffuse transmission", modify: func(m *scene.Material) { m.DiffuseTransmission = 0.5 }},
		{name: "dispersion", modify: func(m *scene.Material) { m.Transmission, m.Thickness, m.Dispersion = 1, 1, 5 }},
		{name: "thin glass", modify: func(m *scene.Material) { m.Transmission, m.Roughness = 1, 0.3 }},
		{name: "solid glass", modify: func(m *scene.Material) { m.Transmission, m.Thickness, m.Roughness = 1, 1, 0.1 }},
	}
	const spacing = 100 // the spheres hardly see each other
	var parts []rendertest.Part
	for index, lobe := range lobes {
		material := whiteMatte
		lobe.modify(&material)
		parts = append(parts, rendertest.NewPart(shape.Sphere(1, 24), material).At(spacing*float64(index), 0, 0))
	}
	model := rendertest.NewModel(parts...)

	for index, lobe := range lobes {
		x := spacing * float64(index)
		view := furnaceView.WithCamera(mgl64.Vec3{x, 0, 9}, mgl64.Vec3{x, 0, 0}).
			With("output.background", "environment", "path_tracing.max_bounces", 24)
		actual := computeMean(rendertest.RenderRadiance(t, model, view), image.Rect(6, 6, 26, 26))
		rendertest.ExpectNear(t, "the radiance of "+lobe.name, actual.X(), 1, 0.05)
	}
}

// Inside a closed box whose walls emit E and reflect a fraction a, the radiance after n bounces is
// E * (1 + a + ... + a^n).
func TestPathTracer_ClosedBoxMatchesGeometricSeries(t *testing.T) {
	const emission, albedo = 0.25, 0.6
	wall := rendertest.NewMatteMaterial(albedo, albedo, albedo)
	wall.Emissive = mgl32.Vec3{emission, emission, emission}
	wall.Specular = 0
	wall.DoubleSided = true
	model := rendertest.NewSingleMeshModel(shape.Box(4, 3, 20), wall)
	for _, bounceCount := range []int{1, 2, 32} {
		view := furnaceView.With("path_tracing.max_bounces", bounceCount, "lighting.fill_light", 0)
		expected := emission * (1 - math.Pow(albedo, float64(bounceCount+1))) / (1 - albedo)
		actual := computeMean(rendertest.RenderRadiance(t, model, view), centerRect).X()
		rendertest.ExpectNear(t, fmt.Sprint("the radiance after ", bounceCount, " bounces"), actual, expected, 0.01)
	}
}

func TestPathTracer_ConvexObjectMatchesRasterizer(t *testing.T) {
	material := rendertest.NewMatteMaterial(0.7, 0.4, 0.2)
	material.Roughness = 0.5
	model := rendertest.NewSingleMeshModel(shape.Sphere(1, 48), material)
	view := frontView.With("lighting.environment.preset", "studio")
	traced := rendertest.RenderRadiance(t, model, view.With("path_tracing.samples", 64))
	rasterized := rendertest.RenderRadiance(t, model, view.With("path_tracing", nil))
	for _, corner := range []image.Point{image.Pt(6, 6), image.Pt(16, 6), image.Pt(6, 16), image.Pt(16, 16)} {
		rect := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(10, 10))}
		actual, expected := computeMean(traced, rect).X(), computeMean(rasterized, rect).X()
		rendertest.ExpectNear(t, fmt.Sprint("the radiance in ", rect), actual, expected, 0.06*expected)
	}
}

func TestPathTracer_RoughMetalReflectionMatchesRasterizer(t *testing.T) {
	const maxMeanError = 5.5 // in 8-bit levels
	metal := scene.NewMaterial("")
	metal.BaseColor = mgl32.Vec4{0.3, 0.3, 0.3, 1}
	metal.Roughness = 0.4
	model := rendertest.NewSingleMeshModel(shape.Sphere(1, 48), metal)
	view := frontView.WithSize(64, 64).With("lighting.environment.preset", "studio", "lighting.sun.intensity", 0)
	rasterized := rendertest.PNG(t, model, view.With("path_tracing", nil, "output.antialias", 16))

	var errorSum, pixelCount float64
	for point, traced := range rendertest.PNG(t, model, view.With("path_tracing.samples", 512)).Pixels() {
		if traced.A == 255 {
			errorSum += math.Abs(float64(traced.G) - float64(rasterized.Pixel(point.X, point.Y).G))
			pixelCount++
		}
	}
	rendertest.ExpectNear(t, "the mean error of the rasterizer", errorSum/pixelCount, 0, maxMeanError)
}

// A coarse sphere under a grazing sun shows self-intersection and the shadow terminator. Scale must change neither.
func TestPathTracer_NoSelfShadowingAtAnyScale(t *testing.T) {
	view := frontView.WithSun(60, 0).With("lighting.sun.intensity", math.Pi)
	expected := rendertest.RenderRadiance(t, rendertest.NewSingleMeshModel(shape.Sphere(1, 8), whiteMatte),
		view.With("path_tracing", nil, "lighting.shadows", false))
	for _, transform := range []mgl64.Mat4{mgl64.Scale3D(1e-9, 1e-9, 1e-9), mgl64.Translate3D(6e6, 0, 0)} {
		model := rendertest.NewModel(rendertest.NewPart(shape.Sphere(1, 8), whiteMatte).Transformed(transform))
		scale, center := transform.At(0, 0), transform.Col(3).Vec3()
		actual := rendertest.RenderRadiance(t, model,
			view.WithCamera(center.Add(mgl64.Vec3{0, 0, 9 * scale}), center).WithOrthographic(2*scale))
		for x := 6; x < 26; x++ {
			description := fmt.Sprint("the radiance of column ", x, " at scale ", scale)
			rendertest.ExpectNear(t, description, actual.Value(x, 15).X(), expected.Value(x, 15).X(), 0.03)
		}
	}
}

func TestPathTracer_ReversedCopyOfSurfaceCastsNoShadow(t *testing.T) {
	doubleSided := whiteMatte
	doubleSided.DoubleSided = true // Two single-sided quads would form an inverted shell.
	for gap, expected := range map[float64]float64{0: 1, 0.001: 1, 0.02: 0} {
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Quad(2, 2), doubleSided),
			rendertest.NewPart(shape.Quad(2, 2), whiteMatte).Transformed(mgl64.HomogRotate3DY(math.Pi)).At(0, 0, gap),
		)
		actual := computeMean(rendertest.RenderRadiance(t, model, furnaceView), centerRect).X()
		rendertest.ExpectNear(t, fmt.Sprint("the radiance behind a gap of ", gap), actual, expected, 0.05)
	}
}

func TestPathTracer_SkySphereDoesNotBlockEnvironment(t *testing.T) {
	sky := rendertest.NewUnlitMaterial(0, 0, 0, 1)
	sky.DoubleSided = true
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Box(2, 2, 2), whiteMatte),
		rendertest.NewPart(shape.Sphere(200, 16), sky),
	)
	actual := computeMean(rendertest.RenderRadiance(t, model, furnaceView), centerRect)
	rendertest.ExpectNear(t, "the radiance", actual.X(), 1, 0.05)
}

func TestPathTracer_AlphaAndVolumeAbsorption(t *testing.T) {
	glass := whiteMatte
	glass.Transmission, glass.Thickness, glass.Roughness, glass.IOR, glass.Specular = 1, 1, 0, 1, 0
	glass.AttenuationDistance, glass.AttenuationColor = 0.5, mgl32.Vec3{1, 0.5, 1}
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Box(1, 2, 1), glass).At(-0.5, 0, 1),
		rendertest.NewPart(shape.Quad(1, 2), rendertest.NewUnlitMaterial(1, 1, 1, 1)).At(-0.5, 0, -1),
		rendertest.NewPart(shape.Quad(1, 2), rendertest.NewUnlitMaterial(1, 0, 0, 0.25)).At(0.5, 0, 0),
	)
	radiance := rendertest.RenderRadiance(t, model, frontView)
	throughGlass := computeMean(radiance, image.Rect(2, 2, 14, 30))
	rendertest.ExpectNear(t, "red behind the volume", throughGlass.X(), 1, 0.02)
	rendertest.ExpectNear(t, "green behind two attenuation distances", throughGlass.Y(), 0.25, 0.02)
	blended := computeMean(radiance, image.Rect(18, 2, 30, 30))
	rendertest.ExpectNear(t, "the blended quad's error", blended.Sub(mgl64.Vec4{1, 0, 0, 0.25}).Len(), 0, 0.01)
}

// A square of half-width a at height h covers a known fraction of the cosine-weighted sky above its center.
func TestPathTracer_ShadowCatcherMatchesFormFactor(t *testing.T) {
	const halfWidth, height = 1.0, 1.0
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Plane(2*halfWidth, 2*halfWidth), whiteMatte).At(0, height, 0),
		rendertest.NewPart(shape.Box(1e-3, height, 1e-3), whiteMatte).At(halfWidth, height/2, halfWidth),
	)
	view := furnaceView.WithCamera(mgl64.Vec3{0, 0.9, 0}, mgl64.Vec3{}).WithOrthographic(0.05).
		With("lighting.ground_shadow", true)
	ratio := halfWidth / math.Hypot(halfWidth, height)
	expected := 4 / math.Pi * ratio * math.Atan(ratio)
	actual := computeMean(rendertest.RenderRadiance(t, model, view), centerRect)
	rendertest.ExpectNear(t, "the shadow's alpha", actual.W(), expected, 0.02)
	rendertest.ExpectNear(t, "the shadow's color", actual.X(), 0, 0)
}

// A slab at an angle shifts a ray sideways by a distance that depends on the index of refraction. So the edge of a
// white wall behind it has a band in which blue passes and red does not, or the reverse.
func TestPathTracer_DispersionSeparatesChannels(t *testing.T) {
	glass := whiteMatte
	glass.Transmission, glass.Thickness, glass.Roughness, glass.Specular = 1, 1, 0, 0
	measureMaxSeparation := func(dispersion float32) float64 {
		glass.Dispersion = dispersion
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Box(12, 4, 2), glass).Transformed(mgl64.HomogRotate3DY(math.Pi/4)),
			rendertest.NewPart(shape.Quad(8, 4), rendertest.NewUnlitMaterial(1, 1, 1, 1)).At(4, 0, -6),
		)
		radiance := rendertest.RenderRadiance(t, model, frontView.With("output.background", "#000000"))
		separation := 0.0
		for x := range imageSide {
			column := computeMean(radiance, image.Rect(x, 0, x+1, imageSide))
			separation = max(separation, math.Abs(column.X()-column.Z())*column.W())
		}
		return separation
	}
	rendertest.ExpectNear(t, "the separation without dispersion", measureMaxSeparation(0), 0, 0.01)
	rendertest.ExpectNear(t, "the separation with dispersion", measureMaxSeparation(20), 0.9, 0.15)
}

func TestPathTracer_UnlitSurfaceBypassesToneMapping(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Quad(2, 2), rendertest.NewUnlitMaterial(1, 0.2, 0.05, 1))
	view := frontView.With("lighting.tone_map", "aces", "path_tracing.denoise", true)
	expected := rendertest.PNG(t, model, view.With("path_tracing", nil)).Pixel(16, 16)
	rendertest.PNG(t, model, view).Expect(t, 16, 16, expected, 1)
}
