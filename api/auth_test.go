package api

import (
	"slices"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/service/tenant"
)

func TestAuthenticate_KeyIsRequiredExceptOnPublicRoutes(t *testing.T) {
	publicPaths := []string{"/healthz", "/readyz", "/metrics", "/openapi.yaml"}
	config := Config{APIKeys: []string{"secret"}}
	for _, route := range listRoutes() {
		for _, authorization := range []string{"", "Bearer secre", "Basic secret"} {
			fake := &fakeService{}
			path := strings.ReplaceAll(route.path, "{id}", fakeID)
			response := serveRequest(config, fake, newRequest(route.method, path, "", "Authorization", authorization))
			if slices.Contains(publicPaths, path) {
				expectHeader(t, response, "WWW-Authenticate", "")
				continue
			}

			expectProblem(t, response, 401, "Bearer")
			expectHeader(t, response, "WWW-Authenticate", "Bearer")
			if len(fake.calls) > 0 {
				t.Errorf("%s %s called the service without a valid key", route.method, path)
			}
		}
	}
}

func TestAuthenticate_EachKeyHasOneTenant(t *testing.T) {
	config := Config{APIKeys: []string{"first", "second"}}
	fake := &fakeService{}
	for _, authorization := range []string{"Bearer first", "bearer  first", "Bearer second"} {
		expectStatus(t, serveRequest(config, fake, newRequest("GET", "/jobs", "", "Authorization", authorization)), 200)
	}

	if fake.calls[0].caller != fake.calls[1].caller || fake.calls[0].caller == fake.calls[2].caller {
		t.Errorf("calls = %+v, expected only the first two tenants to be equal", fake.calls)
	}
}

func TestAuthenticate_WithoutKeysChecksHostAndOrigin(t *testing.T) {
	authenticator := newAuthenticator(Config{HostNames: []string{"render.example"}}, tenant.Registry{})
	for _, test := range []struct {
		host, origin string
		isForbidden  bool
	}{
		{host: "LocalHost:8080"},
		{host: "[::1]:8080"},
		{host: "render.example", origin: "http://render.example"},
		{host: "other.example", origin: "http://other.example", isForbidden: true},
		{host: "localhost", origin: "http://other.example", isForbidden: true},
	} {
		request := newRequest("POST", "/render", "", "Origin", test.origin)
		request.Host = test.host

		_, err := authenticator.Authenticate(request)
		if (err != nil) != test.isForbidden || (err != nil && apperr.KindOf(err) != apperr.Forbidden) {
			t.Errorf("%+v: error = %v", test, err)
		}
	}
}
