package preflight

import (
	"slices"

	"glimpse/internal/apperr"
	"glimpse/request"
)

func checkPathTracing(r *request.Request) error {
	hasAperture := func(camera request.Camera) bool { return camera.Aperture != nil && *camera.Aperture > 0 }
	hasDepthOfField := hasAperture(r.Camera) ||
		slices.ContainsFunc(r.Views, func(view request.View) bool { return hasAperture(view.Camera) })
	switch {
	case r.PathTracing == nil && hasDepthOfField:
		return apperr.Invalid(`camera.aperture: depth of field needs the path tracer: add "path_tracing": {}`)
	case r.PathTracing != nil && r.Effects.ObraDinn != nil:
		return apperr.Invalid("path_tracing: effects.obra_dinn computes its own lighting: remove one of them")
	}
	return nil
}
