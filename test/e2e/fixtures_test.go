package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// longVideoRequest takes longer to render than any test runs.
const longVideoRequest = `{"scene": {"sample": "shapes"},
	"output": {"format": "webm", "width": 1280, "height": 720, "duration": 120, "antialias": 16}}`

const shapesSource = `"sample": "shapes"`

var quadVertices, _ = binary.Append(nil, binary.LittleEndian, []float32{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0})

// getColor returns a distinct sRGB color for each index in [0, 512), so that a response identifies its request.
func getColor(index int) color.NRGBA {
	level := func(digit int) uint8 { return uint8(20 + digit%8*30) }
	return color.NRGBA{R: level(index), G: level(index / 8), B: level(index / 64), A: 255}
}

// buildQuadWithBuffer returns a glTF of an unlit quad in getColor(colorIndex) that reads quadVertices from bufferURI.
func buildQuadWithBuffer(colorIndex int, bufferURI string) string {
	toLinear := func(value uint8) float64 { return math.Pow((float64(value)/255+0.055)/1.055, 2.4) }
	baseColor := getColor(colorIndex)
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"],
	"scenes": [{"nodes": [0]}], "nodes": [{"name": "square", "mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
	"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [%.5f, %.5f, %.5f, 1]},
		"extensions": {"KHR_materials_unlit": {}}}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
	"bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"byteLength": 48, "uri": %q}]}`,
		toLinear(baseColor.R), toLinear(baseColor.G), toLinear(baseColor.B), bufferURI)
}

// buildQuad returns a self-contained glTF of an unlit quad in getColor(colorIndex).
func buildQuad(colorIndex int) string {
	dataURI := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(quadVertices)
	return buildQuadWithBuffer(colorIndex, dataURI)
}

func buildPaddedQuad(colorIndex, paddingBytes int) string {
	return buildQuad(colorIndex) + strings.Repeat(" ", paddingBytes)
}

// formatDataSource returns the JSON member of a scene that embeds model.
func formatDataSource(model string) string {
	return fmt.Sprintf(`"data": %q`, base64.StdEncoding.EncodeToString([]byte(model)))
}

func formatAssetSource(id string) string { return `"asset": ` + strconv.Quote(id) }

// buildRequest returns a request for a 32x32 PNG without tone mapping. The arguments are JSON members.
func buildRequest(sceneMembers string, topLevelMembers ...string) string {
	return fmt.Sprintf(`{"scene": {%s}, %s "lighting": {"tone_map": "none"}, "output": {"width": 32, "height": 32}}`,
		sceneMembers, strings.Join(append(topLevelMembers, ""), ","))
}

func buildModelRequest(model string) string { return buildRequest(formatDataSource(model)) }

func buildQuadRequest(colorIndex int) string { return buildModelRequest(buildQuad(colorIndex)) }

func buildAssetRequest(id string) string { return buildRequest(formatAssetSource(id)) }

func newRequestPart(request string) servertest.Part {
	return servertest.Part{Field: "request", Data: []byte(request)}
}

func newScenePart(name, model string) servertest.Part {
	return servertest.Part{Field: "scene", Name: name, Data: []byte(model)}
}

func newFilePart(name string, data []byte) servertest.Part {
	return servertest.Part{Field: "file", Name: name, Data: data}
}

// expectColor checks that response is a PNG whose center pixel is getColor(colorIndex), within 1/255.
func expectColor(t *testing.T, response servertest.Response, colorIndex int) {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(response.ExpectStatus(t, 200).Body))
	if err != nil {
		t.Fatal(err)
	}

	actual := color.NRGBAModel.Convert(decoded.At(16, 16)).(color.NRGBA)
	expected := getColor(colorIndex)
	distance := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	maxError := max(distance(actual.R, expected.R), distance(actual.G, expected.G), distance(actual.B, expected.B))
	if maxError > 1 || actual.A != expected.A {
		t.Fatalf("center pixel = %v, expected %v", actual, expected)
	}
}

// expectQuadRenders checks that POST /render works.
func expectQuadRenders(t *testing.T, server *servertest.Server, colorIndex int) {
	t.Helper()
	expectColor(t, server.Post("/render", buildQuadRequest(colorIndex)), colorIndex)
}

// expectQuadJobSucceeds checks that a new job runs and that its result can be downloaded.
func expectQuadJobSucceeds(t *testing.T, server *servertest.Server, colorIndex int) {
	t.Helper()
	expectColor(t, getJobResult(t, server, submitJob(t, server, buildQuadRequest(colorIndex))), colorIndex)
}
