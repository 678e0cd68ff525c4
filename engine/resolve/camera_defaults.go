package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"glimpse/request"
	"glimpse/scene"
)

// Default vertical fields of view, in degrees. A camera that may move back can afford less perspective distortion.
const (
	automaticDistanceFOV = 30.0
	fixedPositionFOV     = 45.0
)

// withAutomaticDefaults returns the view's camera with the defaults that depend on its other fields or its subject.
func (s viewSpec) withAutomaticDefaults() request.Camera {
	c := s.camera
	if c.Name != "" {
		return c
	}
	fov := fixedPositionFOV
	if c.IsOrbit() && c.Distance == nil {
		fov = automaticDistanceFOV
	}
	c.FOV = cmp.Or(c.FOV, &fov)

	if c.IsOrbit() {
		viewpoint := scene.DefaultViewpoint
		if c.Azimuth == nil && c.Elevation == nil {
			viewpoint = s.subject.Viewpoint()
		}
		c.Azimuth = cmp.Or(c.Azimuth, &viewpoint.Azimuth)
		c.Elevation = cmp.Or(c.Elevation, &viewpoint.Elevation)
	}
	return c
}

// recordCameraDefaults makes the automatic defaults of specs explicit in r.
func (r *Request) recordCameraDefaults(specs []viewSpec) {
	record := func(c *request.Camera, spec viewSpec) {
		resolved := spec.withAutomaticDefaults()
		c.Azimuth, c.Elevation = resolved.Azimuth, resolved.Elevation
		if resolved.Intrinsics == nil {
			c.FOV = resolved.FOV
		}
	}
	// Drop the defaults of the methods that did not position the camera.
	r.Camera = mergeCamera(r.explicitCamera, r.Camera)
	if r.hasGeneratedViews() {
		return
	}
	if len(r.Views) == 0 {
		record(&r.Camera, specs[0])
		return
	}
	r.Views = slices.Clone(r.Views)
	for index := range r.Views {
		record(&r.Views[index].Camera, specs[index])
	}
}

// warnAboutIgnoredFields warns about each field that a camera of the model overrides.
func (r *Request) warnAboutIgnoredFields(specs []viewSpec) {
	const maxWarningCount = 8
	for _, spec := range specs[:max(len(r.Views), 1)] {
		c := spec.camera
		if c.Name == "" {
			continue
		}
		for _, field := range []struct {
			name  string
			isSet bool
		}{
			{name: "projection", isSet: c.Projection != ""},
			{name: "target", isSet: c.Target != nil},
			{name: "up", isSet: c.Up != nil},
			{name: "focus", isSet: len(c.Focus) > 0},
		} {
			if field.isSet && len(r.Warnings) < maxWarningCount {
				const format = "%s.%s is ignored: the model's camera %.80q has its own direction and projection"
				r.Warnings = append(r.Warnings, fmt.Sprintf(format, spec.fieldPath, field.name, c.Name))
			}
		}
	}
}
