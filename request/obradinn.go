package request

// DitherTileFieldPath is the field path of the source of a custom dither pattern.
const DitherTileFieldPath = "effects.obra_dinn.dither_tile"

// ObraDinn holds the parameters of two-color rendering in the style of Return of the Obra Dinn.
type ObraDinn struct {
	DitherSpace     string   `json:"dither_space,omitempty" enum:"world,screen,sphere,fractal,uv" default:"world" doc:"Coordinate space of the dither pattern: world (fixed to surfaces), screen, sphere (centered on the camera), fractal (fixed to surfaces, with dots that subdivide as the camera approaches) or uv (texture coordinates)."`
	DitherPattern   string   `json:"dither_pattern,omitempty" enum:"blue_noise,bayer2,bayer4,bayer8,lines" default:"blue_noise" doc:"Threshold map. The fractal space ignores it."`
	DitherTile      Source   `json:"dither_tile,omitzero" doc:"Grayscale image of at most 1024x1024 pixels that replaces dither_pattern. Darker pixels are lower thresholds."`
	BayerObjects    []string `json:"bayer_objects,omitempty" maxItems:"256" doc:"Selector for objects that use the bayer8 pattern instead."`
	DitherFrequency *float64 `json:"dither_frequency,omitempty" exclusiveMinimum:"0" doc:"For world and uv: pattern cells per scene unit or per UV unit. Default: a cell is 2 pixels wide at the center of the subject in the first frame."`
	DitherLOD       *bool    `json:"dither_lod,omitempty" default:"true" doc:"For world and uv: whether to scale the cells by powers of two so that they stay about 2 pixels wide."`
	DotSpacing      *float64 `json:"dot_spacing,omitempty" minimum:"2" maximum:"32" default:"4" doc:"For fractal: distance between dots, in effect pixels."`
	PixelSize       *int     `json:"pixel_size,omitempty" minimum:"1" maximum:"16" doc:"Size of one effect pixel, in output pixels. The other pixel sizes of this effect are in effect pixels. Default: for a video, the even number nearest to height / 450; for a still, height / 450, rounded, for screen and sphere; otherwise height / 720, rounded down."`
	Supersample     *int     `json:"supersample,omitempty" enum:"1,2" doc:"Threshold samples per pixel along each axis. Default: 2, but 1 for screen, and for sphere with the crisp finish."`
	Finish          string   `json:"finish,omitempty" enum:"crisp,soft" default:"crisp" doc:"Output levels: crisp has two colors, and soft has the five levels that supersampling produces."`
	Ambient         *float64 `json:"ambient,omitempty" minimum:"0" maximum:"1" default:"0.03" doc:"Ambient light intensity, relative to the sun's."`
	Fill            *float64 `json:"fill,omitempty" minimum:"0" maximum:"1" default:"0.2" doc:"Intensity of a soft light from the sun's direction that casts no shadow, relative to the sun's. It separates the planes of an interior."`
	Falloff         *float64 `json:"falloff,omitempty" minimum:"0" maximum:"8" default:"1.6" doc:"Attenuation of the sun, the ambient light and the fill light far from falloff_center, in stops. It gives flat surfaces a gradient; 0 lights the scene evenly."`
	FalloffCenter   *Vec3    `json:"falloff_center,omitempty" doc:"Point at which the light is brightest, in scene units. It turns with lighting.follow_camera. Default: on the sunward side of what the first frame shows."`
	FalloffRadius   *float64 `json:"falloff_radius,omitempty" exclusiveMinimum:"0" doc:"Distance from falloff_center at which half of the falloff applies, in scene units. Default: from the extent of what the first frame shows."`
	Specular        *float64 `json:"specular,omitempty" minimum:"0" maximum:"2" default:"0.2" doc:"Strength of the Blinn-Phong specular highlight."`
	Shininess       *float64 `json:"shininess,omitempty" minimum:"1" maximum:"512" default:"32" doc:"Blinn-Phong specular exponent."`
	Gain            *float64 `json:"gain,omitempty" minimum:"0.01" maximum:"10000" doc:"Luminance multiplier. Default: fitted to the first frame, so that it has solid dark, mid-tones and solid light."`
	Gamma           *float64 `json:"gamma,omitempty" minimum:"0.5" maximum:"3" default:"1.5" doc:"Gamma of the tone curve. Higher values lighten the midtones."`
	Contrast        *float64 `json:"contrast,omitempty" minimum:"0" maximum:"8" doc:"Contrast of the tone curve. Higher values narrow the dithered range between solid dark and solid light. Default: fitted together with the gain, or 2 if gain is set."`
	AlbedoInfluence *float64 `json:"albedo_influence,omitempty" minimum:"0" maximum:"1" default:"0.4" doc:"Weight of the base color: 0 treats every surface as white, and 1 uses its base color."`
	Sky             *float64 `json:"sky,omitempty" minimum:"0" maximum:"1" default:"0.08" doc:"Fraction of light pixels in the sky at the horizon. It decreases above and below the horizon, and increases toward the sun."`
	ShadowStyle     string   `json:"shadow_style,omitempty" enum:"solid,dithered,off" default:"dithered" doc:"Shadow rendering: solid is always the dark color, dithered keeps the ambient and fill light, and off disables shadows."`
	ShadowMapSize   *int     `json:"shadow_map_size,omitempty" minimum:"256" maximum:"4096" doc:"Width and height of the shadow map, in texels. Default: 2048, or 4096 if the camera is inside the scene and the map is drawn only once."`
	Edges           string   `json:"edges,omitempty" enum:"crease,face,off" default:"crease" doc:"Edge detection: crease draws silhouettes, creases and object boundaries; face draws every change of the face normal."`
	EdgeAngle       *float64 `json:"edge_angle,omitempty" minimum:"1" maximum:"180" default:"30" doc:"Minimum angle between normals at a crease, in degrees."`
	EdgeWidth       *int     `json:"edge_width,omitempty" minimum:"1" maximum:"4" default:"1" doc:"Width of edge lines, in effect pixels."`
	EdgeColor       string   `json:"edge_color,omitempty" enum:"invert,dark,light" default:"invert" doc:"Color of edge lines. With invert they are light in dark regions and dark in light regions."`
	Palette         string   `json:"palette,omitempty" enum:"macintosh,ibm_5151,zenith_zvm_1240,commodore_1084,ibm_8503,black_white" default:"macintosh" doc:"Pair of dark and light colors, named after a monochrome monitor."`
	DarkColor       Color    `json:"dark_color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" doc:"Overrides the palette's dark color, as sRGB #rrggbb."`
	LightColor      Color    `json:"light_color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" doc:"Overrides the palette's light color, as sRGB #rrggbb."`
}
