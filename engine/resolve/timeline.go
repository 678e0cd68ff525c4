package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"glimpse/request"
	"glimpse/scene"
)

const defaultTurntableSeconds = 6

// HasTime reports whether the request is for a point in time, at which its models' default clips are posed.
func (r *Request) HasTime() bool {
	hasOwnTime := func(view request.View) bool { return view.Time != nil }
	if r.Sprites != nil && r.Sprites.CountFrames() > 1 {
		return true
	}
	return r.IsVideo() || r.Time != nil || r.getEffectTime() > 0 || slices.ContainsFunc(r.Views, hasOwnTime)
}

// getEffectTime returns the default time of a still with the request's effects, or 0.
func (r *Request) getEffectTime() float64 {
	for _, defaults := range r.effectDefaults {
		if defaults.Time > 0 {
			return defaults.Time
		}
	}
	return 0
}

// resolveTimeline sets the default time, duration and turntable angle, and returns the number of frames.
func (r *Request) resolveTimeline(layout *scene.Layout) int {
	if !r.IsVideo() {
		r.Time = cmp.Or(r.Time, new(r.getEffectTime()))
		r.resolveViews(layout)
		return max(len(r.views), 1)
	}

	motion := r.chooseMotion(layout.MotionInterval(r.Camera.Name != ""))
	r.Time = cmp.Or(r.Time, &motion.Start)
	motionDuration := motion.Duration()
	turntableAngle := 0.0
	if motionDuration == 0 {
		turntableAngle = 360
	}
	r.Camera.Turntable = cmp.Or(r.Camera.Turntable, &turntableAngle)
	r.Output.Duration = cmp.Or(r.Output.Duration, new(cmp.Or(motionDuration, defaultTurntableSeconds)))
	return r.Output.CountVideoFrames()
}

// chooseMotion returns the default start and the length of a video. The interval is empty if nothing moves.
func (r *Request) chooseMotion(sceneMotion scene.Interval) scene.Interval {
	var overridingDuration, fallbackDuration, pathDuration float64
	for _, defaults := range r.effectDefaults {
		if defaults.OverridesClipDuration {
			overridingDuration = cmp.Or(overridingDuration, defaults.Duration)
		} else {
			fallbackDuration = cmp.Or(fallbackDuration, defaults.Duration)
		}
	}
	if keys := r.Camera.Path; len(keys) > 0 {
		pathDuration = max(keys[len(keys)-1].Time-getOrDefault(r.Time, 0), 0)
	}
	return cmp.Or(
		scene.Interval{End: overridingDuration},
		scene.Interval{End: pathDuration},
		sceneMotion,
		scene.Interval{End: fallbackDuration},
	)
}

// buildViewSpecs returns the time and camera parameters of each frame.
func (r *Request) buildViewSpecs(frameCount int) []viewSpec {
	specs := make([]viewSpec, frameCount)
	for index := range specs {
		spec := viewSpec{fieldPath: "camera", camera: r.explicitCamera, time: *r.Time}
		if r.IsVideo() {
			spec.time += float64(index) / *r.Output.FPS
			// The last frame stops one step short of the full angle, so that the video loops.
			spec.turntableAngle = *r.Camera.Turntable * float64(index) / float64(frameCount)
		} else if len(r.views) > 0 {
			view := r.views[index]
			if !r.hasGeneratedViews() {
				spec.fieldPath = fmt.Sprintf("views[%d].camera", index)
			}
			spec.hasFixedTarget = r.ViewSet != nil
			spec.camera = mergeCamera(view.Camera, r.explicitCamera)
			spec.time = getOrDefault(view.Time, spec.time)
		}
		specs[index] = spec
	}
	return specs
}
