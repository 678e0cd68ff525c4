package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"glimpse/model/vfs"
)

func TestSources_OBJReferencesAreFollowedToTextures(t *testing.T) {
	const obj = "mtllib lib/a b.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1 2 3"
	const redTGA = "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x18\x00\x00\x00\xff"
	files := fstest.MapFS{
		"kit/a.obj":            {Data: []byte(obj)},
		"kit/lib/a b.mtl":      {Data: []byte("newmtl m\nmap_Kd maps\\red.tga")},
		"kit/lib/maps/red.tga": {Data: []byte(redTGA)},
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	origin := httptest.NewServer(http.FileServerFS(files))
	t.Cleanup(origin.Close)
	server := startParallelServer(t, "--allow-hosts", origin.Listener.Addr().String(), "--scene-root", root)

	for _, source := range []string{`"path": "kit/a.obj"`, fmt.Sprintf(`"url": "%s/kit/a.obj"`, origin.URL)} {
		response := server.Post("/render", buildRequest(source))
		expectWarning(t, response, "")
		actual, err := png.Decode(bytes.NewReader(response.Body))
		if err != nil {
			t.Fatalf("%s: %s", source, response.Body)
		}
		center := actual.Bounds().Max.Div(2)
		if red, green, _, _ := actual.At(center.X, center.Y).RGBA(); red < 2*green || red == 0 {
			t.Errorf("%s: the center is %v, expected red", source, actual.At(center.X, center.Y))
		}
	}

	if bundle, err := vfs.Gather(filepath.Join(root, "kit/a.obj")); err != nil || len(bundle.Files) != len(files) {
		t.Errorf("the client reads %q, %v", bundle.Paths, err)
	}
}
