package obradinn_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type segment [2]mgl64.Vec2

func (s segment) distanceTo(point mgl64.Vec2) float64 {
	direction, offset := s[1].Sub(s[0]), point.Sub(s[0])
	fraction := mgl64.Clamp(offset.Dot(direction)/direction.LenSqr(), 0, 1)
	return offset.Sub(direction.Mul(fraction)).Len()
}

func getOffsetFromCenter(pixel image.Point) mgl64.Vec2 {
	return mgl64.Vec2{float64(pixel.X) + 0.5 - imageSide/2, float64(pixel.Y) + 0.5 - imageSide/2}
}

// listCubeEdges returns the visible edges of a unit cube that is seen along its diagonal: a hexagon, and three spokes.
func listCubeEdges() []segment {
	getVertex := func(index int) mgl64.Vec2 {
		sin, cos := math.Sincos(float64(index) * math.Pi / 3)
		return mgl64.Vec2{sin, cos}.Mul(64 * math.Sqrt(2.0/3))
	}
	edges := []segment{{{}, getVertex(0)}, {{}, getVertex(2)}, {{}, getVertex(4)}}
	for index := range 6 {
		edges = append(edges, segment{getVertex(index), getVertex(index + 1)})
	}
	return edges
}

func TestEdges_CubeHasThreeFacesAndNineEdges(t *testing.T) {
	cube := newWhiteModel(shape.Box(1, 1, 1))
	body := baseRequest.WithCamera(vec3{5, 5, 5}, vec3{}).WithOrthographic(2)
	if colors := countColors(renderStage(t, cube, body, "faces")); len(colors) != 3+1 {
		t.Errorf("the faces and the background have the colors %v, expected 4", colors)
	}

	edges := listCubeEdges()
	for _, mode := range []string{"face", "crease"} {
		lengths := make([]int, len(edges))
		for pixel, c := range renderStage(t, cube, body.With(prefix+"edges", mode), "edges").Pixels() {
			if c != white {
				continue
			}
			point := getOffsetFromCenter(pixel)
			index := slices.IndexFunc(edges, func(s segment) bool { return s.distanceTo(point) < 1.5 })
			if index < 0 {
				t.Fatalf("%s: pixel %v is not on an edge of the cube", mode, pixel)
			}
			lengths[index]++
		}
		if slices.Min(lengths) < 40 || slices.Max(lengths) > 56 {
			t.Errorf("%s: the edges have %v pixels, expected 45 or 52", mode, lengths)
		}
	}
}

func TestEdges_SmoothSphereHasOnlySilhouette(t *testing.T) {
	sphere := newWhiteModel(shape.Sphere(0.75, 64))
	creases := renderStage(t, sphere, frontView, "edges")
	for pixel, c := range creases.Pixels() {
		if c == white && math.Abs(getOffsetFromCenter(pixel).Len()-48) > 1.5 {
			t.Fatalf("unexpected edge at %v", pixel)
		}
	}

	creaseCount, _ := findColor(creases, white)
	faceCount, _ := findColor(renderStage(t, sphere, frontView.With(prefix+"edges", "face"), "edges"), white)
	if creaseCount < 260 || faceCount < 5*creaseCount {
		t.Errorf("the crease mode draws %d pixels, and the face mode %d", creaseCount, faceCount)
	}
}

func TestEdges_DepthStepsAndObjectBoundaries(t *testing.T) {
	raisedStrip := shape.Transform(shape.Quad(1, 4), mgl64.Translate3D(0, 0, 0.2))
	stepped := newWhiteModel(shape.Merge(shape.Quad(4, 4), raisedStrip))
	adjacent := rendertest.NewModel(newWhitePart(shape.Quad(1, 4)), newWhitePart(shape.Quad(1, 4)).At(1, 0, 0))
	for _, test := range []struct {
		model          *scene.Model
		body           rendertest.Request
		expectedWidths []int
	}{
		{model: stepped, body: frontView, expectedWidths: []int{1, 1}},
		{model: stepped, body: frontView.With(prefix+"edge_width", 3), expectedWidths: []int{3, 3}},
		{model: stepped, body: frontView.With(prefix+"edges", "face")},
		{model: stepped, body: frontView.With(prefix+"edges", "off")},
		{model: adjacent, body: frontView, expectedWidths: []int{1, 1}}, // a silhouette and the boundary
	} {
		actual := listRunLengths(renderStage(t, test.model, test.body, "edges"), imageSide/2, white)
		if !slices.Equal(actual, test.expectedWidths) {
			t.Errorf("%v: the line widths are %v, expected %v", test.body, actual, test.expectedWidths)
		}
	}
}

func TestEdges_CreaseAngle(t *testing.T) {
	prism := newWhiteModel(shape.Facet(shape.Cylinder(0.9, 4, 10), 1)) // its sides are 36 degrees apart
	for angle, expected := range map[int]int{33: 2 + 3, 39: 2} {
		edges := renderStage(t, prism, frontView.With(prefix+"edge_angle", angle), "edges")
		if actual := len(listRunLengths(edges, imageSide/2, white)); actual != expected {
			t.Errorf("%d degrees: %d lines, expected %d", angle, actual, expected)
		}
	}
}

func TestEdges_GrazingPlaneHasOnlyHorizon(t *testing.T) {
	body := baseRequest.WithCamera(vec3{0, 1, 0}, vec3{3, 1, -10})
	edges := renderStage(t, newWhiteModel(shape.Plane(2000, 2000)), body, "edges")
	if _, bounds := findColor(edges, white); bounds.Dy() != 1 {
		t.Errorf("the lines span %v, expected one row", bounds)
	}
}

func TestEdges_SubpixelGeometryIsUnbroken(t *testing.T) {
	rope := newWhiteModel(shape.Tube(0.25/64, 6, vec3{-0.3, -2, 0}, vec3{0.4, 2, 0}))
	im := rendertest.PNG(t, rope, frontView.With(prefix+"sky", 0))
	for y := range imageSide {
		if lengths := listRunLengths(im, y, light); len(lengths) != 1 || lengths[0] > 2 {
			t.Fatalf("row %d has light runs of %v, expected one of at most 2 pixels", y, lengths)
		}
	}
}

// newSplitFloorModel returns a cube on a floor of two objects, whose boundary at z = 0 crosses the cube's shadow.
func newSplitFloorModel() *scene.Model {
	half := newWhitePart(shape.Plane(10, 5))
	return rendertest.NewModel(half.At(0, 0, -2.5), half.At(0, 0, 2.5), newWhitePart(shape.Box(1, 1, 1)).At(0, 0.5, 0))
}

var splitFloorView = topView.WithSun(90, 30).With(prefix+"gain", 1.2, prefix+"contrast", 1)

func TestEdges_ShadowsAndEdgesChangeOnlyTheirMasks(t *testing.T) {
	model := newSplitFloorModel()
	withoutEdges := splitFloorView.With(prefix+"edges", "off")
	for stage, bodies := range map[string][2]rendertest.Request{
		"edges":  {splitFloorView, withoutEdges},
		"shadow": {withoutEdges, withoutEdges.With(prefix+"shadow_style", "off")},
	} {
		mask := renderStage(t, model, splitFloorView, stage)
		enabled, disabled := rendertest.PNG(t, model, bodies[0]), rendertest.PNG(t, model, bodies[1])
		for pixel, c := range enabled.Pixels() {
			if c != disabled.Pixel(pixel.X, pixel.Y) && mask.Pixel(pixel.X, pixel.Y) != white {
				t.Fatalf("%s: pixel %v changed outside the mask", stage, pixel)
			}
		}
		if count := enabled.Differing(disabled, 0); count < 100 {
			t.Errorf("%s: only %d pixels changed", stage, count)
		}
	}
}

func TestEdges_Color(t *testing.T) {
	const row = imageSide/2 - 1
	shadowed, sunlit := image.Rect(32, row, 52, row+1), image.Rect(80, row, imageSide, row+1)
	for edgeColor, expected := range map[string][2]float64{"invert": {1, 0}, "dark": {0, 0}, "light": {1, 1}} {
		im := rendertest.PNG(t, newSplitFloorModel(), splitFloorView.With(prefix+"edge_color", edgeColor))
		actual := [2]float64{measureFraction(im, shadowed, light), measureFraction(im, sunlit, light)}
		if actual != expected {
			t.Errorf("%s: the line's tones in shadow and sunlight are %v, expected %v", edgeColor, actual, expected)
		}
	}
}

func TestEdges_TransparentSurfaceHasOnlyOutline(t *testing.T) {
	const perimeter = 4 * 63
	material := newGrayMaterial(0)
	material.AlphaMode = scene.Blend
	material.BaseColor[3] = 0.2
	glass := rendertest.NewPart(shape.Quad(1, 1), material)

	im := rendertest.PNG(t, newWallModel(glass.At(0, 0, 1)), frontView.WithSun(0, 0))
	if count, bounds := findColor(im, dark); count != perimeter || bounds != imageRect.Inset(32) {
		t.Errorf("in front of a wall: %d dark pixels in %v, expected %d", count, bounds, perimeter)
	}
	im = rendertest.PNG(t, rendertest.NewModel(glass), frontView.With(prefix+"sky", 0))
	if count, _ := findColor(im, light); count != perimeter {
		t.Errorf("in front of the sky: %d light pixels, expected %d", count, perimeter)
	}
}
