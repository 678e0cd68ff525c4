package diff

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/client/upload"
)

const defaultViewSize = 256

// defaultViews surround the model. Their angles are oblique, so that no axis-aligned plane is seen edge-on.
var defaultViews = []struct{ azimuth, elevation float64 }{
	{azimuth: 20, elevation: 15},
	{azimuth: 110, elevation: 15},
	{azimuth: 200, elevation: 15},
	{azimuth: 290, elevation: 15},
	{azimuth: 65, elevation: 70},
	{azimuth: 245, elevation: -60},
}

// buildRequest returns a request for one row of views as a PNG. The user's request may specify other views.
func buildRequest(options upload.Options) (upload.Request, error) {
	request, err := options.BuildRequest(nil, "")
	if err != nil {
		return nil, err
	}

	views, _ := request.GetValue("views").([]any)
	if len(views) == 0 {
		for _, view := range defaultViews {
			orbit := map[string]any{"azimuth": view.azimuth, "elevation": view.elevation}
			views = append(views, map[string]any{"camera": orbit})
		}
	}
	var errs []error
	for _, path := range []string{"output.width", "output.height"} {
		if request.GetValue(path) == nil {
			errs = append(errs, request.SetValue(path, defaultViewSize))
		}
	}
	// In a mirror, the studio's softboxes would turn the compression noise of a normal map into large differences.
	if request.GetValue("lighting.environment") == nil {
		errs = append(errs, request.SetValue("lighting.environment.preset", "soft"))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return request.With(map[string]any{
		"views":          views,
		"output.format":  "png",
		"output.report":  nil,
		"output.layout":  "sheet",
		"output.columns": len(views),
	})
}

// view is a resolved view. The server's report and the request have these fields in common.
type view struct {
	Time   float64 `json:"time,omitzero"`
	Camera camera  `json:"camera"`
}

type camera struct {
	Position   mgl64.Vec3 `json:"position"`
	Target     mgl64.Vec3 `json:"target"`
	Up         mgl64.Vec3 `json:"up"`
	Projection string     `json:"projection"`
	FOV        float64    `json:"fov,omitzero"`
	Height     float64    `json:"height,omitzero"`
}

// mergeCameras returns a camera with the orientation of a that contains the subjects of both a and b.
func mergeCameras(a, b camera) camera {
	backward := a.Position.Sub(a.Target)
	distance := max(backward.Len(), b.Position.Sub(b.Target).Len())
	targetOffset := b.Target.Sub(a.Target).Len() / 2

	merged := a
	merged.Target = a.Target.Add(b.Target).Mul(0.5)
	if a.Height > 0 {
		merged.Height = max(a.Height, b.Height) + 2*targetOffset
		distance += targetOffset
	} else {
		distance += targetOffset / math.Sin(mgl64.DegToRad(a.FOV)/2)
	}
	merged.Position = merged.Target.Add(backward.Normalize().Mul(distance))
	return merged
}
