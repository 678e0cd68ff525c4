// Package preflight holds the checks of a request that need neither its scene nor a device. It links no GL, so the
// server runs them when a request arrives, before it queues a job or downloads a model. The engine runs them too.
package preflight

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/pixel"
	"glimpse/request"
)

// Check returns an error if r is contradictory or exceeds maxima. Defaults need not have been applied. It counts a
// video whose duration is not set as one frame, so the engine calls it again once the scene determines the duration.
func Check(r request.Request, maxima limits.Limits) error {
	format := applyOutputDefaults(&r) // the zero value for a report
	return cmp.Or(
		checkFormat(&r, format),
		checkBackground(r.Output),
		checkStages(&r),
		checkFileCount(&r, format),
		checkEXR(&r),
		checkPathTracing(&r),
		checkOutputLimits(&r, format, maxima),
		checkViewSize(r.Output, format),
	)
}

func checkViewSize(output request.Output, format codec.Format) error {
	if output.Format == request.JSON {
		return nil
	}
	size := output.ListSizes()[0]
	return format.CheckSize(size.X, size.Y)
}

func checkFormat(r *request.Request, format codec.Format) error {
	if r.Output.Background == request.Transparent && !format.Alpha && r.Output.Format != request.JSON {
		alternatives := codec.FormatNames(func(f codec.Format) bool { return f.Alpha && f.Animated == format.Animated })
		return apperr.Invalid("output.background: %s cannot be transparent: give a color, or use %s",
			format.Name, strings.Join(alternatives, " or "))
	}
	if format.Animated && r.CountViews() > 0 {
		alternatives := codec.FormatNames(func(f codec.Format) bool { return !f.Animated })
		return apperr.Invalid("views: a video in %s has one camera: use camera.path, "+
			"or one of the formats %s without output.duration", format.Name, strings.Join(alternatives, ", "))
	}
	return nil
}

// isExactFormat has, for each stage whose values must not be approximated, the test of a format that preserves them.
var isExactFormat = map[string]func(codec.Format) bool{
	"depth":     storesDepth,
	"ids":       isLossless,
	"mask":      isLossless,
	"roughness": isLossless,
	"metallic":  isLossless,
	"flow":      isFloat,
}

func isLossless(f codec.Format) bool { return f.Lossless }

func storesDepth(f codec.Format) bool {
	return isFloat(f) || f.Lossless && slices.Contains(f.PixelFormats, pixel.Gray16)
}

func isFloat(f codec.Format) bool { return slices.Contains(f.PixelFormats, pixel.RGBA32F) }

func checkStages(r *request.Request) error {
	for _, stage := range r.Output.ListStages() {
		if err := cmp.Or(checkStage(r, stage), checkExactness(r, stage)); err != nil {
			return err
		}
	}
	return nil
}

func checkExactness(r *request.Request, stage string) error {
	isExact, isData := isExactFormat[stage]
	format, isImage := codec.LookupFormat(r.Output.Format)
	if !isData || !isImage || isExact(format) {
		return nil
	}
	return apperr.Invalid("output.format: %s cannot store the values of the stage %s exactly: use %s",
		format.Name, stage, strings.Join(codec.FormatNames(isExact), " or "))
}

func checkStage(r *request.Request, stage string) error {
	// A request.Parser checks the stages of custom effects.
	if slices.Contains(request.CoreStages, stage) || r.IsCustomStage(stage) {
		return nil
	}

	stages := slices.Clone(request.CoreStages)
	for field, parameters := range reflect.ValueOf(r.Effects).Fields() {
		if parameters.IsZero() {
			continue
		}
		effectName, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		for _, name := range request.EffectStages[effectName] {
			stages = append(stages, effectName+"."+name)
		}
	}
	if !slices.Contains(stages, stage) {
		return apperr.Invalid("output.stage: %.60q is not one of %s; an effect's stages need that effect to be on",
			stage, strings.Join(stages, ", "))
	}
	return nil
}

// checkBackground checks that the modifiers of output.background suit its kind, if it is set.
func checkBackground(output request.Output) error {
	isColor := output.Background != request.Transparent && output.Background != request.ShowEnvironment
	if output.BackgroundGradient.Color != "" && !isColor {
		return apperr.Invalid("output.background_gradient: output.background must be a color, not %s",
			output.Background)
	}
	isBlurred := *output.BackgroundBlur > 0
	if isBlurred && output.Background != "" && output.Background != request.ShowEnvironment {
		return apperr.Invalid("output.background_blur: output.background must be environment, not %s",
			output.Background)
	}
	return nil
}
