package resolve

import (
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/camera"
)

func convertPathTracing(parameters *request.PathTracing) frame.PathTracing {
	if parameters == nil {
		return frame.PathTracing{}
	}
	return frame.PathTracing{
		SampleCount: *parameters.Samples,
		MaxBounces:  *parameters.MaxBounces,
		Denoise:     *parameters.Denoise,
	}
}

// applyLens sets the aperture and focus distance of c. By default it focuses on the surface at the center of the image,
// or on its target if there is none.
func applyLens(c *camera.Camera, parameters request.Camera, getPose func() *scene.Pose) {
	c.Aperture = getOrDefault(parameters.Aperture, 0)
	if c.Aperture == 0 {
		return
	}
	c.FocusDistance = c.Target.Sub(c.Eye).Len()
	if parameters.FocusDistance != nil {
		c.FocusDistance = *parameters.FocusDistance
	} else if hit, ok := getPose().Raycast(c.Eye, c.Forward(), nil); ok && hit.Distance > 0 {
		c.FocusDistance = hit.Distance
	}
}
