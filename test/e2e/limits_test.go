package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/servertest"
)

// buildZipWithDeclaredSize returns a zip whose only entry is empty but declares an uncompressed size.
func buildZipWithDeclaredSize(size uint64) string {
	const emptyDeflateStream = "\x03\x00"
	var buffer bytes.Buffer // Writes to it cannot fail.
	archive := zip.NewWriter(&buffer)
	entry, _ := archive.CreateRaw(&zip.FileHeader{
		Name:               "a.glb",
		Method:             zip.Deflate,
		CompressedSize64:   uint64(len(emptyDeflateStream)),
		UncompressedSize64: size,
	})
	fmt.Fprint(entry, emptyDeflateStream)
	archive.Close()
	return buffer.String()
}

// buildPNGWithDeclaredSize returns a 1x1 PNG whose IHDR chunk declares another size.
func buildPNGWithDeclaredSize(width, height uint32) []byte {
	const chunkTypeOffset, widthOffset, heightOffset, checksumOffset = 12, 16, 20, 29
	var buffer bytes.Buffer
	_ = png.Encode(&buffer, image.NewGray(image.Rect(0, 0, 1, 1)))
	file := buffer.Bytes()
	binary.BigEndian.PutUint32(file[widthOffset:], width)
	binary.BigEndian.PutUint32(file[heightOffset:], height)
	binary.BigEndian.PutUint32(file[checksumOffset:], crc32.ChecksumIEEE(file[chunkTypeOffset:checksumOffset]))
	return file
}

// repeatWithIndex returns a comma-separated list of count copies of template, with "#" replaced by the index.
func repeatWithIndex(count int, template string) string {
	elements := make([]string, count)
	for i := range elements {
		elements[i] = strings.ReplaceAll(template, "#", strconv.Itoa(i))
	}
	return strings.Join(elements, ",")
}

// buildTexturedModel returns a quad with textureCount textures, each declaring about side x side texels.
func buildTexturedModel(textureCount int, side uint32) string {
	var images []string
	for i := range textureCount {
		file := buildPNGWithDeclaredSize(side, side-uint32(i)) // Identical images would be counted once.
		images = append(images, `{"uri": "data:image/png;base64,`+base64.StdEncoding.EncodeToString(file)+`"}`)
	}
	textures := repeatWithIndex(textureCount, `{"source": #}`)
	materials := repeatWithIndex(textureCount, `{"pbrMetallicRoughness": {"baseColorTexture": {"index": #}}}`)
	primitives := repeatWithIndex(textureCount,
		`{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": #}`)

	return strings.NewReplacer(
		`"materials": [`,
		fmt.Sprintf(`"images": [%s], "textures": [%s], "materials": [%s,`,
			strings.Join(images, ","), textures, materials),
		`"primitives": [`,
		`"primitives": [`+primitives+",",
		`"max": [1, 1, 0]}`,
		`"max": [1, 1, 0]}, {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"}`,
	).Replace(buildQuad(1))
}

// buildInstancedModel returns a model in which nodeCount nodes share a mesh of degenerate triangles.
func buildInstancedModel(triangleCount, nodeCount int) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [%s]}], "nodes": [%s],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"componentType": 5126, "type": "VEC3", "count": %d}]}`,
		repeatWithIndex(nodeCount, "#"), repeatWithIndex(nodeCount, `{"mesh": 0}`), 3*triangleCount)
}

func TestLimits_RejectsInputOverDefaults(t *testing.T) {
	const maxMemoryGrowthMB = 200
	server := startParallelServer(t)
	quad := buildQuad(1)
	manyImages := `"images": [` + strings.Repeat("{},", 5_000_000) + `{}], `
	tests := []struct{ flag, model, outputMembers string }{
		{flag: "max-unpacked", model: buildZipWithDeclaredSize(2<<30 + 1)},
		{flag: "max-unpacked", model: strings.Replace(quad, `"accessors"`, manyImages+`"accessors"`, 1)},
		{flag: "max-triangles", model: buildInstancedModel(50_000_001, 1)},
		{flag: "max-triangles", model: buildInstancedModel(50_001, 1000)},
		{flag: "max-nodes", model: buildInstancedModel(1, 1_000_001)},
		{flag: "max-texture-side", model: buildTexturedModel(1, 16385)},
		{flag: "max-texels", model: buildTexturedModel(4, 16384)},
		{flag: "max-output-side", model: quad, outputMembers: `"width": 8193`},
		{flag: "max-frames", model: quad, outputMembers: `"format": "webm", "fps": 1, "duration": 3601`},
		{
			flag:          "max-pixels",
			model:         quad,
			outputMembers: `"format": "webm", "width": 8192, "height": 8192, "fps": 1, "duration": 120`,
		},
	}
	for _, test := range tests {
		t.Run(test.flag, func(t *testing.T) {
			expectRejection := func() {
				request := newRequestPart(`{"output": {` + test.outputMembers + `}}`)
				server.Upload("/render", newScenePart("a", test.model), request).ExpectStatus(t, 413, "--"+test.flag)
			}
			if !isLongRun() {
				expectRejection()
				return
			}
			if growth := measurePeakMemoryGrowthMB(t, server, expectRejection); growth > maxMemoryGrowthMB {
				t.Errorf("memory grew by %d MB, expected at most %d", growth, maxMemoryGrowthMB)
			}
		})
	}
	expectQuadRenders(t, server, 1)
	expectNoWorkerRestarts(t, server)
}

// measurePeakMemoryGrowthMB returns how far the resident memory of the server and its worker rises during action.
func measurePeakMemoryGrowthMB(t *testing.T, server *servertest.Server, action func()) int {
	const resetPeakRSS = "5" // see proc_pid_clear_refs(5)
	pids := []int{server.PID(), server.WorkerPID(0)}
	growth := 0
	for _, pid := range pids {
		if err := os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte(resetPeakRSS), 0); err != nil {
			corpus.Skipf(t, "resetting the peak RSS: %v", err)
		}
		growth -= readMemoryMB(t, pid, "VmRSS")
	}

	action()
	for _, pid := range pids {
		growth += readMemoryMB(t, pid, "VmHWM")
	}
	return growth
}
