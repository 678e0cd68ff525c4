// Package effects connects the "effects" of a request to the packages under render/effects. Each effect has a file
// here that holds its defaults and converts its parameters.
package effects

import (
	"image"

	"glimpse/internal/apperr"
	"glimpse/pixel"
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// Descriptors lists the effects in order of creation. The phases of their passes determine the order of drawing.
var Descriptors = []Descriptor{scannerDescriptor, xrayDescriptor, obraDinnDescriptor}

// Descriptor describes one effect to the engine.
type Descriptor struct {
	// Name is the effect's key under "effects", and the prefix of its stages.
	Name string
	// Stages lists the effect's values of output.stage, without that prefix.
	Stages []string
	// ChangesFinalColors is set if the effect draws arbitrary colors over the tone-mapped image.
	ChangesFinalColors bool
	// GetDefaults returns the effect's defaults for the rest of a request, and whether the request enables the effect.
	GetDefaults func(request.Request) (defaults Defaults, isEnabled bool)
	// New resolves the effect's parameters. It does not run on the GL thread.
	New func(Context) (frame.Effect, error)
}

// Defaults holds an effect's values for what a request omits.
type Defaults struct {
	Request request.Request
	// Time is the time of a still, and Duration the length of a video, in seconds. Either is 0 for no preference.
	Time, Duration float64
	// OverridesClipDuration gives Duration precedence over the durations of the clip and the camera path.
	OverridesClipDuration bool
	// ChooseViewpoint, if not nil, adjusts the direction of an orbit camera that has neither azimuth nor elevation. Its
	// arguments are the scene in the first frame and the direction so far.
	ChooseViewpoint func(*scene.Pose, scene.Viewpoint) scene.Viewpoint
	// ResolveView, if not nil, sets the fields of a request that depend on what the first frame shows. It must replace
	// pointers instead of writing through them.
	ResolveView func(*request.Request, FirstView) error
}

// FirstView describes a request's first frame.
type FirstView struct {
	Camera        camera.Camera
	Size          image.Point
	SubjectBounds scene.Box
	// RenderDepth draws the view at a small size, and returns each pixel's distance from the camera's plane, or +Inf.
	RenderDepth func(size image.Point) ([]float32, error)
}

// Context holds what an effect is created from.
type Context struct {
	Plan *frame.Plan
	// Request has every default applied.
	Request request.Request
	// Enabled lists all effects of the request. Create sets it.
	Enabled []Descriptor
	// DecodeImage decodes the input at one of the field paths of Request.Sources.
	DecodeImage func(fieldPath string) (pixel.Image, error)
	// Previous holds the effects that have been created so far.
	Previous []frame.Effect
}

// Create returns the effect of each of descriptors.
func Create(descriptors []Descriptor, context Context) ([]frame.Effect, error) {
	context.Enabled = descriptors
	for _, descriptor := range descriptors {
		effect, err := descriptor.New(context)
		if err != nil {
			return nil, apperr.WithFieldPath("effects."+descriptor.Name, err)
		}
		context.Previous = append(context.Previous, effect)
	}
	return context.Previous, nil
}

// newEmissiveDefaults returns the defaults of an effect that adds light: bloom, and a tone map that saturates to white.
func newEmissiveDefaults() request.Request {
	return request.Request{Lighting: request.Lighting{Bloom: new(0.6), ToneMap: "aces"}}
}
