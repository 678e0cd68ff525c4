package xray_test

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
)

func TestXRay_DefaultsHighlightCharactersInApartment(t *testing.T) {
	files := rendertest.Files{
		"scene": corpus.Path(t, "models/production/Apartment/dream-apartment.glb"),
		"man":   corpus.Path(t, "models/production/Mannequiny/mannequiny.glb"),
		"fox":   corpus.Path(t, "models/production/Fox/Fox.glb"),
	}
	r := rendertest.NewRequest(320, 180).
		WithCamera(mgl64.Vec3{10.5, 3.2, 2.5}, mgl64.Vec3{9.2, 1, -4}).
		With("camera.fov", 24, "lighting.shadows", false, xrayPath, fields{}).
		With("scene.add", []fields{
			{"file": "man", "translation": []float64{8, 0, -4}},
			{"file": "fox", "translation": []float64{10.2, 0, -4}, "scale": 0.012},
		})
	targets := rendertest.JSON[report](t, files, r.With("output.format", "json")).Effects.XRay.Targets
	if len(targets) != 2 || targets[0].HiddenShare != 1 || targets[1].HiddenShare != 1 {
		t.Fatalf("the targets are %+v", targets)
	}

	_, bounds := rendertest.RenderImage(t, files, r).Find(func(c color.NRGBA) bool { return c.R > 250 })
	left, right := targets[0].Box.X, targets[1].Box.X+targets[1].Box.Width
	rendertest.ExpectNear(t, "the left edge of the highlight", float64(bounds.Min.X), float64(left), 3)
	rendertest.ExpectNear(t, "the right edge of the highlight", float64(bounds.Max.X), float64(right), 3)
}

func TestXRay_IsDeterministic(t *testing.T) {
	r := rendertest.NewRequest(160, 90).With("scene.sample", "warehouse", "lighting.shadows", false).
		With(xrayPath, fields{"material": "lava_lamp", "layers": "all"})
	expected := rendertest.Render(t, nil, r).Body
	rendertest.PNG(t, newHalfHiddenSphere(), newRequest(fields{"outline_width": 8}))
	if !bytes.Equal(rendertest.Render(t, nil, r).Body, expected) {
		t.Error("the same request produced different bytes")
	}
}

func BenchmarkWarehouse(b *testing.B) {
	cases := []struct {
		name       string
		parameters any
	}{
		{name: "plain"},
		{name: "fresnel", parameters: fields{}},
		{name: "lava_lamp", parameters: fields{"material": "lava_lamp"}},
		{name: "all_layers", parameters: fields{"layers": "all"}},
	}
	for _, test := range cases {
		b.Run(test.name, func(b *testing.B) {
			r := rendertest.NewRequest(1920, 1080).
				With("scene.sample", "warehouse", "time", 0, xrayPath, test.parameters)
			rendertest.Render(b, nil, r)
			for b.Loop() {
				rendertest.Render(b, nil, r)
			}
		})
	}
}
