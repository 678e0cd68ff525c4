package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// The origin server matches request targets exactly, and responds to any other with 403, as S3 does.
func TestSources_URLReferencesResolveAsURIs(t *testing.T) {
	contentByTarget := map[string]string{}
	origin := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, exists := contentByTarget[r.RequestURI]
		switch {
		case exists:
			fmt.Fprint(w, content)
		case strings.Contains(r.RequestURI, "unavailable"):
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	host := origin.Listener.Addr().String()
	addMember := func(model, member string) string { return "{" + member + ", " + model[1:] }

	tests := []struct {
		modelTarget, model, bufferTarget string
		status                           int
		warning                          string
	}{
		{"/m/0.gltf", buildQuadWithBuffer(0, "http://"+host+"/bin/a.bin"), "/bin/a.bin", 200, ""},
		{"/m/1.gltf", buildQuadWithBuffer(1, "/bin/a.bin"), "/bin/a.bin", 200, ""},
		{"/m/2.gltf", buildQuadWithBuffer(2, "a.bin?v=2"), "/m/a.bin?v=2", 200, ""},
		{"/m/3.gltf", buildQuadWithBuffer(3, "a%2Bb.bin"), "/m/a%2Bb.bin", 200, ""},
		{"/p/g%2Fp/4.gltf", buildQuadWithBuffer(4, "a.bin"), "/p/g%2Fp/a.bin", 200, ""},
		{"/m/5.gltf", buildQuadWithBuffer(5, "/absent/moved.bin"), "/m/moved.bin", 200, "moved.bin"},
		{"/m/6.gltf", addMember(buildQuad(6), `"images": [{"uri": "unused.png"}]`), "", 200, "403"},
		{"/m/7.gltf", buildQuadWithBuffer(7, "unavailable.bin"), "", 424, ""},
		{"/m/8.gltf", buildQuadWithBuffer(8, "denied.bin"), "", 422, ""},
	}
	contentByTarget["/m/a.bin"] = "another file with the same base name"
	for _, test := range tests {
		contentByTarget[test.modelTarget] = test.model
		contentByTarget[test.bufferTarget] = string(quadVertices)
	}
	origin.Start()
	t.Cleanup(origin.Close)
	server := startParallelServer(t, "--allow-hosts", host)

	for colorIndex, test := range tests {
		response := server.Post("/render", buildRequest(fmt.Sprintf(`"url": %q`, origin.URL+test.modelTarget)))
		if test.status != 200 {
			response.ExpectStatus(t, test.status, ".bin", "responded with")
			continue
		}
		expectColor(t, response, colorIndex)
		expectWarning(t, response, test.warning)
	}
}

// expectWarning checks that a warning contains fragment or, if fragment is empty, that there is no warning.
func expectWarning(t *testing.T, response servertest.Response, fragment string) {
	t.Helper()
	actual := strings.Join(response.Header.Values("Glimpse-Warning"), "\n")
	if !strings.Contains(actual, fragment) || (actual == "") != (fragment == "") {
		t.Errorf("warnings = %q, expected %q", actual, fragment)
	}
}
