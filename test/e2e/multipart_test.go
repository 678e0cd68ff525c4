package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

func newQuadPart(colorIndex int, bufferURI string) servertest.Part {
	return newScenePart("MODEL.GLB", buildQuadWithBuffer(colorIndex, bufferURI))
}

func testMultipartUploads(t *testing.T, server *servertest.Server) {
	render := func(parts ...servertest.Part) servertest.Response { return server.Upload("/render", parts...) }
	request := newRequestPart(buildRequest(""))
	expectColor(t, render(newQuadPart(4, "a%20b+é.bin"), newFilePart("a b+é.bin", quadVertices), request), 4)

	// The directory selects between files with the same base name. It can be in the file name or the field name.
	otherBuffer := newFilePart("other/v.bin", []byte("short"))
	pathInFileName := newFilePart(`mesh\v.bin`, quadVertices)
	pathInFieldName := servertest.Part{Field: "mesh/v.bin", Name: "v.bin", Data: quadVertices}
	expectColor(t, render(request, otherBuffer, pathInFileName, newQuadPart(5, "mesh/v.bin")), 5)
	expectColor(t, render(request, otherBuffer, pathInFieldName, newQuadPart(6, "mesh/v.bin")), 6)

	requestFile := newRequestPart("\ufeff" + buildRequest(`"file": "q.gltf"`))
	requestFile.Name = "request.json"
	expectColor(t, render(requestFile, newFilePart("q.gltf", []byte(buildQuad(7)))), 7)

	// A name that differs only in case matches, with a warning.
	response := render(newQuadPart(8, "é.bin"), newFilePart("É.BIN", quadVertices), request)
	expectColor(t, response, 8)
	if warning := response.Header.Get("Glimpse-Warning"); !strings.Contains(warning, `\u00c9.BIN`) {
		t.Errorf("Glimpse-Warning = %q, expected the escaped file name", warning)
	}
	// The same model with a different buffer must miss the cache.
	render(newQuadPart(8, "é.bin"), newFilePart("É.BIN", []byte("short")), request).ExpectStatus(t, 422)

	var zipFile bytes.Buffer // Writes to it cannot fail.
	archive := zip.NewWriter(&zipFile)
	entry, _ := archive.Create("crate/crate.gltf")
	fmt.Fprint(entry, buildQuad(9))
	archive.Close()
	expectColor(t, render(newScenePart("a.zip", zipFile.String()), request), 9)
}

func testMultipartErrors(t *testing.T, server *servertest.Server) {
	render := func(parts ...servertest.Part) servertest.Response { return server.Upload("/render", parts...) }
	render(newQuadPart(1, "absent.bin")).ExpectStatus(t, 422, "absent.bin")
	render(newQuadPart(1, "a"), newQuadPart(2, "a")).ExpectStatus(t, 422, "two parts")
	render(newQuadPart(1, "a"), servertest.Part{Field: "width", Data: []byte("5")}).
		ExpectStatus(t, 422, "part named request")
	render(newRequestPart(buildRequest(`"file": "b"`)), newFilePart("a", quadVertices)).
		ExpectStatus(t, 422, "scene.file", "not in the upload")
	render(newScenePart("empty.glb", "")).ExpectStatus(t, 422)

	const truncatedBody = "--b\r\nContent-Disposition: form-data; name=scene\r\n\r\ndata"
	server.Post("/render", truncatedBody, "Content-Type", "multipart/form-data; boundary=b").
		ExpectStatus(t, 400, "multipart")
}
