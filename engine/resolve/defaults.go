// Package resolve converts a validated request to render.Settings. Its functions are pure: they make no GL call and
// read no file. ApplyDefaults runs before the scene is loaded, and Settings after.
package resolve

import (
	"slices"

	"glimpse/codec"
	"glimpse/engine/effects"
	"glimpse/internal/limits"
	"glimpse/request"
	"glimpse/request/preflight"
	"glimpse/samples"
)

const (
	darkBackground  = "#1b1e24"
	whiteBackground = "#ffffff"
)

// Request is a request in which every field that has a scene-independent default is set.
type Request struct {
	request.Request

	// Format is the format of the images. It is the zero value if the request is only for a report.
	Format         codec.Format
	EnabledEffects []effects.Descriptor
	// Warnings describes the input that Settings ignored or adjusted.
	Warnings []string

	effectDefaults []effects.Defaults
	// views is Views, or those that ViewSet or Sprites generates. Settings sets it, and sprites, which is parallel.
	views   []request.View
	sprites []Sprite
	// explicitCamera has the defaults of the sample and the effects, but not those of the fields.
	explicitCamera request.Camera
}

// IsVideo reports whether the output is a sequence of frames.
func (r *Request) IsVideo() bool { return r.Format.Animated }

// IsReportOnly reports whether the result is the report, without images.
func (r *Request) IsReportOnly() bool { return r.Output.Format == request.JSON }

// ApplyDefaults fills absent fields from the sample's defaults, then the effects', then the fields' own. It returns an
// error if the result is contradictory or exceeds maxima. custom lists the custom effects that original enables.
func ApplyDefaults(original request.Request, maxima limits.Limits, custom ...effects.Descriptor) (Request, error) {
	r := Request{Request: original}
	r.ApplySpriteDefaults()
	r.applySampleDefaults()
	r.applyEffectDefaults(slices.Concat(effects.Descriptors, custom))
	r.Camera = r.explicitCamera
	r.applyLightingDefaults()
	r.Request = request.WithDefaults(r.Request)
	if r.Lighting.Environment.IsSet() {
		r.Lighting.Environment.Preset = ""
	}
	if len(r.Output.Stages) > 0 {
		r.Output.Stage = ""
	}
	r.Format = codec.SelectFormat(r.Output.Format, r.Output.Duration != nil)
	if r.Output.Background == "" {
		r.Output.Background = r.chooseBackground()
	}

	return r, preflight.Check(r.Request, maxima)
}

func (r *Request) applySampleDefaults() {
	defaults := samples.Defaults(r.Scene.Sample)
	if r.hasGeneratedViews() {
		defaults.Camera = request.Camera{}
	}
	if r.Output.Format == request.EXR {
		defaults.Output.Background = ""
	}
	r.explicitCamera = mergeCamera(r.Camera, defaults.Camera)
	if r.Lighting.Environment.IsSet() {
		defaults.Lighting.Environment = request.Environment{}
	}
	request.MergeDefaults(&r.Request, defaults)
}

func (r *Request) applyEffectDefaults(descriptors []effects.Descriptor) {
	for _, descriptor := range descriptors {
		defaults, isEnabled := descriptor.GetDefaults(r.Request)
		if !isEnabled {
			continue
		}
		r.EnabledEffects = append(r.EnabledEffects, descriptor)
		r.effectDefaults = append(r.effectDefaults, defaults)
		request.MergeDefaults(&r.Request, defaults.Request)
		r.explicitCamera = mergeCamera(r.explicitCamera, defaults.Request.Camera)
	}
}

func (r *Request) supportsAlpha() bool { return r.Format.Alpha || r.IsReportOnly() }

func (r *Request) chooseBackground() string {
	switch {
	case *r.Output.BackgroundBlur > 0:
		return request.ShowEnvironment
	case r.IsVideo() || len(r.EnabledEffects) > 0:
		return darkBackground
	case r.supportsAlpha() && r.Output.BackgroundGradient.Color == "":
		return request.Transparent
	default:
		return whiteBackground
	}
}
