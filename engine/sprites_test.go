package engine_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type spriteAtlas struct {
	Frames map[string]struct {
		Frame    struct{ X, Y, W, H int }
		Pivot    struct{ X, Y float64 }
		Duration int
	}
	Animations map[string][]string
	Meta       struct{ Image, NormalMap string }
}

func TestSprites_ShareScaleAndPivotAcrossClips(t *testing.T) {
	// The red cube stays at the origin. The blue one is above it, and each clip moves it along one axis.
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(1, 0, 0, 1)),
		rendertest.NewPart(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(0, 0, 1, 1)),
	)
	newClip := func(name string, duration, x, y float32) scene.Clip {
		channel := scene.Channel{Node: 1, Times: []float32{0, duration}, Values: []float32{0, 2, 0, x, y, 0}}
		return scene.Clip{Name: name, Duration: float64(duration), Channels: []scene.Channel{channel}}
	}
	model.Clips = []scene.Clip{newClip("slide", 1, 4, 2), newClip("jump", 3, 0, 6)}
	body := rendertest.NewRequest(50, 50).WithJSON(`{
		"camera": {"elevation": 0, "margin": 0},
		"sprites": {"directions": 2, "clips": ["jump", "slide"], "frames": 2},
		"output": {"stages": ["final", "camera_normals", "depth"]}
	}`)
	names, contents := renderZip(t, rendertest.Scene(model), body)
	atlas := decodeJSON[spriteAtlas](t, contents["atlas.json"])
	expectedNames := []string{atlas.Meta.Image, atlas.Meta.NormalMap, "render_depth.png", "atlas.json"}
	if !slices.Equal(names, expectedNames) || len(atlas.Frames) != 8 || atlas.Frames["jump_0_001"].Duration != 1500 {
		t.Fatalf("the files are %q, and the atlas is %+v", names, atlas)
	}

	// The poses span 5 units, so a unit is 10 pixels. The offsets are those of the blue cube in the second frame.
	sheet := rendertest.Decode(t, contents[atlas.Meta.Image])
	offsets := map[string]image.Point{
		"jump_0": {0, -40}, "jump_1": {0, -40}, "slide_0": {20, -20}, "slide_1": {-20, -20},
	}
	for animation, lastOffset := range offsets {
		for index, blueOffset := range []image.Point{{0, -20}, lastOffset} {
			sprite := atlas.Frames[atlas.Animations[animation][index]]
			pivot := image.Pt(sprite.Frame.X+int(50*sprite.Pivot.X+0.5), sprite.Frame.Y+int(50*sprite.Pivot.Y+0.5))
			expectSquare(t, sheet, pivot, rendertest.RGB(255, 0, 0))
			expectSquare(t, sheet, pivot.Add(blueOffset), rendertest.RGB(0, 0, 255))
		}
	}
}

// expectSquare checks two opposite corners of a square of 10 pixels.
func expectSquare(t *testing.T, sheet rendertest.Image, center image.Point, expected color.NRGBA) {
	t.Helper()
	sheet.Expect(t, center.X-5, center.Y-5, expected, 0)
	sheet.Expect(t, center.X+4, center.Y+4, expected, 0)
}
