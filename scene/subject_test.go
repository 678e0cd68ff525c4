package scene_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

func translate(primitive scene.Primitive, x, y, z float64) scene.Primitive {
	return shape.Transform(primitive, mgl64.Translate3D(x, y, z))
}

func reverseWinding(primitive scene.Primitive) scene.Primitive {
	primitive.Indices = slices.Clone(primitive.Indices)
	slices.Reverse(primitive.Indices)
	return primitive
}

// newModelOf returns a model with one node and one material for each primitive. They are called "part N".
func newModelOf(primitives ...scene.Primitive) *scene.Model {
	model := shape.NewModel()
	for index, primitive := range primitives {
		shape.Add(model, fmt.Sprint("part ", index), primitive, scene.NewMaterial(""), mgl64.Ident4())
	}
	return model
}

func newHills(side, relief float64) scene.Primitive {
	return shape.Sheet(16, 16, func(u, v float64) mgl64.Vec3 {
		return mgl64.Vec3{side * (u - 0.5), relief / 2 * (math.Sin(9*u)*math.Cos(7*v) - 1), side * (v - 0.5)}
	})
}

func newSkyBoxFaces(side float64) []scene.Primitive {
	return splitIntoQuads(reverseWinding(shape.Box(side, side, side)))
}

func splitIntoQuads(box scene.Primitive) []scene.Primitive {
	var faces []scene.Primitive
	for indices := range slices.Chunk(box.Indices, 6) {
		face := box
		face.Indices = indices
		faces = append(faces, face)
	}
	return faces
}

var (
	// standingCube is a unit cube on the plane y = 0.
	standingCube       = translate(shape.Box(1, 1, 1), 0, 0.5, 0)
	standingCubeBounds = scene.Box{Min: mgl64.Vec3{-0.5, 0, -0.5}, Max: mgl64.Vec3{0.5, 1, 0.5}}
)

func expectBox(t *testing.T, name string, actual, expected scene.Box) {
	t.Helper()
	expectNear(t, name+": minimum", actual.Min, expected.Min)
	expectNear(t, name+": maximum", actual.Max, expected.Max)
}

func TestSubject_ExcludesBackdrops(t *testing.T) {
	plane, disc := shape.Plane(1000, 1000), translate(shape.Cylinder(20, 1, 32), 0, -0.5, 0)
	sky, speck := reverseWinding(shape.Sphere(200, 16)), translate(shape.Box(0.05, 0.05, 0.05), 300, 9, 0)
	for name, test := range map[string]struct {
		others   []scene.Primitive
		expected string
	}{
		"plane":       {others: []scene.Primitive{plane}, expected: "[ground]"},
		"small plane": {others: []scene.Primitive{shape.Plane(10, 10)}, expected: "[ground]"},
		"disc":        {others: []scene.Primitive{disc}, expected: "[ground]"},
		"sky sphere":  {others: []scene.Primitive{sky}, expected: "[enclosure]"},
		"outlier":     {others: []scene.Primitive{speck}, expected: "[outlier]"},
		"all kinds":   {others: []scene.Primitive{sky, plane, speck}, expected: "[enclosure ground outlier]"},
		"sky box":     {others: newSkyBoxFaces(100), expected: "[ground" + strings.Repeat(" enclosure", 5) + "]"},
	} {
		subject := newRestPose(t, newModelOf(append(test.others, standingCube)...)).Subject()
		expectBox(t, name, subject.Bounds(), standingCubeBounds)
		var kinds []scene.BackdropKind
		for _, backdrop := range subject.Backdrops() {
			kinds = append(kinds, backdrop.Kind)
		}
		if actual := fmt.Sprint(kinds); actual != test.expected {
			t.Errorf("%s: backdrops = %s, expected %s", name, actual, test.expected)
		}
	}
}

func TestSubject_IncludesSurroundingsThatAreNotBackdrops(t *testing.T) {
	for name, others := range map[string][]scene.Primitive{
		"terrain":        {newHills(200, 30)},
		"low terrain":    {newHills(200, 3)},
		"rug":            {shape.Plane(4, 3)},
		"room":           {translate(reverseWinding(shape.Box(8, 3, 6)), 0, 1.5, 0)},
		"hall":           {translate(reverseWinding(shape.Box(30, 12, 30)), 0, 6, 0)},
		"opaque housing": {shape.Sphere(100, 16)},
		"distant twin":   {translate(standingCube, 100, 0, 0)},
		"nearby detail":  {translate(shape.Box(0.05, 0.05, 0.05), 3, 0, 0)},
		"village":        {shape.Plane(100, 100), translate(standingCube, 40, 0, 30)},
	} {
		pose := newRestPose(t, newModelOf(append(others, standingCube)...))
		expectBox(t, name, pose.Subject().Bounds(), pose.Bounds())
	}
}

func TestSubject_ExcludesStrayElementsOfAPrimitive(t *testing.T) {
	for _, body := range []scene.Primitive{standingCube, shape.Sphere(1, 64)} {
		expected := newRestPose(t, newModelOf(body)).Bounds()
		for name, positions := range map[string][]mgl32.Vec3{
			"coincident": {{500, 0, 0}, {500, 0, 0}, {500, 0, 0}},
			"collinear":  {{0, 0, 0}, {250, 0, 0}, {500, 0, 0}},
			"tiny":       {{500, 0, 0}, {500.1, 0, 0}, {500, 0.1, 0}},
		} {
			primitive := scene.Primitive{Topology: scene.Triangles, Positions: slices.Concat(body.Positions, positions)}
			first := uint32(len(body.Positions))
			primitive.Indices = append(slices.Clone(body.Indices), first, first+1, first+2)
			expectBox(t, name, newRestPose(t, newModelOf(primitive)).Subject().Bounds(), expected)
		}
	}
}

func TestSubject_ExcludesInvisibleDraws(t *testing.T) {
	model := newModelOf(standingCube, shape.Box(50, 50, 50), shape.Box(60, 60, 60), standingCube)
	model.Materials[1].AlphaMode, model.Materials[1].BaseColor[3] = scene.Blend, 0
	model.Materials[2].AlphaMode, model.Materials[2].BaseColor[3] = scene.Mask, 0.4
	model.Nodes[3].Translation, model.Nodes[3].Scale = mgl64.Vec3{3, 0, 0}, mgl64.Vec3{}
	expectBox(t, "subject", newRestPose(t, model).Subject().Bounds(), standingCubeBounds)
}

func TestSubject_IncludesObjectThatGrowsFromZeroScale(t *testing.T) {
	model := newModelOf(standingCube, standingCube)
	model.Nodes[1].Translation = mgl64.Vec3{20, 0, 0}
	growth := scene.Channel{Node: 1, Property: scene.Scale, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 1, 1}}
	model.Clips = []scene.Clip{{Duration: 1, Channels: []scene.Channel{growth}}}
	layout := newLayout(t, newAnimatedPlacement(model, 0))
	expectBox(t, "time 0", layout.Pose(0).Subject().Bounds(), standingCubeBounds)
	expectBox(t, "time 0.5", layout.Pose(0.5).Subject().Bounds(), layout.Pose(0.5).Bounds())
}

func TestSubject_Viewpoint(t *testing.T) {
	wall := translate(shape.Box(6, 3, 0.1), 0, 1.5, 3)
	roofless := []scene.Primitive{shape.Plane(6, 6)}
	for quarter := range 4 {
		roofless = append(roofless, shape.Transform(wall, mgl64.HomogRotate3DY(float64(quarter)*math.Pi/2)))
	}
	roofed := append(slices.Clone(roofless), translate(shape.Box(6, 0.1, 6), 0, 3, 0))
	facingLeft := shape.Transform(shape.Quad(1, 1), mgl64.HomogRotate3DY(-math.Pi/2))

	for name, test := range map[string]struct {
		model              *scene.Model
		azimuth, elevation float64
	}{
		"cube":           {model: newModelOf(standingCube), azimuth: 30, elevation: 20},
		"cube on ground": {model: newModelOf(standingCube, shape.Plane(99, 99)), azimuth: 30, elevation: 20},
		"facing +Z":      {model: newModelOf(shape.Quad(1, 1)), azimuth: 30, elevation: 20},
		"facing -Z":      {model: newModelOf(reverseWinding(shape.Quad(1, 1))), azimuth: 210, elevation: 20},
		"facing -X":      {model: newModelOf(facingLeft), azimuth: -60, elevation: 20},
		"facing +Y":      {model: newModelOf(shape.Plane(1, 1)), azimuth: 30, elevation: 55},
		"facing -Y":      {model: newModelOf(reverseWinding(shape.Plane(1, 1))), azimuth: 30, elevation: -55},
		"roofless":       {model: newModelOf(roofless...), azimuth: 30, elevation: 55},
		"roofed":         {model: newModelOf(roofed...), azimuth: 30, elevation: 20},
	} {
		actual := newRestPose(t, test.model).Subject().Viewpoint()
		if actual.Azimuth != test.azimuth || actual.Elevation != test.elevation {
			t.Errorf("%s: viewpoint = %v, expected %v and %v", name, actual, test.azimuth, test.elevation)
		}
	}
}

// BenchmarkSubject measures what the first request for a scene adds to the computation of its bounds.
func BenchmarkSubject(b *testing.B) {
	instanced := newCubeModel()
	for index := range 100_000 {
		instance := scene.NewNode("").Transform
		instance.Translation = mgl64.Vec3{float64(index % 300 * 3), 0, float64(index / 300 * 3)}
		instanced.Nodes[0].Instances = append(instanced.Nodes[0].Instances, instance)
	}
	models := map[string]*scene.Model{
		"cube":      newCubeModel(),
		"dense":     newModelOf(shape.Sphere(1, 1400)),
		"instanced": instanced,
	}
	for name, model := range models {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				pose := newRestPose(b, model.ShallowCopy())
				pose.Bounds()
				b.StartTimer()
				pose.Subject().Viewpoint()
			}
		})
	}
}
