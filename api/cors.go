package api

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/rs/cors"
)

const preflightMaxAgeSeconds = 3600

// trustOrigins lets the pages of origins use a server that has no keys. It returns an error if one is invalid.
func (a *authenticator) trustOrigins(origins []string) error {
	for _, origin := range origins {
		if strings.Contains(origin, "*") {
			return fmt.Errorf("--cors-origins: %q has a wildcard: name each origin, as in https://example.com", origin)
		}
		if err := a.crossOrigin.AddTrustedOrigin(origin); err != nil {
			return fmt.Errorf("--cors-origins: %w", err)
		}
	}
	return nil
}

// allowOrigins adds the CORS headers that let the pages of origins call handler and read its responses.
func allowOrigins(handler http.Handler, origins []string) http.Handler {
	if len(origins) == 0 { // to package cors, an empty list means every origin
		return handler
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete},
		AllowedHeaders: []string{"*"},
		ExposedHeaders: slices.Sorted(maps.Keys(responseHeaderDescriptions)),
		MaxAge:         preflightMaxAgeSeconds,
	}).Handler(handler)
}
