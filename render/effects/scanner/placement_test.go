package scanner_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func expectSector(t *testing.T, report scanReport, origin, direction mgl64.Vec3) {
	t.Helper()
	actual := report.Parameters
	if mgl64.Vec3(actual.Origin).Sub(origin).Len() > 0.1 || mgl64.Vec3(actual.Direction).Sub(direction).Len() > 1e-6 {
		t.Errorf("the scan is from %.3g towards %.3g, expected %v and %v",
			actual.Origin, actual.Direction, origin, direction)
	}
}

func TestPlacement_ExteriorCamera(t *testing.T) {
	yard := rendertest.NewModel(newPlane("floor", 40), newPart("wall", shape.Box(40, 6, 1)).At(0, 3, 19.5))
	place := func(pathsAndValues ...any) scanReport {
		return renderReport(t, yard, newDefaultRequest().With(pathsAndValues...))
	}
	negativeX, negativeZ := mgl64.Vec3{-1, 0, 0}, mgl64.Vec3{0, 0, -1}

	expectSector(t, place("camera.position", []int{40, 50, 0}), mgl64.Vec3{19.8, 0, 0}, negativeX)
	// A low camera sees mostly the near corners, so the origin moves back until the sector contains them.
	expectSector(t, place("camera.position", []int{70, 30, 0}), mgl64.Vec3{35.6, 0, 0}, negativeX)
	expectSector(t, place("camera.azimuth", 90, "camera.elevation", 90), mgl64.Vec3{19.8, 0, 0}, negativeX)
	// The default origin is behind the wall, and an explicit one is projected onto it.
	expectSector(t, place("camera.azimuth", 0), mgl64.Vec3{0, 0, 18.9}, negativeZ)
	expectSector(t, place("effects.scanner.origin", []float64{0, 19.5}), mgl64.Vec3{0, 6, 19.5}, negativeZ)
}

func TestPlacement_InteriorCamera(t *testing.T) {
	house := rendertest.NewModel(newPlane("floor", 40), newPlane("roof", 40).At(0, 4, 0))
	report := renderReport(t, house, newDefaultRequest().WithCamera(mgl64.Vec3{5, 2, 5}, mgl64.Vec3{9, 1, 5}))
	expectSector(t, report, mgl64.Vec3{5, 0, 5}, mgl64.Vec3{1, 0, 0})
	// The farthest corner in view is 29.4 units away, and the nearest floor about 2.
	if scanRange := *report.Parameters.Range; scanRange < 10 || scanRange > 29.4 {
		t.Errorf("the range is %g", scanRange)
	}
}

// newTownModel returns 25 houses, 100 units across, on a plane of the given size.
func newTownModel(groundSize float64) *scene.Model {
	parts := []rendertest.Part{newPlane("ground", groundSize)}
	for index := range 25 {
		x, z := 22*float64(index%5-2), 22*float64(index/5-2)
		parts = append(parts, newPart("house", shape.Box(12, 8, 12)).At(x, 4, z))
	}
	return rendertest.NewModel(parts...)
}

func TestFitExtent_FollowsViewInsteadOfBounds(t *testing.T) {
	street := newDefaultRequest().WithCamera(mgl64.Vec3{11, 2, 45}, mgl64.Vec3{11, 0, 0})
	for _, groundSize := range []float64{2000, 20000} {
		overview := renderReport(t, newTownModel(groundSize), newDefaultRequest()).Parameters
		rendertest.ExpectNear(t, "the range of an overview", *overview.Range, 140, 40)

		firstPerson := renderReport(t, newTownModel(groundSize), street).Parameters
		rendertest.ExpectNear(t, "the range in a street", *firstPerson.Range, 40, 20)
		rendertest.ExpectNear(t, "the icon spacing in a street", *firstPerson.IconSpacing, 0.5, 0.3)
	}
}

func TestChooseViewpoint_RaisesCameraOnlyAboveGround(t *testing.T) {
	type report struct{ Request request.Request }
	pillar := rendertest.NewModel(newPart("pillar", shape.Box(1, 3, 1)))
	for model, expected := range map[*scene.Model]float64{newTownModel(2000): 42, pillar: 20} {
		actual := rendertest.JSON[report](t, rendertest.Scene(model), newDefaultRequest().With("output.format", "json"))
		rendertest.ExpectNear(t, "the elevation", *actual.Request.Camera.Elevation, expected, 0)
	}
}

func TestPlacement_ScanCoversFrontOfProp(t *testing.T) {
	model := rendertest.NewModel(newPart("prop", shape.Box(2, 3, 1)))
	r := newDefaultRequest().With("output.background", "transparent")
	propArea, _ := rendertest.PNG(t, model, r.WithStage("albedo")).Find(rendertest.IsCovered)
	scannedArea, _ := rendertest.PNG(t, model, r.WithStage("scanner.uv")).Find(isNonBlack)
	rendertest.ExpectNear(t, "the scanned fraction of a still", float64(scannedArea)/float64(propArea), 0.75, 0.15)
}

func TestPlacement_IsInvariantToScaleAndOffset(t *testing.T) {
	render := func(scale, offset float64) rendertest.Image {
		var parts []rendertest.Part
		for _, part := range newLandscapeParts()[:2] {
			parts = append(parts, part.Transformed(mgl64.Scale3D(scale, scale, scale)).At(offset, offset, offset))
		}
		return rendertest.PNG(t, rendertest.NewModel(parts...), newDefaultRequest().With("lighting.bloom", 0))
	}
	expected := render(1, 0)
	for scale, offset := range map[float64]float64{1e-5: 0, 1e5: 0, 1: 1e6} {
		if count := render(scale, offset).Differing(expected, 8); count > 12 {
			t.Errorf("at scale %g and offset %g, %d pixels differ", scale, offset, count)
		}
	}
}
