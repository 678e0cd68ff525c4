package request

import (
	"cmp"

	"glimpse/internal/apperr"
)

// Values of ViewSet.Kind.
const (
	Orbit      = "orbit"
	Hemisphere = "hemisphere"
	Sphere     = "sphere"
)

// Range is a minimum and a maximum, both inclusive.
type Range = [2]float64

// ViewSet generates evenly distributed cameras that look at one target.
type ViewSet struct {
	Count     *int   `json:"count,omitempty" minimum:"1" maximum:"100000" default:"24" doc:"Number of views."`
	Kind      string `json:"kind,omitempty" enum:"orbit,hemisphere,sphere" default:"orbit" doc:"Distribution of the cameras: equal steps of azimuth, or a low-discrepancy sequence over the upper hemisphere or the sphere. The request's seed varies it."`
	Elevation *Range `json:"elevation,omitempty" doc:"Minimum and maximum elevation, in degrees. Default: camera.elevation or 20 for orbit, [0, 90] for hemisphere, and [-90, 90] for sphere."`
	Distance  *Range `json:"distance,omitempty" doc:"Minimum and maximum distance from the target, in scene units. Default: camera.distance."`
	FOV       *Range `json:"fov,omitempty" doc:"Minimum and maximum vertical field of view, in degrees. Default: camera.fov."`
}

// Sprites generates a view for each clip, direction and frame, all at one scale and with one pivot.
type Sprites struct {
	Directions *int     `json:"directions,omitempty" minimum:"1" maximum:"360" default:"8" doc:"Number of directions, in equal steps of azimuth from camera.azimuth or 0."`
	Clips      []string `json:"clips,omitempty" maxItems:"256" uniqueItems:"true" doc:"Animation clips of the main model, by name or by an index such as \"#2\". Default: the scene's animation."`
	Frames     *int     `json:"frames,omitempty" minimum:"1" maximum:"1000" doc:"Number of frames of each clip, evenly spaced over one loop. Default: 8 with clips; otherwise 1."`
	Pivot      *Vec3    `json:"pivot,omitempty" doc:"Point that is at the same position in every sprite, in scene units. Default: the origin, or the center of the model's base if the origin is not under the model."`
}

// CountFrames returns the number of frames of each clip.
func (s *Sprites) CountFrames() int {
	const defaultClipFrameCount = 8
	switch {
	case s.Frames != nil:
		return *s.Frames
	case len(s.Clips) > 0:
		return defaultClipFrameCount
	default:
		return 1
	}
}

// CountDirections returns the number of directions.
func (s *Sprites) CountDirections() int { return *WithDefaults(*s).Directions }

// CountViews returns the number of views that Views, ViewSet or Sprites specifies. It is 0 for one still or a video.
func (r *Request) CountViews() int {
	switch {
	case r.ViewSet != nil:
		return *WithDefaults(*r.ViewSet).Count
	case r.Sprites != nil:
		return max(len(r.Sprites.Clips), 1) * r.Sprites.CountDirections() * r.Sprites.CountFrames()
	default:
		return len(r.Views)
	}
}

// ApplySpriteDefaults sets the absent fields whose defaults differ in a request for sprites.
func (r *Request) ApplySpriteDefaults() {
	const defaultSpriteSide = 128
	if r.Sprites == nil {
		return
	}
	columnCount := r.Sprites.CountFrames()
	if columnCount == 1 {
		columnCount = r.Sprites.CountDirections()
	}
	MergeDefaults(&r.Output, Output{
		Width:   new(defaultSpriteSide),
		Height:  new(defaultSpriteSide),
		Layout:  SheetLayout,
		Columns: &columnCount,
	})
	r.Camera.Projection = cmp.Or(r.Camera.Projection, "orthographic")
	r.Lighting.FollowCamera = cmp.Or(r.Lighting.FollowCamera, new(true))
}

func (r *Request) validateViews() error {
	err := checkExclusive("list of views", []alternative{
		{name: "views", isSet: len(r.Views) > 0},
		{name: "view_set", isSet: r.ViewSet != nil},
		{name: "sprites", isSet: r.Sprites != nil},
	})
	if err != nil || r.ViewSet == nil && r.Sprites == nil {
		return err
	}
	if !r.Camera.IsOrbit() {
		return apperr.Invalid("camera: view_set and sprites need an orbit: remove position, matrix, path and name")
	}
	if r.Sprites != nil && len(r.Sprites.Clips) > 0 && r.Scene.Animation != "" {
		return apperr.Invalid("specify one list of clips, not sprites.clips and scene.animation")
	}
	if r.Sprites != nil && (r.Camera.Target != nil || cmp.Or(r.Output.Layout, SheetLayout) != SheetLayout) {
		return apperr.Invalid("sprites: they are a sheet around sprites.pivot: remove output.layout and camera.target")
	}
	if r.ViewSet == nil {
		return nil
	}
	const minDistance, maxDistance = 1e-100, 1e100
	return cmp.Or(
		checkRange("view_set.elevation", r.ViewSet.Elevation, -90, 90),
		checkRange("view_set.distance", r.ViewSet.Distance, minDistance, maxDistance),
		checkRange("view_set.fov", r.ViewSet.FOV, 0.1, 170),
	)
}

func checkRange(fieldPath string, values *Range, minimum, maximum float64) error {
	if values == nil || minimum <= values[0] && values[0] <= values[1] && values[1] <= maximum {
		return nil
	}
	return apperr.Invalid("%s: expected a minimum and then a maximum, both from %g to %g, not %v",
		fieldPath, minimum, maximum, *values)
}
