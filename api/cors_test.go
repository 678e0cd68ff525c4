package api

import (
	"strings"
	"testing"

	"glimpse/service/metrics"
)

func TestCORS_AllowsOnlyNamedOrigins(t *testing.T) {
	const origin = "https://shop.example"
	for _, test := range []struct {
		name           string
		config         Config
		origin         string
		status         int
		expectedHeader string
	}{
		{"NamedWithoutKeys", Config{CORSOrigins: []string{origin}}, origin, 200, origin},
		{"NamedWithKeys", Config{CORSOrigins: []string{origin}, APIKeys: []string{"k"}}, origin, 401, origin},
		{"Other", Config{CORSOrigins: []string{origin}}, origin + ".other.example", 403, ""},
		{"Default", Config{}, origin, 403, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			preflight := newRequest("OPTIONS", "/render", "", "Origin", test.origin,
				"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization")
			response := serveRequest(test.config, &fakeService{}, preflight)
			expectHeader(t, response, "Access-Control-Allow-Origin", test.expectedHeader)

			render := newRequest("POST", "/render", "{}", "Origin", test.origin)
			response = serveRequest(test.config, &fakeService{}, render)
			expectStatus(t, response, test.status)
			expectHeader(t, response, "Access-Control-Allow-Origin", test.expectedHeader)
			exposed := response.Header().Get("Access-Control-Expose-Headers")
			if strings.Contains(exposed, warningHeader) != (test.expectedHeader != "") {
				t.Errorf("Access-Control-Expose-Headers = %q", exposed)
			}
		})
	}
}

func TestNewHandler_RejectsInvalidOrigins(t *testing.T) {
	for _, origin := range []string{"*", "https://*.example", "shop.example", "https://shop.example/"} {
		_, err := NewHandler(Config{CORSOrigins: []string{origin}}, &fakeService{}, metrics.New("test"), testBuild)
		if err == nil || !strings.Contains(err.Error(), "--cors-origins") {
			t.Errorf("origin %q: error = %v, expected one that names --cors-origins", origin, err)
		}
	}
}
