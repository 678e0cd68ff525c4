package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"glimpse/internal/testutil/servertest"
)

const cachedModelPath = "a b/model.gltf"

func renderPath(server *servertest.Server, path string) servertest.Response {
	return server.Post("/render", buildRequest(fmt.Sprintf(`"path": %q`, path)))
}

func TestSources_Path(t *testing.T) {
	root := filepath.Join(t.TempDir(), "root")
	// The server does not cache a file that changed within the last timestamp tick, so write these before it starts.
	writeFile(t, root, "shared/V.bin", string(quadVertices))
	writeFile(t, root, cachedModelPath, buildQuadWithBuffer(2, "../Shared/v.bin"))
	writeFile(t, root, "large.glb", strings.Repeat(" ", 100_001))
	server := startParallelServer(t, "--scene-root", root, "--max-upload", "100000")
	t.Run("Caching", func(t *testing.T) { testPathCaching(t, server, root) })
	t.Run("Confinement", func(t *testing.T) { testPathConfinement(t, server, root) })

	if err := errors.Join(os.Mkdir(root+"/directory", 0o700), syscall.Mkfifo(root+"/pipe", 0o600)); err != nil {
		t.Fatal(err)
	}
	renderPath(server, "absent.glb").ExpectStatus(t, 404, "absent.glb")
	renderPath(server, "directory").ExpectStatus(t, 422, "not a file")
	renderPath(server, "pipe").ExpectStatus(t, 422, "not a file")
	renderPath(server, "large.glb").ExpectStatus(t, 413, "--max-upload")
}

func testPathCaching(t *testing.T, server *servertest.Server, root string) {
	expectColor(t, renderPath(server, cachedModelPath), 2)
	expectedMisses := server.Metric(cacheMissesMetric)
	expectColor(t, renderPath(server, `.\a b\model.gltf`), 2)
	expectColor(t, renderPath(server, filepath.Join(root, cachedModelPath)), 2)
	if actual := server.Metric(cacheMissesMetric); actual != expectedMisses {
		t.Errorf("cache misses for an unchanged file = %v, expected %v", actual, expectedMisses)
	}

	// The server has the model's key cached, but the new worker does not have the model.
	signalWorker(t, server, 0, syscall.SIGKILL)
	expectColor(t, renderPath(server, cachedModelPath), 2)

	// These edits keep the size and the inode, and may fall within one timestamp tick.
	for colorIndex := range 20 {
		writeFile(t, root, "edited.gltf", buildQuad(colorIndex))
		expectColor(t, renderPath(server, "edited.gltf"), colorIndex)
	}

	// Changing or creating a referenced file also invalidates the cache.
	writeFile(t, root, "shared/V.bin", "short")
	renderPath(server, cachedModelPath).ExpectStatus(t, 422)
	writeFile(t, root, cachedModelPath, buildQuadWithBuffer(3, "new.bin"))
	renderPath(server, cachedModelPath).ExpectStatus(t, 422, "new.bin")
	writeFile(t, root, "a b/new.bin", string(quadVertices))
	expectColor(t, renderPath(server, cachedModelPath), 3)
}

func testPathConfinement(t *testing.T, server *servertest.Server, root string) {
	parent := filepath.Dir(root)
	writeFile(t, parent, "private.gltf", buildQuad(1))
	writeFile(t, parent, "private.bin", string(quadVertices))
	for _, extension := range []string{".gltf", ".bin"} {
		if err := os.Symlink("../private"+extension, filepath.Join(root, "link"+extension)); err != nil {
			t.Fatal(err)
		}
	}

	for _, path := range []string{"../private.gltf", filepath.Join(parent, "private.gltf"), "link.gltf"} {
		renderPath(server, path).ExpectStatus(t, 403, "scene.path", "--scene-root")
	}
	for i, bufferURI := range []string{"../private.bin", filepath.Join(parent, "private.bin"), "link.bin"} {
		name := fmt.Sprintf("reference%d.gltf", i)
		writeFile(t, root, name, buildQuadWithBuffer(1, bufferURI))
		renderPath(server, name).ExpectStatus(t, 422, "missing")
	}
}

// startOriginServer serves models under /secret/, a word that must not appear in any response or log.
func startOriginServer(t *testing.T) *httptest.Server {
	mux := http.NewServeMux()
	for path, content := range map[string]string{
		"/secret/m/a.gltf":        buildQuadWithBuffer(1, "../bin/a%20b.bin"),
		"/secret/bin/a%20b.bin":   string(quadVertices),
		"/secret/incomplete.gltf": buildQuadWithBuffer(2, "absent.bin"),
		"/secret/large.glb":       strings.Repeat(" ", 100_001),
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) })
	}
	mux.Handle("/secret/moved", http.RedirectHandler("/secret/m/a.gltf?sig=secret", http.StatusFound))
	mux.HandleFunc("/secret/truncated", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
	})

	origin := httptest.NewServer(mux)
	t.Cleanup(origin.Close)
	return origin
}

func TestSources_URL(t *testing.T) {
	origin := startOriginServer(t)
	blocked := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a host that is not in --allow-hosts received a request")
	}))
	t.Cleanup(blocked.Close)
	server := startParallelServer(t,
		"--allow-hosts", origin.Listener.Addr().String(), "--max-upload", "100000", "--scene-cache", "0")
	renderURL := func(url string) servertest.Response {
		response := server.Post("/render", buildRequest(fmt.Sprintf(`"url": "%s?sig=secret"`, url)))
		if strings.Contains(string(response.Body), "secret") {
			t.Errorf("the response contains the URL: %s", response.Body)
		}
		return response
	}

	expectColor(t, renderURL(origin.URL+"/secret/m/a.gltf"), 1)
	expectColor(t, renderURL(origin.URL+"/secret/moved"), 1)
	renderURL(origin.URL+"/secret/incomplete.gltf").ExpectStatus(t, 422, "absent.bin")
	renderURL(origin.URL+"/secret/absent").ExpectStatus(t, 404, "scene.url")
	renderURL(origin.URL+"/secret/truncated").ExpectStatus(t, 424, "download from")
	renderURL(origin.URL+"/secret/large.glb").ExpectStatus(t, 413, "--max-upload")
	renderURL(blocked.URL+"/secret").ExpectStatus(t, 403, "--allow-hosts")
	renderURL("file://"+t.TempDir()+"/secret").ExpectStatus(t, 422, "http://")
	if strings.Contains(server.Log(), "secret") {
		t.Error("the log contains a URL")
	}
}
