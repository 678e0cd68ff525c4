package request

// Source identifies an input file. At most one of its fields is set.
type Source struct {
	Asset string `json:"asset,omitempty" pattern:"^[0-9a-f]{64}$" doc:"Asset ID returned by POST /assets."`
	URL   string `json:"url,omitempty" doc:"HTTP or HTTPS URL of the file."`
	Path  string `json:"path,omitempty" doc:"File path under the server's --scene-root."`
	Data  []byte `json:"data,omitempty" doc:"File content, encoded as base64."`
	File  string `json:"file,omitempty" doc:"Name of a file in this multipart upload."`
}

// Model is a model file, or a .zip that contains one, and the scene, variant and clip to use.
type Model struct {
	Source
	Sample    string `json:"sample,omitempty" enum:"shapes,ship,valley,warehouse" doc:"Built-in scene to use instead of a file. It provides its own camera and lighting defaults."`
	Entry     string `json:"entry,omitempty" doc:"Path of the model to load from a zip archive that contains several."`
	Index     *int   `json:"index,omitempty" minimum:"0" doc:"Index of the glTF scene to render. Default: the file's default scene."`
	Variant   string `json:"variant,omitempty" doc:"KHR_materials_variants variant, by name or by an index such as \"#2\"."`
	Animation string `json:"animation,omitempty" doc:"Animation clip, by name or by an index such as \"#2\", or \"none\". Clips loop. Default: the first clip that moves, together with later clips that animate other nodes; none for a still without a time."`

	UpAxis             string `json:"up_axis,omitempty" enum:"y,z" doc:"Vertical axis of the file. Default: z for STL and 3MF, y for other formats."`
	IgnoreMissingFiles bool   `json:"ignore_missing_files,omitzero" doc:"Draw a material without its missing or unreadable textures and add a warning, instead of failing with 422. Default: false."`
}

// Scene is the main model and the models added to it.
type Scene struct {
	Model
	Transform
	Normalize bool       `json:"normalize,omitzero" doc:"Whether to scale and move the whole scene into the cube from -0.5 to 0.5, as it is at time 0. Default: false."`
	Hide      []string   `json:"hide,omitempty" maxItems:"256" doc:"Selector for the objects not to draw: names of nodes, meshes, materials or added models (with the wildcards * and ?), node indices such as #2, extras.KEY, @lines or @points."`
	Add       []Addition `json:"add,omitempty" maxItems:"256" doc:"Additional models, each with its own source. Automatic framing includes them."`
}

// Addition is a model added to the scene, with its transform.
type Addition struct {
	Model
	Name string `json:"name,omitempty" doc:"Name by which selectors match the whole model."`
	Transform
	Drop        *bool      `json:"drop,omitempty" default:"false" doc:"Whether to move the model vertically until it rests on the surface of the main model."`
	Keyframes   []Keyframe `json:"keyframes,omitempty" maxItems:"10000" doc:"Path of the model's origin, in order of increasing time, interpolated by a spline. Replaces translation."`
	FaceForward *bool      `json:"face_forward,omitempty" default:"false" doc:"With keyframes: whether to turn the model so that its front, +Z after rotation, points in the direction of travel."`
}

// Keyframe is a point on the path of an added model.
type Keyframe struct {
	Time     float64 `json:"time" minimum:"0" maximum:"86400" doc:"Time of the keyframe, in seconds."`
	Position Vec3    `json:"position" doc:"Position of the model's origin, in scene units."`
}

// Transform positions a model in the scene.
type Transform struct {
	Translation *Vec3    `json:"translation,omitempty" doc:"Position of the model's origin, in scene units."`
	Rotation    *Vec3    `json:"rotation,omitempty" doc:"Euler angles in degrees, applied around X, then Y, then Z."`
	Scale       *float64 `json:"scale,omitempty" exclusiveMinimum:"0" default:"1" doc:"Uniform scale factor."`
}
