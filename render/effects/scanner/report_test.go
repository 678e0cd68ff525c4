package scanner_test

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/pixel"
	"glimpse/render/effects/scanner"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// iconLift is the default icon_lift at the icon_spacing of overheadView.newRequest.
const iconLift = 0.25

func TestReport_OnlyDangerIconsExceedSafeRadius(t *testing.T) {
	flat := renderReport(t, newFloorModel(), wideView.newRequest())
	if len(flat.Icons) != 418 || flat.Shares != (scanner.Shares{Safe: 1}) {
		t.Errorf("flat ground has %d icons and shares %+v", len(flat.Icons), flat.Shares)
	}
	steep := renderReport(t, rendertest.NewModel(newRamp("hill", 120, 50)), wideView.newRequest())
	for row, expected := range map[int][2]bool{19: {true, true}, 21: {false, true}, 25: {false, false}} {
		_, isOnFlat := flat.findIcon(0, row)
		_, isOnSteep := steep.findIcon(0, row)
		if actual := [2]bool{isOnFlat, isOnSteep}; actual != expected {
			t.Errorf("row %d has an icon on flat and steep ground: %v, expected %v", row, actual, expected)
		}
	}

	icon, _ := steep.findIcon(3, 9)
	rendertest.ExpectNear(t, "the slope", icon.Slope, 50, 0.01)
	rendertest.ExpectNear(t, "the height", icon.Position.Y(), 3*math.Tan(mgl64.DegToRad(50))+iconLift, 1e-3)
}

func TestReport_SharesCoverDangerRadius(t *testing.T) {
	// Deep water covers the right half, and there is no ground beyond 10.5 units to the left.
	model := rendertest.NewModel(newPlane("floor", 100).At(39.5, -3, 0), newPlane("sea", 100).At(50.5, 0, 0))
	report := renderReport(t, model, wideView.newRequest().With(scannerPath, fields{"arc": 360}))
	waterArea := math.Pi*25*25/2 - 25
	landArea := 10.5*math.Sqrt(25*25-10.5*10.5) + 25*25*math.Asin(10.5/25) + 25

	rendertest.ExpectNear(t, "the point count", float64(report.PointCount), waterArea+landArea, 15)
	rendertest.ExpectNear(t, "the dangerous share", report.Shares.Dangerous, waterArea/(waterArea+landArea), 0.01)
	rendertest.ExpectNear(t, "the sum of the shares", report.Shares.Dangerous+report.Shares.Safe, 1, 1e-9)
	icon, _ := report.findIcon(4, -7)
	rendertest.ExpectNear(t, "the depth", *icon.Depth, 3, 1e-3)
}

func TestReport_DoesNotEnableIcons(t *testing.T) {
	files, r := rendertest.Scene(newFloorModel()), newWaveRequest(nil)
	archive := rendertest.Render(t, files, r.With("output.report", true)).Body
	if !bytes.Contains(archive, rendertest.Render(t, files, r).Body) {
		t.Error("the image in the archive differs from the image without a report")
	}
}

func TestCapture_DoesNotInterpolateAcrossEdges(t *testing.T) {
	// Both edges are 0.01 cells from a column of icons.
	model := rendertest.NewModel(
		newFloor().At(0, -1, 0),
		newPlane("lake", 60).At(32.01, -0.9, 0),
		newPlane("plateau", 60).At(-31.99, 5, 0),
	)
	report := renderReport(t, model, wideView.newRequest())
	expectedByColumn := map[int]string{-2: "ground 5.25", -1: "ground -0.75", 2: "ground -0.75", 3: "water -0.65"}
	for column, expected := range expectedByColumn {
		icon, _ := report.findIcon(column, 9)
		if actual := fmt.Sprintf("%s %.2f", icon.Surface, icon.Position.Y()); actual != expected {
			t.Errorf("column %d has %s, expected %s", column, actual, expected)
		}
	}
}

func TestCapture_UsesGeometricNormals(t *testing.T) {
	floor := newFloor()
	for index := range floor.Primitive.Normals {
		floor.Primitive.Normals[index] = [3]float32{0.8, 0.6, 0}
	}
	if shares := renderReport(t, rendertest.NewModel(floor), wideView.newRequest()).Shares; shares.Safe != 1 {
		t.Errorf("flat ground with tilted vertex normals has shares %+v", shares)
	}
}

func TestCapture_StartsBelowCeilingOverOrigin(t *testing.T) {
	floor, roof := newPlane("floor", 30), newPlane("roof", 20).At(0, 4, 0)
	hilltop := newPlane("hilltop", 3).At(0, 9, -18)
	character := newPart("character", shape.Box(0.5, 1.8, 0.5)).At(0, 0.9, 0)
	distantRoof := newPlane("roof", 4).At(0, 4, -6)
	cases := []struct {
		name   string
		model  *scene.Model
		row    int
		height float64
	}{
		{name: "under the roof", model: rendertest.NewModel(floor, roof), row: 5, height: 0},
		{name: "on a hill above the roof", model: rendertest.NewModel(floor, roof, hilltop), row: 17, height: 9},
		{name: "on a distant roof", model: rendertest.NewModel(floor, character, distantRoof), row: 5, height: 4},
	}
	for _, test := range cases {
		icon, _ := renderReport(t, test.model, wideView.newRequest()).findIcon(0, test.row)
		rendertest.ExpectNear(t, "the height of the icon "+test.name, icon.Position.Y(), test.height+iconLift, 1e-3)
	}
}

func TestCapture_IndoorsStartsAtCameraHeight(t *testing.T) {
	gallery, roof := newPlane("gallery", 4).At(0, 3, -6), newPlane("roof", 30).At(0, 7, 0)
	model := rendertest.NewModel(newPlane("floor", 30), gallery, roof)
	for eyeHeight, expected := range map[float64]float64{1.7: 0, 4.7: 3} {
		body := wideView.newRequest().WithCamera(mgl64.Vec3{0, eyeHeight, 2}, mgl64.Vec3{0, 0, -6})
		icon, _ := renderReport(t, model, body).findIcon(0, 5)
		rendertest.ExpectNear(t, fmt.Sprint("the height of the icon for a camera at ", eyeHeight),
			icon.Position.Y(), expected+iconLift, 1e-3)
	}
}

func TestCapture_AppliesAlphaMask(t *testing.T) {
	net := newPlane("net", 8).At(0, 3, -10)
	net.Material.AlphaMode = scene.Mask
	net.Material.Textures[scene.BaseColorMap] = scene.NewTexture(0)
	model := rendertest.NewModel(newFloor(), net)
	opaqueHalf, transparentHalf := bytes.Repeat([]byte{255}, 16), make([]byte, 16)
	model.Images = []pixel.Image{{Width: 8, Height: 1, Pix: append(opaqueHalf, transparentHalf...)}}

	report := renderReport(t, model, wideView.newRequest())
	for column, height := range map[int]float64{-2: 3, 2: 0} {
		icon, _ := report.findIcon(column, 9)
		rendertest.ExpectNear(t, fmt.Sprint("the height in column ", column), icon.Position.Y(), height+iconLift, 1e-3)
	}
}

func TestCapture_Stages(t *testing.T) {
	model := rendertest.NewModel(
		newFloor().At(0, -1, 0),
		newPlane("lake", 10).At(-10, -0.1, -12.5),
		newRamp("ice", 8, 30).At(10, 2, -12.5),
		newPlane("bush", 6).At(0, 1, -20),
	)
	// The capture has 43x25 cells of 2x2 pixels, and the origin is at the center of its bottom edge.
	r := newWaveRequest(nil).WithSize(86, 60)
	cases := []struct {
		stage    string
		x, y     int
		expected color.NRGBA
	}{
		{stage: "id", x: 23, y: 30, expected: rendertest.RGB(0, 0, 255)},
		{stage: "id", x: 63, y: 30, expected: rendertest.RGB(255, 255, 0)},
		{stage: "id", x: 43, y: 15, expected: rendertest.RGB(0, 255, 0)},
		{stage: "id", x: 43, y: 50, expected: rendertest.Gray(128)},
		{stage: "id", x: 43, y: 2, expected: rendertest.Gray(0)},
		{stage: "normal", x: 63, y: 30, expected: rendertest.RGB(64, 238, 128)},
		{stage: "normal", x: 23, y: 30, expected: rendertest.RGB(128, 255, 128)},
		{stage: "depth", x: 43, y: 15, expected: rendertest.Gray(0)},
		{stage: "depth", x: 63, y: 30, expected: rendertest.Gray(159)},
		{stage: "water", x: 23, y: 30, expected: rendertest.Gray(128)},
		{stage: "water", x: 63, y: 30, expected: rendertest.Gray(0)},
	}
	for _, test := range cases {
		tolerance := 2
		if test.stage == "depth" { // a pixel spans several texels of the ramp
			tolerance = 6
		}
		result := rendertest.PNG(t, model, r.WithStage("scanner.capture_"+test.stage))
		result.Expect(t, test.x, test.y, test.expected, tolerance)
	}
}

func TestAssignSurfaces_PrefersSelectorsThenExtrasThenNames(t *testing.T) {
	cases := []struct {
		name, extra string
		selectors   fields
		expected    string
	}{
		{name: "DeepWater_01", expected: "water"},
		{name: "SEA", expected: "water"},
		{name: "lake ice", expected: "slippery"},
		{name: "tall_grass.003", expected: "foliage"},
		{name: "office", expected: "ground"},
		{name: "seat", expected: "ground"},
		{name: "river_bed", expected: "ground"},
		{name: "lake", extra: "Slippery", expected: "slippery"},
		{name: "lake", extra: "ground", expected: "ground"},
		{name: "lake", extra: "water", selectors: fields{"foliage": []string{"la*"}}, expected: "foliage"},
		{name: "lake", extra: "water", selectors: fields{"water": []string{}}, expected: "ground"},
		{name: "mud", selectors: fields{"slippery": []string{"#1"}}, expected: "slippery"},
	}
	for _, test := range cases {
		model := rendertest.NewModel(newFloor(), newPlane(test.name, 4).At(0, 0.1, -5.5))
		model.Nodes[1].Extras = scene.Extras{"surface": test.extra}
		icon, _ := renderReport(t, model, wideView.newRequest().With(scannerPath, test.selectors)).findIcon(0, 5)
		if icon.Surface != test.expected {
			t.Errorf("%+v: the surface is %s", test, icon.Surface)
		}
	}
}
