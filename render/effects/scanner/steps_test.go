package scanner_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

// listDangerousRows returns the rows of the center column that parts on a floor make dangerous.
func listDangerousRows(t *testing.T, parameters fields, parts ...rendertest.Part) []int {
	model := rendertest.NewModel(append(parts, newFloor())...)
	var rows []int
	for _, icon := range renderReport(t, model, wideView.newRequest().With(scannerPath, parameters)).Icons {
		if icon.Cell[0] == 0 && icon.Level == 2 && icon.IsStep {
			rows = append(rows, icon.Cell[1])
		}
	}
	return rows
}

func TestSteps_AreDangerous(t *testing.T) {
	// Row j is at z = -(j + 0.5), and the default danger_step is 0.5.
	newWall := func(height float64) rendertest.Part {
		return newPart("wall", shape.Quad(8, height)).At(0, height/2, -6.8)
	}
	glass := newWall(3)
	glass.Material = rendertest.NewUnlitMaterial(1, 1, 1, 0.1)
	var stairs []rendertest.Part
	for step := 1.0; step <= 40; step++ {
		stairs = append(stairs, newPart("stair", shape.Box(8, 0.2*step, 1)).At(0, 0.1*step, -3.03-0.7*step))
	}
	cases := []struct {
		name       string
		parts      []rendertest.Part
		parameters fields
		expected   []int
	}{
		{name: "wall without thickness", parts: []rendertest.Part{newWall(3)}, expected: []int{6}},
		{name: "glass wall", parts: []rendertest.Part{glass}, expected: []int{6}},
		{name: "curb", parts: []rendertest.Part{newWall(0.4)}},
		{name: "curb above danger_step", parts: []rendertest.Part{newWall(0.4)},
			parameters: fields{"danger_step": 0.3}, expected: []int{6}},
		{name: "lintel", parts: []rendertest.Part{newPart("lintel", shape.Box(8, 1, 0.4)).At(0, 3, -7)}},
		{name: "platform", parts: []rendertest.Part{newPlane("platform", 4).At(0, 1, -8)}, expected: []int{6, 9}},
		{name: "stairs", parts: stairs},
	}
	for _, test := range cases {
		if actual := listDangerousRows(t, test.parameters, test.parts...); !slices.Equal(actual, test.expected) {
			t.Errorf("%s: the dangerous rows are %v, expected %v", test.name, actual, test.expected)
		}
	}
}

func TestSteps_DiagonalWallLeavesNoSafeCrossing(t *testing.T) {
	for _, degrees := range []float64{0, 17, 45, 90, 131} {
		sin, cos := math.Sincos(mgl64.DegToRad(degrees))
		wall := newPart("wall", shape.Quad(100, 3)).Transformed(mgl64.HomogRotate3DY(mgl64.DegToRad(degrees)))
		report := renderReport(t, rendertest.NewModel(newFloor(), wall.At(0.3, 1.5, -9.2)), wideView.newRequest())
		isInFront := func(position mgl64.Vec3) bool { return (position.X()-0.3)*sin+(position.Z()+9.2)*cos > 0 }

		crossingCount := 0
		for _, icon := range report.Icons {
			for _, offset := range [][2]int{{1, 0}, {0, 1}} {
				neighbor, exists := report.findIcon(icon.Cell[0]+offset[0], icon.Cell[1]+offset[1])
				if !exists || isInFront(icon.Position) == isInFront(neighbor.Position) {
					continue
				}
				crossingCount++
				if max(icon.Level, neighbor.Level) < 2 {
					t.Errorf("%g degrees: neither %v nor %v is dangerous", degrees, icon.Cell, neighbor.Cell)
				}
			}
		}
		if crossingCount < 15 {
			t.Errorf("%g degrees: only %d pairs of points straddle the wall", degrees, crossingCount)
		}
	}
}
