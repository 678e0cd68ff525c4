package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// The mix is a small request for each model format, output format and feature. The soak, mutation and kill tests share
// it. It reads no file, so that a binary from go test -c can run anywhere.

// mixParameterSets extends parameterSets with the features that change how a request is drawn or returned.
var mixParameterSets = slices.Concat(parameterSets, []string{
	`"camera": {"turntable": 90}, "output": {"format": "mp4", "fps": 3, "duration": 1, "quality": 60`,
	`"camera": {"turntable": 90}, "output": {"format": "gif", "fps": 3, "duration": 1, "background": "transparent"`,
	`"camera": {"turntable": 90}, "output": {"format": "webp", "fps": 2, "duration": 1, "quality": 100`,
	`"output": {"format": "exr", "stages": ["final", "position", "depth"]`,
	`"view_set": {"count": 3, "kind": "sphere", "elevation": [-20, 60], "fov": [30, 50]}, "seed": 2,
		"output": {"stages": ["final", "depth", "normals", "ids", "mask"]`,
	`"view_set": {"count": 2, "kind": "hemisphere", "distance": [4, 6]}, "output": {"layout": "nerf"`,
	`"sprites": {"directions": 3, "frames": 1, "pivot": [0, 0, 0]}, "output": {"antialias": 1`,
	`"lighting": {"punctual_lights": [{"type": "spot", "position": [1, 4, 2], "direction": [0, -1, 0], "range": 20}],
		"ambient_occlusion": 0.5}, "output": {"sizes": [16, 8]`,
	`"path_tracing": {"samples": 2, "max_bounces": 3, "denoise": true}, "output": {"format": "png"`,
	`"effects": {"tint": {"targets": ["placed"], "strength": 0.5}}, "output": {"stages": ["final", "tint.multiply"]`,
})

// mixKeys are the API keys of the tenants of a server with getMixFlags.
var mixKeys = []string{"first", "second", "third"}

// getMixFlags returns flags, and those that the mix requires.
func getMixFlags(t *testing.T, flags ...string) []string {
	directory := t.TempDir()
	writeFile(t, directory, "tint/effect.json", `{"description": "Tints objects.", "parameters": [
		{"name": "targets", "type": "selector", "description": "Objects."},
		{"name": "strength", "type": "number", "minimum": 0, "maximum": 1, "default": 1, "description": "Strength."}],
		"passes": [{"name": "multiply", "phase": "after_tone_map"}]}`)
	writeFile(t, directory, "tint/multiply.glsl", `vec4 effect(ivec2 pixel) {
		float green = isSelected(parameters.targets, pixel) ? 1.0 - parameters.strength : 1.0;
		return getColor(pixel) * vec4(1.0, green, 1.0, 1.0);
	}`)
	return append(flags, "--effects-dir", directory, "--api-keys", strings.Join(mixKeys, ","))
}

// asTenant returns a handle for sending requests to server as the tenant that index selects.
func asTenant(server *servertest.Server, index int) *servertest.Server {
	return withKey(server, mixKeys[index%len(mixKeys)])
}

// mixModel is a model file. A format that is a zip archive has its members in files.
type mixModel struct {
	name  string
	files []mixFile
}

type mixFile struct{ name, content string }

// encode returns the model as one file.
func (m mixModel) encode() string {
	if m.files[0].name == "" {
		return m.files[0].content
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range m.files {
		member, _ := writer.Create(file.name) // Writing to memory cannot fail.
		_, _ = member.Write([]byte(file.content))
	}
	_ = writer.Close()
	return archive.String()
}

// listMixModels returns two triangles in each model format other than glTF.
func listMixModels() []mixModel {
	const plyHeader = "ply\nformat %s 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
		"element face 2\nproperty list uchar int vertex_indices\nend_header\n"
	const facet = "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex %s\nvertex %s\nendloop\nendfacet\n"
	pack := func(values ...any) string {
		var data []byte
		for _, value := range values {
			data, _ = binary.Append(data, binary.LittleEndian, value) // Every value has a fixed size.
		}
		return string(data)
	}
	newModel := func(name, content string) mixModel {
		return mixModel{name: name, files: []mixFile{{content: content}}}
	}
	var texture bytes.Buffer
	_ = png.Encode(&texture, image.NewGray(image.Rect(0, 0, 4, 4)))

	return []mixModel{
		newModel("text.stl",
			"solid a\n"+fmt.Sprintf(facet+facet, "1 0 0", "0 1 0", "0 1 0", "0 0 1")+"endsolid a\n"),
		newModel("binary.stl", pack([80]byte{}, uint32(2),
			[12]float32{6: 1, 10: 1}, uint16(0), [12]float32{7: 1, 11: 1}, uint16(0))),
		newModel("text.ply", fmt.Sprintf(plyHeader, "ascii")+"0 0 0\n1 0 0\n0 1 0\n0 0 1\n3 0 1 2\n3 0 2 3\n"),
		newModel("binary.ply", fmt.Sprintf(plyHeader, "binary_little_endian")+pack(
			[12]float32{3: 1, 7: 1, 11: 1}, uint8(3), [3]int32{0, 1, 2}, uint8(3), [3]int32{0, 2, 3})),
		{name: "obj.zip", files: []mixFile{
			{name: "a.obj", content: "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\n" +
				"vn 0 0 1\nusemtl m\ns 1\nf 1/1/1 2/2/1 3/3/1\nf 1/1 3/2 -1/3\n"},
			{name: "a.mtl", content: "newmtl m\nKd 0.8 0.4 0.2\nNs 50\nd 0.8\nmap_Kd -s 2 2 1 a.png\n"},
			{name: "a.png", content: texture.String()},
		}},
		{name: "a.3mf", files: []mixFile{{name: "3D/3dmodel.model", content: `<model unit="meter"><resources>
			<basematerials id="1"><base name="red" displaycolor="#ff0000"/></basematerials>
			<object id="2" pid="1" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
			<vertex x="0" y="1" z="0"/><vertex x="0" y="0" z="1"/></vertices><triangles>
			<triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3"/></triangles></mesh></object>
			<object id="3"><components><component objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 2"/>
			</components></object>
			</resources><build><item objectid="2"/><item objectid="3"/></build></model>`}}},
	}
}

// listMixRequests returns a request for each of mixParameterSets. They take the model formats in turn.
func listMixRequests() []string {
	models := listMixModels()
	var requests []string
	for index, parameters := range mixParameterSets {
		source := formatDataSource(models[index%len(models)].encode())
		requests = append(requests, buildRequestPrefix(source, parameters)+formatRequestSuffix(32+index, 24))
	}
	return requests
}

// renderCase is a request and its response on an otherwise idle server.
type renderCase struct {
	request  string
	expected servertest.Response
}

func recordMixCases(t *testing.T, server *servertest.Server) []renderCase {
	var cases []renderCase
	for index, request := range listMixRequests() {
		response := asTenant(server, index).Post("/render", request).ExpectStatus(t, 200)
		cases = append(cases, renderCase{request: request, expected: response})
	}
	return cases
}

func (c renderCase) matches(actual servertest.Response) bool {
	if actual.Status != c.expected.Status {
		return false
	}
	// An error contains its request ID, and a report contains timings.
	hasReport := c.expected.Header.Get("Content-Type") == "application/json" || strings.Contains(c.request, `"report"`)
	return actual.Status != 200 || hasReport || bytes.Equal(actual.Body, c.expected.Body)
}
