// Package request declares, parses and validates the parameters of a render. Validation, the OpenAPI document,
// the reference page and the playground's form are all derived from these fields and their tags.
//
// An optional parameter is a pointer, so that an explicit 0 or false differs from an absent value.
package request

// Vec3 is a point or direction in the glTF coordinate system, where +Y is up.
type Vec3 = [3]float64

// Request is the body of POST /render.
type Request struct {
	Scene       Scene        `json:"scene,omitzero" doc:"Models to render."`
	Camera      Camera       `json:"camera,omitzero" doc:"Camera: an orbit (the default), an explicit position, a path, or a camera defined in the model."`
	Lighting    Lighting     `json:"lighting,omitzero" doc:"Lights, exposure and tone mapping."`
	PathTracing *PathTracing `json:"path_tracing,omitzero" doc:"Renders with the path tracer instead of the rasterizer, for indirect light, true reflections and depth of field. An empty object enables it with its defaults."`
	Effects     Effects      `json:"effects,omitzero" doc:"Effects to apply. An empty object enables an effect with its defaults."`
	Time        *float64     `json:"time,omitempty" minimum:"0" maximum:"86400" doc:"Time of a still, or start time of a video, in seconds. Default: 0, the effect's default time, or for a video the first keyframe of its animation."`
	Seed        *int         `json:"seed,omitempty" minimum:"0" maximum:"2147483647" default:"0" doc:"Random seed for the noise in effects, and for view_set."`
	Views       []View       `json:"views,omitempty" doc:"Stills to render from one load of the scene, all at the same scale."`
	ViewSet     *ViewSet     `json:"view_set,omitzero" doc:"Generates the views of a data set, evenly distributed around one target."`
	Sprites     *Sprites     `json:"sprites,omitzero" doc:"Generates a sprite sheet of directions, clips and frames, with an atlas. Changes the defaults to an orthographic camera at an elevation of 30, lighting.follow_camera, and views of 128 by 128 pixels."`
	Output      Output       `json:"output,omitzero" doc:"Format and size of the output file."`
}

// View is one of several stills that a request renders.
type View struct {
	Name   string   `json:"name,omitempty" maxLength:"100" doc:"Name of the view in the report and in the zip archive. Default: its number."`
	Camera Camera   `json:"camera,omitzero" doc:"Overrides the corresponding fields of the request's camera."`
	Time   *float64 `json:"time,omitempty" minimum:"0" maximum:"86400" doc:"Time of the view, in seconds. Default: the request's time."`
}

// Effects holds the parameters of each effect. A nil field is a disabled effect.
type Effects struct {
	Scanner  *Scanner  `json:"scanner,omitzero" doc:"Terrain scan: an expanding wave, and icons that mark safe and dangerous ground."`
	XRay     *XRay     `json:"xray,omitzero" doc:"X-ray vision: highlights the occluded parts of selected objects."`
	ObraDinn *ObraDinn `json:"obra_dinn,omitzero" doc:"Two-color rendering in the style of Return of the Obra Dinn: dithered shading, solid shadows and edge lines."`

	// Custom holds the parameters of each enabled CustomEffect, as decoded JSON, by the effect's name.
	Custom map[string]map[string]any `json:",embed"`
}
