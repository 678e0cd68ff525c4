package obradinn_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// expectBalancedTones checks the blocks that the model covers: 30% to 70% must be mid-tones, and both solid dark and
// solid light must be present.
func expectBalancedTones(t *testing.T, files rendertest.Files, body rendertest.Request) {
	t.Helper()
	const side, blockSide = 600, 12
	im := rendertest.RenderImage(t, files, body.WithSize(side, side).With("output.background", "transparent"))
	var darkCount, midToneCount, lightCount float64
	for y := 0; y < side; y += blockSide {
		for x := 0; x < side; x += blockSide {
			block := image.Rect(x, y, x+blockSide, y+blockSide)
			switch tone := measureFraction(im, block, light); {
			case tone+measureFraction(im, block, dark) < 0.999: // the block shows the background
			case tone < 0.15:
				darkCount++
			case tone > 0.85:
				lightCount++
			default:
				midToneCount++
			}
		}
	}

	total := darkCount + midToneCount + lightCount
	if !(midToneCount/total >= 0.3 && midToneCount/total <= 0.7 && min(darkCount, lightCount)/total >= 0.05) {
		t.Errorf("%v blocks are dark, %v are mid-tones and %v are light", darkCount, midToneCount, lightCount)
	}
}

// newRoomModel returns a closed room that contains a box.
func newRoomModel() *scene.Model {
	material := newGrayMaterial(0.8)
	material.DoubleSided = true
	return rendertest.NewModel(
		rendertest.NewPart(shape.Box(6, 3, 6), material).At(0, 1.5, 0),
		newWhitePart(shape.Box(1, 1, 1)).At(-0.5, 0.5, -1),
	)
}

func TestDefaults_BalanceTonesOfFlatSurfaces(t *testing.T) {
	for name, test := range map[string]struct {
		model *scene.Model
		body  rendertest.Request
	}{
		"cube":         {model: newWhiteModel(shape.Box(1, 1, 1)), body: baseRequest},
		"box on floor": {model: newBoxOnFloorModel(), body: baseRequest},
		"closed room":  {model: newRoomModel(), body: baseRequest.WithCamera(vec3{2, 1.6, 2.5}, vec3{-1, 1, -2})},
	} {
		t.Run(name, func(t *testing.T) { expectBalancedTones(t, rendertest.Scene(test.model), test.body) })
	}
}

func TestDefaults_BalanceTonesOfCorpusModels(t *testing.T) {
	for _, name := range []string{
		"PirateShip/model.gltf",
		"Apartment/dream-apartment.glb",
		"LowPolyTerrain/terrain.glb",
		"Mixer/Mixer.glb",
		"CesiumMan/CesiumMan.glb",
	} {
		t.Run(name, func(t *testing.T) {
			expectBalancedTones(t, rendertest.Files{"scene": corpus.Path(t, "models/production/"+name)}, baseRequest)
		})
	}
}

// getResolvedSun returns the sun of the report's request.
func getResolvedSun(t *testing.T, model *scene.Model, body rendertest.Request) request.Sun {
	t.Helper()
	type report struct{ Request request.Request }
	return rendertest.JSON[report](t, rendertest.Scene(model), body.With("output.format", "json")).Request.Lighting.Sun
}

func TestDefaults_SunSeparatesVisiblePlanes(t *testing.T) {
	cube := newWhiteModel(shape.Box(1, 1, 1))
	for _, azimuth := range []float64{20, 45, 70} {
		for _, projection := range []string{"perspective", "orthographic"} {
			body := baseRequest.With("camera.azimuth", azimuth, "camera.elevation", 30, "camera.projection", projection)
			sun := getResolvedSun(t, cube, body)
			direction := scene.OrbitDirection(*sun.Azimuth, *sun.Elevation)
			for axis := range 3 { // the faces +X, +Y and +Z are visible
				if math.Abs(max(direction[axis], 0)-max(direction[(axis+1)%3], 0)) < 0.15 {
					t.Errorf("%s at azimuth %v: the sun at %.2f lights two faces alike", projection, azimuth, direction)
				}
			}
		}
	}

	if sun := getResolvedSun(t, cube, baseRequest.With("lighting.sun.elevation", 12)); *sun.Elevation != 12 {
		t.Errorf("an explicit elevation of 12 became %v", *sun.Elevation)
	}
}

func TestDefaults_IndependentOfAlbedoAndSunIntensity(t *testing.T) {
	body := baseRequest.With(prefix+"specular", 0, prefix+"sky", 0)
	lightSphere := newWhiteModel(shape.Sphere(0.9, 32))
	expected := rendertest.PNG(t, lightSphere, body)
	actual := rendertest.PNG(t, rendertest.NewSingleMeshModel(shape.Sphere(0.9, 32), newGrayMaterial(0.02)), body)
	if count := actual.Differing(expected, 0); count > imageSide*imageSide/100 {
		t.Errorf("the albedo changes %d pixels", count)
	}
	actual = rendertest.PNG(t, lightSphere, body.With("lighting.sun.intensity", 0))
	if count := actual.Differing(expected, 0); count > 0 {
		t.Errorf("the sun's intensity changes %d pixels", count)
	}
}

func TestDefaults_ReportReproducesImage(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Sphere(0.9, 32), newGrayMaterial(0.02))
	body := baseRequest.WithCamera(vec3{0, 0, 9}, vec3{}).WithOrthographic(2)
	parameters := getResolvedParameters(t, model, body)
	if *parameters.DitherFrequency != 32 || *parameters.PixelSize != 1 || parameters.DarkColor != "#333319" {
		t.Errorf("the frequency is %v, the pixel size %d and the dark color %s",
			*parameters.DitherFrequency, *parameters.PixelSize, parameters.DarkColor)
	}

	explicit := body.With("effects.obra_dinn", parameters, "lighting.sun", getResolvedSun(t, model, body))
	if count := rendertest.PNG(t, model, explicit).Differing(rendertest.PNG(t, model, body), 0); count > 2 {
		t.Errorf("the reported parameters change %d pixels", count)
	}
}

func TestDefaults_OrbitKeepsTones(t *testing.T) {
	body := baseRequest.With(prefix+"sky", 0, "output.duration", 1, "output.fps", 4)
	model := newWhiteModel(shape.Sphere(1, 32))
	frames := rendertest.RenderVideo(t, rendertest.Scene(model), body, imageRect.Max)
	countLightPixels := func(im rendertest.Image) float64 {
		count, _ := im.Find(func(c color.NRGBA) bool { return c.R > 128 })
		return float64(count)
	}
	expected := countLightPixels(frames[0])
	for index, frame := range frames {
		description := fmt.Sprint("the light area of frame ", index)
		rendertest.ExpectNear(t, description, countLightPixels(frame), expected, 0.1*expected)
	}
}

func TestDefaults_VideoHasEvenPixelSize(t *testing.T) {
	for height, expected := range map[int]int{64: 2, 1080: 2, 2160: 4} {
		body := baseRequest.WithSize(16, height).
			With("output.format", "webm", "output.duration", 0.01, "output.report", true)
		archive := rendertest.Render(t, rendertest.Scene(newWallModel()), body).Body
		reader := rendertest.Must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
		report := rendertest.Must(fs.ReadFile(reader, "report.json"))
		if !bytes.Contains(report, fmt.Appendf(nil, `"pixel_size":%d,`, expected)) {
			t.Errorf("height %d: the report does not have a pixel_size of %d", height, expected)
		}
	}
}
