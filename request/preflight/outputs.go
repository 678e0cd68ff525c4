package preflight

import (
	"reflect"
	"slices"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/request"
)

// checkFileCount checks the fields that make a result have several images.
func checkFileCount(r *request.Request, format codec.Format) error {
	output, viewCount := &r.Output, r.CountViews()
	switch {
	case format.Animated && (len(output.Stages) > 0 || len(output.Sizes) > 0):
		return apperr.Invalid("output: a video has one stage and one size: remove stages and sizes")
	case len(output.Sizes) > 0 && (r.IsSheet() || output.Layout == request.NeRFLayout):
		return apperr.Invalid("output.sizes: the layout %s has one size", output.Layout)
	case output.Layout == request.NeRFLayout && viewCount == 0:
		return apperr.Invalid("output.layout: nerf needs view_set or views")
	case output.Layout == request.NeRFLayout && r.Camera.Projection == "orthographic":
		return apperr.Invalid("camera.projection: the layout nerf describes only perspective cameras")
	case viewCount < 2 && slices.Contains(output.ListStages(), "flow"):
		return apperr.Invalid("output: the stage flow is the motion to the next view, so it needs at least 2 views")
	}
	return nil
}

// checkEXR refuses what exists only in 8-bit images.
func checkEXR(r *request.Request) error {
	hasEffect := false
	for _, parameters := range reflect.ValueOf(r.Effects).Fields() {
		hasEffect = hasEffect || !parameters.IsZero() && (parameters.Kind() != reflect.Map || parameters.Len() > 0)
	}
	switch {
	case r.Output.Format != request.EXR:
		return nil
	case r.IsSheet():
		return apperr.Invalid("output.format: a sheet cannot be exr: use png")
	case hasEffect:
		return apperr.Invalid("output.format: exr holds the scene before tone mapping and effects: use png")
	case r.Output.Background != "" && r.Output.Background != request.Transparent:
		return apperr.Invalid("output.background: an exr has a transparent background")
	}
	return nil
}
