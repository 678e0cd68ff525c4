package engine_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"glimpse/internal/testutil/rendertest"
)

// buildPointerModel returns a green unlit quad in front of a blue one whose texture is blue on the left and black on
// the right. One channel steps from the first to the second half of values at 1 s.
func buildPointerModel(pointer, accessorType string, isFrontVisible bool, values ...float32) []byte {
	positions := []float32{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0}
	uvs, times := slices.Repeat([]float32{0.25, 0}, 4), []float32{0, 1}
	floats := slices.Concat(positions, uvs, times, values)
	buffer := rendertest.Must(binary.Append(nil, binary.LittleEndian, floats))
	tga := []byte{2: 2, 12: 2, 14: 1, 16: 24, 18: 255, 23: 0}
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},
		"extensionsRequired":["KHR_animation_pointer","KHR_node_visibility"],
		"buffers":[{"uri":"data:;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":%d}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
			{"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC2"},
			{"bufferView":0,"byteOffset":80,"componentType":5126,"count":2,"type":"SCALAR"},
			{"bufferView":0,"byteOffset":88,"componentType":5126,"count":2,"type":%q}],
		"images":[{"uri":"data:;base64,%s"}],"textures":[{"source":0}],
		"materials":[{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[0,1,0,1]},
				"extensions":{"KHR_materials_unlit":{}}},
			{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"extensions":{"KHR_materials_unlit":{}}}],
		"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0},"material":0}]},
			{"primitives":[{"mode":5,"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":1}]}],
		"nodes":[{"children":[1],"extensions":{"KHR_node_visibility":{"visible":%t}}},
			{"mesh":0,"translation":[0,0,0.1]},{"mesh":1}],
		"animations":[{"samplers":[{"input":2,"output":3,"interpolation":"STEP"}],"channels":[{"sampler":0,
			"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%q}}}}]}]}`,
		base64.StdEncoding.EncodeToString(buffer), len(buffer), accessorType, base64.StdEncoding.EncodeToString(tga),
		isFrontVisible, pointer)
}

func TestAnimationPointer_ChangesTheImage(t *testing.T) {
	const (
		baseColor = "/materials/0/pbrMetallicRoughness/baseColorFactor"
		visible   = "/nodes/0/extensions/KHR_node_visibility/visible"
		offset    = "/materials/1/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"
	)
	red, green, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	for name, test := range map[string]struct {
		model    []byte
		expected [2]color.NRGBA
	}{
		"color":      {buildPointerModel(baseColor, "VEC4", true, 0, 0, 1, 1, 1, 0, 0, 1), [2]color.NRGBA{blue, red}},
		"alpha":      {buildPointerModel(baseColor, "VEC4", true, 0, 1, 0, 1, 0, 1, 0, 0), [2]color.NRGBA{green, blue}},
		"visibility": {buildPointerModel(visible, "SCALAR", false, 0, 1), [2]color.NRGBA{blue, green}},
		"offset":     {buildPointerModel(offset, "VEC2", false, 0, 0, 0.5, 0), [2]color.NRGBA{blue, {A: 255}}},
		"translation": {
			buildPointerModel("/nodes/1/translation", "VEC3", true, 0, 0, 0.1, 0, 0, -0.1), [2]color.NRGBA{green, blue},
		},
	} {
		for time, expected := range test.expected {
			body := thumbnail.With("time", time, "lighting.tone_map", "none", "camera.azimuth", 0)
			image := rendertest.RenderImage(t, rendertest.Files{"scene": test.model}, body)
			center := image.Bounds().Max.Div(2)
			if actual := image.Pixel(center.X, center.Y); rendertest.Distance(actual, expected) > 2 {
				t.Errorf("%s at %d s: the center is %v, expected %v", name, time, actual, expected)
			}
		}
	}
}

// buildLitPointerModel returns a white quad under a spot light, with a perspective and an orthographic camera.
// One channel steps from the first to the second half of values at 1 s.
func buildLitPointerModel(pointer, accessorType string, values ...float32) []byte {
	floats := slices.Concat([]float32{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0}, []float32{0, 1}, values)
	buffer := rendertest.Must(binary.Append(nil, binary.LittleEndian, floats))
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},
		"buffers":[{"uri":"data:;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":%d}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
			{"bufferView":0,"byteOffset":48,"componentType":5126,"count":2,"type":"SCALAR"},
			{"bufferView":0,"byteOffset":56,"componentType":5126,"count":2,"type":%q}],
		"materials":[{"pbrMetallicRoughness":{"metallicFactor":0}}],
		"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0},"material":0}]}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":30,"spot":{}}]}},
		"cameras":[{"type":"perspective","perspective":{"yfov":0.2,"znear":0.1}},
			{"type":"orthographic","orthographic":{"xmag":0.5,"ymag":0.5,"znear":0.1,"zfar":9}}],
		"nodes":[{"mesh":0},{"translation":[0,0,4],"extensions":{"KHR_lights_punctual":{"light":0}}},
			{"translation":[0,0,4],"camera":0},{"translation":[0,0,4],"camera":1}],
		"animations":[{"samplers":[{"input":1,"output":2,"interpolation":"STEP"}],"channels":[{"sampler":0,
			"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%q}}}}]}]}`,
		base64.StdEncoding.EncodeToString(buffer), len(buffer), accessorType, pointer)
}

func TestAnimationPointer_ChangesLightsAndCameras(t *testing.T) {
	const light = "/extensions/KHR_lights_punctual/lights/0/"
	for _, test := range []struct {
		pointer, accessorType, camera string
		values                        []float32
	}{
		{pointer: light + "intensity", accessorType: "SCALAR", camera: "#0", values: []float32{30, 0}},
		{pointer: light + "color", accessorType: "VEC3", camera: "#0", values: []float32{1, 1, 1, 0, 0, 1}},
		{pointer: light + "range", accessorType: "SCALAR", camera: "#0", values: []float32{100, 1}},
		{pointer: light + "spot/outerConeAngle", accessorType: "SCALAR", camera: "#0", values: []float32{0.7, 0.02}},
		{pointer: "/cameras/0/perspective/yfov", accessorType: "SCALAR", camera: "#0", values: []float32{0.2, 1.5}},
		{pointer: "/cameras/1/orthographic/ymag", accessorType: "SCALAR", camera: "#1", values: []float32{0.5, 4}},
	} {
		// Two frames of one video also show that the second does not reuse the lights or the camera of the first.
		files := rendertest.Files{"scene": buildLitPointerModel(test.pointer, test.accessorType, test.values...)}
		body := rendertest.NewRequest(32, 32).With("camera.name", test.camera, "lighting.environment.preset", "none",
			"output.background", "#000000", "output.fps", 1, "output.duration", 2)
		frames := rendertest.RenderVideo(t, files, body, image.Pt(32, 32))
		if before, after := frames[0].Pixel(16, 3).R, frames[1].Pixel(16, 3).R; before < 128 || after > 48 {
			t.Errorf("%s: red changes from %d to %d, expected bright and then dark", test.pointer, before, after)
		}
	}
}
