package request

import "slices"

// XRay holds the parameters of the effect that highlights the occluded parts of objects.
type XRay struct {
	XRayGroup
	Dim    *float64    `json:"dim,omitempty" minimum:"0" maximum:"1" default:"0.65" doc:"Strength of the dimming of bright surfaces, and of the occluders under a highlight, from 0 (none) to 1. A still without a highlight is not dimmed."`
	Groups []XRayGroup `json:"groups,omitempty" maxItems:"1024" doc:"Additional sets of targets, each with its own style. A field that a group omits takes the value of the enclosing object. An object that several groups select belongs to the first."`
}

// XRayGroup is a set of targets and the style of their occluded parts.
type XRayGroup struct {
	Targets      []string `json:"targets,omitempty" maxItems:"256" doc:"Selector for the objects to highlight: names of nodes, meshes, materials or added models (with the wildcards * and ?), node indices such as #2, or extras.KEY. Default: objects with extras.xray; otherwise skinned meshes; otherwise, or if those are in plain view in a still, the most occluded whole object."`
	Material     string   `json:"material,omitempty" enum:"flat,fresnel,lava_lamp" default:"fresnel" doc:"Material of the occluded parts: flat is a solid color, fresnel is a rim glow, and lava_lamp is animated noise bands."`
	Color        Color    `json:"color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" doc:"Color of the highlight, as sRGB #rrggbb. Default: #ff0000, or #ffffff for flat."`
	Intensity    *float64 `json:"intensity,omitempty" minimum:"0" maximum:"50" doc:"Intensity multiplier for color. Values above 1 cause bloom. Default: 12, or 1 for flat."`
	Opacity      *float64 `json:"opacity,omitempty" minimum:"0" maximum:"1" default:"1" doc:"Opacity of the whole highlight, including its fill and outline."`
	Fill         *float64 `json:"fill,omitempty" minimum:"0" maximum:"1" default:"0.12" doc:"For fresnel and lava_lamp: alpha of the solid layer of color under the highlight."`
	OutlineWidth *float64 `json:"outline_width,omitempty" minimum:"0" maximum:"8" default:"1" doc:"For fresnel and lava_lamp: width of the outline inside the occluded silhouette, in pixels at an image height of 720."`
	FresnelPower *float64 `json:"fresnel_power,omitempty" minimum:"0.1" maximum:"16" default:"2" doc:"Exponent of the Fresnel term. Higher values make the rim thinner."`
	Speed        *float64 `json:"speed,omitempty" minimum:"-4" maximum:"4" default:"0.25" doc:"For lava_lamp: animation speed, in loops per second."`
	NoiseScale   *float64 `json:"noise_scale,omitempty" minimum:"0.1" maximum:"500" default:"25" doc:"For lava_lamp: spatial frequency of the noise. Higher values make the pattern finer."`
	Band         string   `json:"band,omitempty" enum:"even,classic" default:"even" doc:"For lava_lamp: with even, the bands cover a constant fraction of the surface; with classic, they grow and disappear during each loop."`
	Thickness    *float64 `json:"thickness,omitempty" minimum:"0" maximum:"1" doc:"For lava_lamp: width of the interval of noise values that forms a band. Default: 0.15, or 0.05 for classic."`
	NoiseMapping string   `json:"noise_mapping,omitempty" enum:"polar,planar,solid,uv" default:"polar" doc:"For lava_lamp: noise coordinates. polar and planar are projected along Z, solid uses the 3D position, and uv uses the mesh's texture coordinates."`
	Layers       string   `json:"layers,omitempty" enum:"nearest,all" default:"nearest" doc:"Occluded surfaces to draw: only the nearest, or all of them."`
	Reveal       string   `json:"reveal,omitempty" enum:"always,scanner" default:"always" doc:"When a target is highlighted: always, or only after the scanner's wavefront has reached it."`
}

// needsScanner reports whether the outer fields or any group are revealed by the scanner.
func (x *XRay) needsScanner() bool {
	isRevealedByScan := func(group XRayGroup) bool { return group.Reveal == "scanner" }
	return isRevealedByScan(x.XRayGroup) || slices.ContainsFunc(x.Groups, isRevealedByScan)
}
