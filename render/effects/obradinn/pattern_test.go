package obradinn_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestPattern_MovesWithItsSpaceWhenCameraTranslates(t *testing.T) {
	const pixelWidth, distance = 2.0 / imageSide, 3
	shifts := map[string]int{"world": distance, "uv": distance, "fractal": distance, "screen": 0}
	for space, expectedShift := range shifts {
		renderAt := func(x float64) rendertest.Image {
			body := withUniformTone(frontView, 0.4).WithCamera(vec3{x, 0.001, 9}, vec3{x, 0.001, 0})
			return rendertest.PNG(t, newWallModel(), body.With(prefix+"dither_space", space, prefix+"dot_spacing", 5))
		}
		before, after := renderAt(0.001), renderAt(0.001-distance*pixelWidth)
		rect := imageRect.Inset(distance)
		if mismatch := measureMismatch(before, after, rect, image.Pt(expectedShift, 0)); mismatch > 0 {
			t.Errorf("%s: %.4f of the pattern did not move by %d pixels", space, mismatch, expectedShift)
		}
		if otherShift := distance - expectedShift; measureMismatch(before, after, rect, image.Pt(otherShift, 0)) < 0.2 {
			t.Errorf("%s: the pattern also matches a shift of %d pixels", space, otherShift)
		}
	}
}

func TestPattern_SphereIsFixedWhenCameraRotates(t *testing.T) {
	pixelAngle := 2 * math.Tan(mgl64.DegToRad(5)) / imageSide
	renderAt := func(pixels float64) rendertest.Image {
		body := withUniformTone(baseRequest, 0.4).WithCamera(vec3{0, 0, 9}, vec3{9 * math.Tan(pixels*pixelAngle), 0, 0})
		return rendertest.PNG(t, newWallModel(), body.With("camera.fov", 10, prefix+"dither_space", "sphere"))
	}
	if mismatch := measureMismatch(renderAt(0), renderAt(-5), imageRect.Inset(16), image.Pt(5, 0)); mismatch > 0.05 {
		t.Errorf("%.3f of the pattern did not move with the view", mismatch)
	}
}

func TestPattern_FollowsAnimatedSurfaces(t *testing.T) {
	translation := scene.Channel{
		Property: scene.Translation,
		Times:    []float32{0, 2},
		Values:   []float32{0, 0, 0, 10.0 / 64, 0, 0}, // 5 pixels per second
	}
	rigid := newWhiteModel(shape.Quad(3, 3))
	rigid.Clips = []scene.Clip{{Duration: 2, Channels: []scene.Channel{translation}}}

	quad := shape.Quad(3, 3)
	quad.Influences = []scene.Influences{{Joints: make([]mgl32.Vec4, 4), Weights: slices.Repeat([]mgl32.Vec4{{1}}, 4)}}
	skinned := newWhiteModel(quad)
	translation.Node = shape.AddNode(skinned, scene.None, scene.NewNode("joint"))
	skinned.Nodes[0].Skin = 0
	skinned.Skins = []scene.Skin{{Joints: []int{translation.Node}, InverseBind: []mgl64.Mat4{mgl64.Ident4()}}}
	skinned.Clips = []scene.Clip{{Duration: 2, Channels: []scene.Channel{translation}}}

	body := withUniformTone(frontView, 0.4)
	for name, model := range map[string]*scene.Model{"rigid": rigid, "skinned": skinned} {
		before, after := rendertest.PNG(t, model, body.With("time", 0)), rendertest.PNG(t, model, body.With("time", 1))
		if mismatch := measureMismatch(before, after, imageRect.Inset(5), image.Pt(5, 0)); mismatch > 0 {
			t.Errorf("%s: %.3f of the pattern did not move with the surface", name, mismatch)
		}
		rendertest.ExpectNear(t, name+" tone", measureFraction(after, imageRect, light), 0.4, 0.05)
	}
}

func TestPattern_LODKeepsCellSize(t *testing.T) {
	checkerboard := withUniformTone(frontView, 0.5).
		With(prefix+"dither_pattern", "bayer2", prefix+"dither_frequency", 8)
	for _, height := range []float64{0.01, 0.3, 2, 17} {
		lengths := listRunLengths(rendertest.PNG(t, newWallModel(), checkerboard.WithOrthographic(height)), 40, light)
		if slices.Max(lengths) > 3 || len(lengths) > imageSide*2/5+1 {
			t.Errorf("view height %v: the cell widths are %v, expected 1.25 to 2.5", height, lengths)
		}
	}

	im := rendertest.PNG(t, newWallModel(), checkerboard.With(prefix+"dither_lod", false))
	lengths := listRunLengths(im, 44, light)
	if slices.Min(lengths) != 8 || slices.Max(lengths) != 8 {
		t.Errorf("without LOD the cell widths are %v, expected 8", lengths)
	}
}

func TestPattern_GrazingPlaneKeepsTone(t *testing.T) {
	const rowCount = 12
	body := withUniformTone(baseRequest, 0.3).WithCamera(vec3{0, 1, 0}, vec3{3, 1, -10}).WithSun(0, 90)
	for _, space := range []string{"world", "fractal"} {
		im := rendertest.PNG(t, newWhiteModel(shape.Plane(2000, 2000)), body.With(prefix+"dither_space", space))
		for top := imageSide/2 + 2; top+rowCount < imageSide; top += rowCount {
			actual := measureFraction(im, image.Rect(0, top, imageSide, top+rowCount), light)
			rendertest.ExpectNear(t, fmt.Sprintf("%s: the tone from row %d", space, top), actual, 0.3, 0.05)
		}
	}
}

func TestPattern_IsContinuousUpToSilhouette(t *testing.T) {
	body := withUniformTone(frontView, 0.4).With(prefix+"shadow_style", "off", prefix+"dither_frequency", 32)
	expected := rendertest.PNG(t, newWallModel(), body)
	actual := rendertest.PNG(t, newWallModel(newWhitePart(shape.Quad(1, 1)).At(0.5, 0, 3)), body)
	leftHalf := image.Rect(0, 0, imageSide/2, imageSide)
	if mismatch := measureMismatch(expected, actual, leftHalf, image.Point{}); mismatch > 0 {
		t.Errorf("%.4f of the wall changed next to an occluder", mismatch)
	}
}

// fillComponent adds the connected light pixels around start to visited, and returns their bounds.
func fillComponent(im rendertest.Image, start image.Point, visited map[image.Point]bool) image.Rectangle {
	var bounds image.Rectangle
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		pixel := queue[0]
		if !pixel.In(imageRect) || visited[pixel] || im.Pixel(pixel.X, pixel.Y) != light {
			continue
		}
		visited[pixel] = true
		bounds = bounds.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
		for _, offset := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			queue = append(queue, pixel.Add(offset))
		}
	}
	return bounds
}

// findDots returns the centers of the light dots that do not touch the border, relative to the image's center.
func findDots(im rendertest.Image) []mgl64.Vec2 {
	var centers []mgl64.Vec2
	visited := map[image.Point]bool{}
	for pixel := range im.Pixels() {
		if bounds := fillComponent(im, pixel, visited); !bounds.Empty() && bounds.In(imageRect.Inset(1)) {
			doubled := bounds.Min.Add(bounds.Max).Sub(imageRect.Max)
			centers = append(centers, mgl64.Vec2{float64(doubled.X) / 2, float64(doubled.Y) / 2})
		}
	}
	return centers
}

func TestPattern_FractalZoomOnlyAddsDots(t *testing.T) {
	const spacing, margin = 10, 6
	body := withUniformTone(frontView, 0.12).With(prefix+"dither_space", "fractal", prefix+"dot_spacing", spacing)
	initialDots := findDots(rendertest.PNG(t, newWallModel(), body))
	for _, zoom := range []float64{1.3, 1.7, 2} {
		dots := findDots(rendertest.PNG(t, newWallModel(), body.WithOrthographic(2/zoom)))
		actualSpacing := (imageSide - margin) / math.Sqrt(float64(len(dots)))
		rendertest.ExpectNear(t, fmt.Sprint("the spacing at zoom ", zoom), actualSpacing, spacing, 0.1*spacing)

		for _, dot := range initialDots {
			expected := dot.Mul(zoom)
			isPresent := slices.ContainsFunc(dots, func(p mgl64.Vec2) bool { return p.Sub(expected).Len() <= zoom })
			if !isPresent && max(math.Abs(expected.X()), math.Abs(expected.Y())) < imageSide/2-margin {
				t.Errorf("zoom %v: the dot at %v is missing", zoom, dot)
			}
		}
	}
}
