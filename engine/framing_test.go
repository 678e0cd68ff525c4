package engine_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// newBentCylinders returns a cylinder whose upper half is rotated by 90 degrees about Z, and a straight one whose upper
// half is bound to joint 1.
func newBentCylinders() (baked, skinned scene.Primitive) {
	profile := []mgl64.Vec2{{0, 2}, {0.3, 2}, {0.3, 0.5}, {0.3, -0.5}, {0.3, -2}, {0, -2}}
	skinned = shape.Lathe(16, profile...)
	skinned.Normals = nil
	baked = skinned
	baked.Positions = nil

	var influences scene.Influences
	for _, position := range skinned.Positions {
		var joints mgl32.Vec4
		if position.Y() > 0 {
			position = mgl32.Vec3{-position.Y(), position.X(), position.Z()}
			joints[0] = 1
		}
		baked.Positions = append(baked.Positions, position)
		influences.Joints = append(influences.Joints, joints)
		influences.Weights = append(influences.Weights, mgl32.Vec4{1})
	}
	skinned.Influences = []scene.Influences{influences}
	return baked, skinned
}

func TestFraming_SkinnedMeshMatchesBakedMesh(t *testing.T) {
	baked, skinned := newBentCylinders()
	expected := rendertest.PNG(t, rendertest.NewSingleMeshModel(baked, scene.NewMaterial("")), thumbnail)
	for _, scale := range []float64{1, 0.01} {
		model := rendertest.NewSingleMeshModel(skinned, scene.NewMaterial(""))
		root, elbow := scene.NewNode("root"), scene.NewNode("elbow")
		root.Scale = mgl64.Vec3{scale, scale, scale}
		elbow.Rotation = mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{0, 0, 1})
		rootIndex := shape.AddNode(model, scene.None, root)
		model.Skins = []scene.Skin{{
			Joints:      []int{rootIndex, shape.AddNode(model, rootIndex, elbow)},
			InverseBind: []mgl64.Mat4{mgl64.Ident4(), mgl64.Ident4()},
		}}
		model.Nodes[0].Skin = 0

		actual := rendertest.PNG(t, model, thumbnail)
		if count := actual.Differing(expected, 8); actual.CoveredBounds() != expected.CoveredBounds() || count > 10 {
			t.Errorf("scale %v: covers %v, expected %v; %d pixels differ",
				scale, actual.CoveredBounds(), expected.CoveredBounds(), count)
		}
	}
}

func TestFraming_QuantizedPositionsMatchFloats(t *testing.T) {
	const template = `{
		"asset": {"version": "2.0"},
		"extensionsUsed": ["KHR_mesh_quantization"],
		"nodes": [{"mesh": 0, "scale": [%v]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"buffers": [{"byteLength": %d, "uri": "data:;base64,%s"}],
		"bufferViews": [{"buffer": 0, "byteLength": %[2]d, "byteStride": %[4]d}],
		"accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", %s}]
	}`
	renderTriangle := func(scale string, positions any, stride int, accessor string) rendertest.Image {
		data := rendertest.Must(binary.Append(nil, binary.LittleEndian, positions))
		file := fmt.Appendf(nil, template, scale, len(data), base64.StdEncoding.EncodeToString(data), stride, accessor)
		return rendertest.RenderImage(t, rendertest.Files{"scene": file}, thumbnail)
	}
	expected := renderTriangle("1, 1, 1", []float32{-4, 0, 0, 4, 0, 0, 0, 2, 0}, 12,
		`"componentType": 5126, "min": [-4, 0, 0], "max": [4, 2, 0]`)
	actual := renderTriangle("4, 2, 1", []int16{-32767, 0, 0, 0, 32767, 0, 0, 0, 0, 32767, 0, 0}, 8,
		`"componentType": 5122, "normalized": true, "min": [-32767, 0, 0], "max": [32767, 32767, 0]`)
	if expected.CoveredBounds().Dx() < 80 || actual.Differing(expected, 1) > 0 {
		t.Errorf("covers %v, expected %v", actual.CoveredBounds(), expected.CoveredBounds())
	}
}

func TestFraming_TallBoxFillsAnyAspectRatio(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Box(1, 20, 1), whiteUnlit)
	for _, size := range []image.Point{image.Pt(800, 200), image.Pt(200, 800)} {
		for _, projection := range []string{"perspective", "orthographic"} {
			body := rendertest.NewRequest(size.X, size.Y).With("camera.projection", projection)
			bounds, margin := rendertest.PNG(t, model, body).CoveredBounds(), 0.05*float64(size.Y)
			rendertest.ExpectNear(t, "the top margin", float64(bounds.Min.Y), margin, 1.5)
			rendertest.ExpectNear(t, "the bottom margin", float64(size.Y-bounds.Max.Y), margin, 1.5)
			if bounds.Min.X < size.X/20 {
				t.Errorf("%s at %v: covers %v", projection, size, bounds)
			}
		}
	}
}

func TestFraming_ExplicitDistance(t *testing.T) {
	quad := rendertest.NewSingleMeshModel(shape.Quad(1, 1), whiteUnlit)
	// The height of a 90 degree view is twice its distance.
	view := thumbnail.With("camera.azimuth", 0, "camera.elevation", 0, "camera.fov", 90)
	for distance, expected := range map[int]int{1: 48, 2: 24} {
		actual := rendertest.PNG(t, quad, view.With("camera.distance", distance)).CoveredBounds().Dy()
		if actual != expected {
			t.Errorf("distance %d: the height is %d pixels, expected %d", distance, actual, expected)
		}
	}
}

func TestFraming_IncludesAddedModels(t *testing.T) {
	files := rendertest.Files{
		"scene": rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), whiteUnlit),
		"cubes": newAnimatedModel(),
	}
	report := rendertest.JSON[engine.Report](t, files, reportRequest.WithJSON(`{"time": 0.5, "scene": {"add": [
		{"file": "cubes", "translation": [0, 10, 0], "rotation": [0, 0, 90], "scale": 2},
		{"file": "cubes", "translation": [0, 0, -3], "animation": "none"}
	]}}`))
	// At 0.5 s the cubes extend 3.5 units each way. Doubled, rotated and translated, they span y from 3 to 17.
	expected := scene.Box{Min: mgl64.Vec3{-1, -0.5, -3.5}, Max: mgl64.Vec3{1, 17, 1}}
	if report.Bounds.Min.Sub(expected.Min).Len()+report.Bounds.Max.Sub(expected.Max).Len() > 1e-5 {
		t.Errorf("the bounds are %v, expected %v", report.Bounds, expected)
	}
	if len(report.Objects) != 5 || report.Objects[4].Model != 2 || report.Triangles != 60 {
		t.Errorf("%d triangles in %+v", report.Triangles, report.Objects)
	}
}
