package request

// Scanner holds the parameters of the terrain scan: a wave that expands from a point, and icons that classify the
// ground. Lengths are in scene units. Sizes in pixels are for an image height of 720 and scale with the output.
type Scanner struct {
	Origin       []float64 `json:"origin,omitempty" minItems:"2" maxItems:"3" doc:"Origin of the scan, in scene units: [x, y, z], or [x, z] to project it onto the ground. Default: the ground under the camera, or at the camera's side of the subject."`
	Direction    []float64 `json:"direction,omitempty" minItems:"2" maxItems:"3" doc:"Direction of the scan: [x, z], or [x, y, z] with y ignored. Default: the view direction if the origin is under the camera; otherwise toward the center of the subject."`
	Range        *float64  `json:"range,omitempty" exclusiveMinimum:"0" doc:"Final radius of the wavefront, in scene units. Default: fitted to the surfaces that the first frame's camera sees. A fitted range also makes the default spacings finer, by up to 2.6 times, if most of a first-person view is near the origin."`
	Arc          *float64  `json:"arc,omitempty" minimum:"1" maximum:"360" default:"120" doc:"Angle of the scanned sector, in degrees."`
	SideSoftness *float64  `json:"side_softness,omitempty" minimum:"0.01" maximum:"1" default:"0.64" doc:"Softness of the sector's sides. Higher values fade more gradually."`

	Color           Color       `json:"color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" default:"#6d83ff" doc:"Color of the rings, glow and silhouettes, as sRGB #rrggbb."`
	Intensity       *float64    `json:"intensity,omitempty" minimum:"0" maximum:"20" default:"1.6" doc:"Intensity multiplier for color."`
	LineSpacing     *float64    `json:"line_spacing,omitempty" exclusiveMinimum:"0" doc:"Distance between rings, in scene units. Default: range / 40."`
	LineWidth       *float64    `json:"line_width,omitempty" minimum:"0" maximum:"8" default:"1.25" doc:"Width of a ring, in pixels at an image height of 720."`
	FrontLine       string      `json:"front_line,omitempty" enum:"continuous,snapped" default:"continuous" doc:"Position of the white front line: continuous follows the wavefront, and snapped uses the outermost ring."`
	FrontWidth      *float64    `json:"front_width,omitempty" minimum:"0" maximum:"12" default:"2.5" doc:"Width of the front line, in pixels at an image height of 720."`
	FrontIntensity  *float64    `json:"front_intensity,omitempty" minimum:"0" maximum:"20" default:"6" doc:"Intensity of the front line."`
	Glow            *float64    `json:"glow,omitempty" minimum:"0" maximum:"4" default:"1" doc:"Strength of the glow behind the wavefront."`
	GlowWidth       *float64    `json:"glow_width,omitempty" exclusiveMinimum:"0" doc:"Width of the glow behind the wavefront, in scene units. Default: 0.06 × range."`
	Darken          *float64    `json:"darken,omitempty" minimum:"0" maximum:"1" default:"0.65" doc:"Fraction by which the ground behind the wavefront is darkened, which keeps the scan visible on bright surfaces."`
	DarkenWidth     *float64    `json:"darken_width,omitempty" exclusiveMinimum:"0" doc:"Width of the darkened band, in scene units. Default: 0.6 × range."`
	Dim             *float64    `json:"dim,omitempty" minimum:"0" maximum:"1" default:"0.8" doc:"Strength of the dimming of bright surfaces in the scanned area, from 0 (none) to 1. Dark surfaces keep their brightness."`
	NearFade        *[2]float64 `json:"near_fade,omitempty" doc:"Distances from the origin, in scene units, between which rings and silhouettes fade in. Default: 0.02 × range and 0.08 × range."`
	TrailFade       *[2]float64 `json:"trail_fade,omitempty" doc:"Distances behind the wavefront, in scene units, between which rings and silhouettes fade out. Default: 0.4 × range and 0.6 × range."`
	Silhouette      *float64    `json:"silhouette,omitempty" minimum:"0" maximum:"4" default:"1" doc:"Strength of the silhouette outlines around objects."`
	SilhouetteWidth *float64    `json:"silhouette_width,omitempty" minimum:"1" maximum:"4" default:"1" doc:"Width of the silhouette outlines, in pixels at an image height of 720."`

	Icons        *bool     `json:"icons,omitempty" default:"true" doc:"Whether to mark the ground with icons."`
	IconOpacity  *float64  `json:"icon_opacity,omitempty" minimum:"0" maximum:"1" default:"1" doc:"Opacity of the icons."`
	DangerRadius *float64  `json:"danger_radius,omitempty" exclusiveMinimum:"0" doc:"Radius within which dangerous ground is marked, in scene units. Default: 0.75 × range."`
	SafeRadius   *float64  `json:"safe_radius,omitempty" minimum:"0" doc:"Radius within which other ground is marked, in scene units; at most danger_radius. Default: 0.8 × danger_radius."`
	IconSpacing  *float64  `json:"icon_spacing,omitempty" exclusiveMinimum:"0" doc:"Spacing of the icon grid, in scene units. The grid may have at most 65,535 points. Default: danger_radius / 32."`
	IconSize     *float64  `json:"icon_size,omitempty" exclusiveMinimum:"0" doc:"Width and height of an icon, in scene units; at most 4 × icon_spacing. Default: 0.8 × icon_spacing."`
	IconLift     *float64  `json:"icon_lift,omitempty" minimum:"0" doc:"Height of an icon above ground or water, in scene units. Default: 0.25 × icon_spacing."`
	FoliageLift  *float64  `json:"foliage_lift,omitempty" minimum:"0" doc:"Height of an icon above foliage, in scene units. Default: 0.5 × icon_spacing."`
	DangerSlope  *float64  `json:"danger_slope,omitempty" minimum:"1" maximum:"90" default:"45" doc:"Minimum slope of dangerous ground, in degrees. Caution icons start at half this slope."`
	DangerDepth  *float64  `json:"danger_depth,omitempty" exclusiveMinimum:"0" doc:"Minimum depth of dangerous water, in scene units. Caution icons start at half this depth. Default: the smaller of 1.8 and 0.054 × range."`
	DangerStep   *float64  `json:"danger_step,omitempty" exclusiveMinimum:"0" doc:"Minimum height of a dangerous wall, step or ledge between grid points, in scene units. Default: 0.5 × icon_spacing."`
	Slippery     []string  `json:"slippery,omitzero" maxItems:"256" doc:"Selector for slippery surfaces. Default: extras.surface=slippery, or a name that contains the word ice or slippery."`
	Water        []string  `json:"water,omitzero" maxItems:"256" doc:"Selector for water. Default: extras.surface=water, or a name that contains the word water, river, lake, sea or ocean."`
	Foliage      []string  `json:"foliage,omitzero" maxItems:"256" doc:"Selector for foliage. Default: extras.surface=foliage, or a name that contains the word grass, bush or foliage."`
	IconHSV      []float64 `json:"icon_hsv,omitempty" minItems:"3" maxItems:"3" default:"[0,0.05,0.2]" doc:"Offsets added to the hue, saturation and value of the icons, each from -1 to 1."`

	SweepDuration    *float64 `json:"sweep_duration,omitempty" minimum:"0.1" maximum:"30" default:"2" doc:"Time for the wavefront to reach range, in seconds."`
	FadeDuration     *float64 `json:"fade_duration,omitempty" minimum:"0" maximum:"10" default:"1" doc:"Duration of the fade-out after the sweep, in seconds."`
	Easing           string   `json:"easing,omitempty" enum:"burst,linear" default:"burst" doc:"Easing curve of the wavefront radius: burst is a cubic Hermite spline that eases in over the first fifth of the sweep and eases out over the rest; linear has constant speed."`
	Intervals        *int     `json:"intervals,omitempty" minimum:"1" maximum:"12" default:"6" doc:"Number of icon pulses, including the first."`
	IntervalDuration *float64 `json:"interval_duration,omitempty" minimum:"0.5" maximum:"10" default:"2" doc:"Duration of one icon pulse, in seconds."`
	Flicker          *float64 `json:"flicker,omitempty" minimum:"0" maximum:"1" default:"0.35" doc:"Flicker amplitude of the danger icons, from 0 (none) to 1."`
	FlickerRate      *float64 `json:"flicker_rate,omitempty" minimum:"0" maximum:"15" default:"6.4" doc:"Flicker frequency, in hertz. At the default, the icons are brightest at the default time of a still."`
	DangerFlash      *float64 `json:"danger_flash,omitempty" minimum:"0" maximum:"4" default:"1" doc:"Strength of the flash that a danger icon shows when the wavefront reaches it."`
}
