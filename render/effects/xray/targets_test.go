package xray_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/rendertest"
	"glimpse/render/effects/xray"
	"glimpse/render/frame"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// addSquare adds a square of 10x10 pixels to model, and returns its node.
func addSquare(model *scene.Model, name string, x, y float64) int {
	square := shape.Transform(shape.Quad(0.2, 0.2), mgl64.Translate3D(x, y, 0))
	return shape.Add(model, name, square, greenMaterial, mgl64.Ident4())
}

// reparentNodes moves root nodes under parent.
func reparentNodes(model *scene.Model, parent int, children ...int) {
	roots := &model.Scenes[0].Roots
	*roots = slices.DeleteFunc(*roots, func(node int) bool { return slices.Contains(children, node) })
	model.Nodes[parent].Children = append(model.Nodes[parent].Children, children...)
}

func (r report) expectWarning(t *testing.T, fragment string) {
	t.Helper()
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], fragment) {
		t.Errorf("the warnings are %q, expected one with %q", r.Warnings, fragment)
	}
}

func TestTargets_DefaultPrefersExtrasThenSkinsThenOcclusion(t *testing.T) {
	model := rendertest.NewModel(
		newLeftWall(),
		newPart("floor", shape.Quad(2, 0.4), blueMaterial).At(0.5, -0.8, 0),
		newPart("chest", shape.Box(0.4, 0.4, 0.4), blueMaterial).At(-0.5, 0, 0),
	)
	body := addSquare(model, "body", -0.5, 0.5)
	sword := addSquare(model, "sword", -0.2, 0.5)
	key := addSquare(model, "key", -0.8, 0.5)
	r := newFlatRequest(fields{"targets": nil})
	renderReport(t, model, r).expectTargets(t, "chest")
	rendertest.PNG(t, model, r).Expect(t, 25, 50, white, 0)

	reparentNodes(model, rendertest.AddSkin(model, body), sword)
	renderReport(t, model, r).expectTargets(t, "body")
	rendertest.ExpectNear(t, "the area of the body and its sword", sumRed(rendertest.PNG(t, model, r)), 200, 1)

	model.Nodes[key].Extras = scene.Extras{"xray": true}
	renderReport(t, model, r).expectTargets(t, "key")
}

func TestTargets_WarnsIfNothingIsOccluded(t *testing.T) {
	model := rendertest.NewModel(newTarget(shape.Torus(0.6, 0.25, 32)).Transformed(mgl64.HomogRotate3DX(0.3)))
	r := newRequest(fields{"targets": nil})
	expectEqualImages(t, "the image", rendertest.PNG(t, model, r), rendertest.PNG(t, model, newPlainRequest()))
	renderReport(t, model, r).expectWarning(t, "is one object")
}

func TestTargets_NamedParentIsOneTarget(t *testing.T) {
	model := rendertest.NewModel(newWall())
	cart := shape.AddNode(model, scene.None, scene.NewNode("cart"))
	reparentNodes(model, cart, addSquare(model, "wheel 1", -0.5, 0), addSquare(model, "wheel 2", 0.5, 0))
	for _, entry := range []string{"cart", "c*", "#1"} {
		renderReport(t, model, newRequest(fields{"targets": []string{entry}})).expectTargets(t, "cart")
	}
	renderReport(t, model, newRequest(fields{"targets": []string{"wheel*"}})).expectTargets(t, "wheel 1", "wheel 2")
}

func TestTargets_SkinnedMorphedInstancedAndAdded(t *testing.T) {
	model := rendertest.NewModel(newWall())
	joint := rendertest.AddSkin(model, addSquare(model, "target", 0, 0))
	model.Nodes[joint].Translation = mgl64.Vec3{-0.5, 0.5, 0}

	morphed := addSquare(model, "target", 0, 0)
	mesh := &model.Meshes[model.Nodes[morphed].Mesh]
	mesh.Weights = []float64{0.5}
	mesh.Primitives[0].Targets = []scene.Target{{Positions: slices.Repeat([]mgl32.Vec3{{1, 1, 0}}, 4)}}

	instanced := addSquare(model, "target", 0, 0)
	for _, x := range []float64{-0.5, 0.5} {
		model.Nodes[instanced].Instances = append(model.Nodes[instanced].Instances, scene.Transform{
			Translation: mgl64.Vec3{x, -0.5, 0},
			Rotation:    mgl64.QuatIdent(),
			Scale:       mgl64.Vec3{1, 1, 1},
		})
	}

	guard := shape.NewModel()
	addSquare(guard, "head", 0, 0.1)
	addSquare(guard, "legs", 0, -0.1)
	files := rendertest.Files{"scene": model, "guard": guard}
	r := newFlatRequest(fields{"targets": []string{"target", "guard"}}).
		With("scene.add", []fields{{"file": "guard", "name": "guard", "translation": []float64{0.8, 0, 0}}})

	result := rendertest.RenderImage(t, files, r)
	for _, center := range [][2]int{{25, 25}, {75, 25}, {25, 75}, {75, 75}, {90, 50}} {
		result.Expect(t, center[0], center[1], white, 0)
	}
	rendertest.ExpectNear(t, "the area", sumRed(result), 600, 1)
	rendertest.JSON[report](t, files, r.With("output.format", "json")).
		expectTargets(t, "target", "target", "target", "target", "guard")
}

func TestGroups_InheritOuterFields(t *testing.T) {
	model := rendertest.NewModel(newWall())
	for index, name := range []string{"friend", "loot", "target"} {
		addSquare(model, name, 0.5*float64(index-1), 0)
	}
	result := rendertest.PNG(t, model, newRequest(fields{
		"targets": []string{"target", "friend"},
		"fill":    0.5,
		"groups": []fields{
			{"targets": []string{"friend"}, "color": "#0000ff", "fill": 1},
			{"targets": []string{"loot", "friend"}, "material": "flat"},
		},
	}))
	result.Expect(t, 25, 50, blue, 0)
	result.Expect(t, 50, 50, white, 0)
	result.Expect(t, 75, 50, rendertest.RGB(188, 0, 0), 1)
}

func TestGroups_WarnsOfEmptyGroup(t *testing.T) {
	r := newRequest(fields{"groups": []fields{{}, {"targets": []string{"tar*"}}}})
	renderReport(t, newHiddenPlane(), r).expectWarning(t, "groups[1].targets")
}

func TestGroups_DrawsMoreThanReportMeasures(t *testing.T) {
	const groupCount, columnCount = 300, 20
	parts := []rendertest.Part{newWall()}
	var groups []fields
	for index := range groupCount {
		name, column, row := fmt.Sprint("tile ", index), index%columnCount, index/columnCount
		tile := newPart(name, shape.Quad(0.08, 0.08), greenMaterial)
		parts = append(parts, tile.At(0.1*float64(column)-0.95, 0.95-0.1*float64(row), 0))
		color := fmt.Sprintf("#%02x%02x00", 10*column, 10*row)
		groups = append(groups, fields{"targets": []string{name}, "color": color})
	}
	model, r := rendertest.NewModel(parts...), newFlatRequest(fields{"targets": nil, "groups": groups})

	result := rendertest.PNG(t, model, r)
	for index := range groupCount {
		column, row := index%columnCount, index/columnCount
		result.Expect(t, 5*column+2, 5*row+2, rendertest.RGB(uint8(10*column), uint8(10*row), 0), 1)
	}
	report := renderReport(t, model, r)
	report.expectWarning(t, "the first 256 of 300")
	if actual := report.Effects.XRay; actual.TargetCount != groupCount || len(actual.Targets) != 256 {
		t.Errorf("the report lists %d of %d targets", len(actual.Targets), actual.TargetCount)
	}
}

func TestReport_MeasuresWholeSilhouettes(t *testing.T) {
	model := rendertest.NewModel(
		newLeftWall(),
		newSphere(),
		newTarget(shape.Quad(0.8, 0.4)).At(-0.2, 0, -1),
		newTarget(shape.Quad(1, 1)).At(3, 0, 0),
	)
	expectations := []xray.Visibility{
		{HiddenShare: 0.5, Box: &frame.Rect{X: 10, Y: 10, Width: 80, Height: 80}},
		{HiddenShare: 0.75, Box: &frame.Rect{X: 20, Y: 40, Width: 40, Height: 20}},
	}
	for _, stage := range []string{"final", "depth"} {
		targets := renderReport(t, model, newRequest(nil).WithStage(stage)).Effects.XRay.Targets
		for index, expected := range expectations {
			rendertest.ExpectNear(t, "the hidden share", targets[index].HiddenShare, expected.HiddenShare, 0.01)
			if actual := *targets[index].Box; actual != *expected.Box {
				t.Errorf("target %d has the box %+v, expected %+v", index, actual, *expected.Box)
			}
		}
		if targets[2].Box != nil {
			t.Errorf("a target out of view has the box %+v", *targets[2].Box)
		}
	}

	frontAndBack := newRequest(nil).WithJSON(`{"views": [{}, {"camera": {"position": [0, 0, -5]}}]}`)
	frames := renderReport(t, model, frontAndBack).Effects.XRay.Targets[0].Frames
	if len(frames) != 2 || frames[0].HiddenShare < 0.49 || frames[1].HiddenShare != 0 {
		t.Errorf("the frames from the front and the back are %+v", frames)
	}
}

func TestReveal_FollowsWavefront(t *testing.T) {
	const targetArea = 400
	target := newTarget(shape.Quad(0.4, 0.4))
	ground := newPart("ground", shape.Plane(60, 60), blackMaterial).At(0, -1, 0)
	model := rendertest.NewModel(newWall(), ground, target.At(-0.5, 0, 0), target.At(0.5, 0, -25))
	measureArea := func(reveal string, time float64) float64 {
		r := newRequest(fields{"reveal": reveal}).WithStage("xray.hidden_mask").
			With("time", time, "effects.scanner", fields{"origin": []float64{0, -1, 1.5}, "range": 40})
		return sumRed(rendertest.PNG(t, model, r))
	}

	var counts []float64
	for _, time := range []float64{0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.9, 1.5, 3} {
		counts = append(counts, math.Round(measureArea("scanner", time)/targetArea))
	}
	if !slices.Equal(slices.Compact(slices.Clone(counts)), []float64{0, 1, 2}) {
		t.Errorf("the numbers of revealed targets over time are %v", counts)
	}
	rendertest.ExpectNear(t, "the area that is always revealed", measureArea("always", 0), 2*targetArea, 1)
}

func TestXRay_RejectsInvalidParameters(t *testing.T) {
	largeGroup := fields{"targets": slices.Repeat([]string{"target"}, 256)}
	parametersByMessage := map[string]fields{
		`targets: "ghost" selects nothing`: {"targets": []string{"ghost"}},
		`groups[1].targets: "#99"`:         {"groups": []fields{{}, {"targets": []string{"#99"}}}},
		"needs the scanner":                {"groups": []fields{{"reveal": "scanner"}}},
		"unknown field":                    {"groups": []fields{{"groups": []fields{}}}},
		"groups[0].intensity":              {"groups": []fields{{"intensity": 51}}},
		"the maximum is 4096":              {"groups": slices.Repeat([]fields{largeGroup}, 16)},
	}
	for expected, parameters := range parametersByMessage {
		_, err := rendertest.RenderOrError(t, rendertest.Scene(newHiddenPlane()), newRequest(parameters))
		if apperr.KindOf(err) != apperr.InvalidInput || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected invalid input with %q", err, expected)
		}
	}
}
