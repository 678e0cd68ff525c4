package request

// Camera specifies the viewpoint as an orbit, an explicit position, a path, or a camera defined in the model.
type Camera struct {
	Azimuth       *float64    `json:"azimuth,omitempty" minimum:"-3600" maximum:"3600" doc:"Orbit: angle around the Y axis, in degrees. At 0 the camera is on the +Z side of the target, at 90 on the +X side. Default: 30, unless elevation is also absent and a flat model faces another way."`
	Elevation     *float64    `json:"elevation,omitempty" minimum:"-90" maximum:"90" doc:"Orbit: angle above the horizontal plane, in degrees. Default: 20, unless azimuth is also absent and the model is flat or roofless."`
	Margin        *float64    `json:"margin,omitempty" minimum:"0" maximum:"0.45" default:"0.05" doc:"Orbit: padding on each side of the model, as a fraction of the image size."`
	Distance      *float64    `json:"distance,omitempty" exclusiveMinimum:"0" doc:"Orbit: distance from the target, in scene units. Default: the smallest distance that leaves the margin."`
	Position      *Vec3       `json:"position,omitempty" doc:"Camera position in scene units. Replaces the orbit."`
	Target        *Vec3       `json:"target,omitempty" doc:"Point that the camera looks at, in scene units. Default: the center of the framed objects."`
	Focus         []string    `json:"focus,omitempty" maxItems:"256" doc:"Selector for the objects to frame or look at, as in scene.hide. Default: everything visible except backdrops."`
	Up            *Vec3       `json:"up,omitempty" doc:"Up vector of the camera. Default: +Y."`
	Matrix        *Matrix     `json:"matrix,omitempty" doc:"Camera-to-world matrix as four rows. The camera looks along its -Z axis, with +Y up. Replaces the orbit."`
	Intrinsics    *Intrinsics `json:"intrinsics,omitzero" doc:"Focal lengths and principal point, in pixels. Replaces fov and height."`
	Near          *float64    `json:"near,omitempty" minimum:"0" doc:"Depth that the depth stage of a png maps to its minimum, in scene units. It does not clip. Default: the nearest point of the scene's bounds in any view."`
	Far           *float64    `json:"far,omitempty" exclusiveMinimum:"0" doc:"Depth that the depth stage of a png maps to its maximum, in scene units. It does not clip. Default: the farthest point of the scene's bounds in any view."`
	Name          string      `json:"name,omitempty" maxLength:"1024" doc:"Camera defined in the model, by name or by an index such as \"#2\"."`
	Projection    string      `json:"projection,omitempty" enum:"perspective,orthographic" default:"perspective" doc:"Projection type."`
	FOV           *float64    `json:"fov,omitempty" minimum:"0.1" maximum:"170" doc:"Perspective: vertical field of view, in degrees. Default: 30 with an automatic distance; otherwise 45."`
	Height        *float64    `json:"height,omitempty" exclusiveMinimum:"0" doc:"Orthographic: height of the view volume, in scene units. Default: fitted to the model."`
	Aperture      *float64    `json:"aperture,omitempty" minimum:"0" doc:"Path tracing: diameter of the lens, in scene units, for depth of field. Default: 0, at which everything is in focus."`
	FocusDistance *float64    `json:"focus_distance,omitempty" exclusiveMinimum:"0" doc:"Path tracing: distance of the focal plane, in scene units. Default: that of the surface at the center of the image."`
	Turntable     *float64    `json:"turntable,omitempty" minimum:"-36000" maximum:"36000" doc:"Video: total rotation around the target, in degrees. Default: 360 if nothing else is animated."`
	Path          []CameraKey `json:"path,omitempty" maxItems:"10000" doc:"Camera keyframes in order of increasing time, interpolated by a spline."`
}

// CameraKey is a keyframe of a camera path.
type CameraKey struct {
	Time     float64 `json:"time" minimum:"0" maximum:"86400" doc:"Time of the keyframe, in seconds."`
	Position Vec3    `json:"position" doc:"Camera position in scene units."`
	Target   *Vec3   `json:"target,omitempty" doc:"Point that the camera looks at, in scene units. Default: the camera's target."`
}
