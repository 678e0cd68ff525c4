package resolve

import (
	"context"

	"glimpse/internal/limits"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/request/preflight"
	"glimpse/scene"
	"glimpse/scene/camera"
)

var toneMaps = map[string]frame.ToneMap{
	"none":    frame.ToneMapNone,
	"neutral": frame.ToneMapNeutral,
	"aces":    frame.ToneMapACES,
	"agx":     frame.ToneMapAgX,
}

// SceneInfo is what Settings needs to know about the loaded scene.
type SceneInfo struct {
	Layout *scene.Layout
	PoseAt func(time float64) *scene.Pose
	// RenderDepth returns the only output of settings, which is float depth. Only some effects need it.
	RenderDepth func(render.Settings) ([]float32, error)
}

// Settings resolves everything in r that depends on the scene. It returns the renderer's settings, and a copy of r in
// which every automatic value is explicit. It modifies none of its arguments, and ctx only cancels it.
func Settings(ctx context.Context, r Request, info SceneInfo, maxima limits.Limits) (render.Settings, Request, error) {
	frameCount := r.resolveTimeline(info.Layout)
	if err := preflight.Check(r.Request, maxima); err != nil {
		return render.Settings{}, r, err
	}
	specs := r.buildViewSpecs(frameCount)
	subject, err := assignSubjects(specs, info.Layout)
	if err != nil {
		return render.Settings{}, r, err
	}
	bounds, err := measureBounds(ctx, specs, subject, info)
	if err != nil {
		return render.Settings{}, r, err
	}
	r.applyEffectViewpoints(specs, info)
	if r.Sprites != nil {
		r.aimAtPivot(specs)
	}
	size := r.ViewSize()
	framing := camera.FramingContext{PoseAt: info.PoseAt, Bounds: bounds, Aspect: float64(size.X) / float64(size.Y)}
	cameras, err := resolveCameras(specs, framing, size)
	if err != nil {
		return render.Settings{}, r, err
	}
	views := make([]frame.View, frameCount)
	for index := range views {
		applyLens(&cameras[index], specs[index].camera, func() *scene.Pose { return info.PoseAt(specs[index].time) })
		views[index] = frame.View{Time: specs[index].time, Camera: cameras[index]}
	}

	if err := r.resolveEffectDefaults(views[0], bounds, subject.bounds, info); err != nil {
		return render.Settings{}, r, err
	}
	r.resolveLighting(views[0], subject.bounds, info)
	r.warnAboutIgnoredFields(specs)
	r.recordCameraDefaults(specs)
	lighting := convertLighting(r.Lighting)
	lighting.OpensShells = info.Layout.InvertedShells().AreSeenFromOutside(views[0].Camera.Eye)
	return render.Settings{
		Size:          size,
		SampleCount:   *r.Output.Antialias,
		Views:         views,
		Bounds:        bounds,
		SubjectBounds: subject.bounds,
		Outputs:       r.listOutputs(),
		DepthRange:    resolveDepthRange(specs),
		Background:    convertBackground(r.Output),
		Lighting:      lighting,
		Exposure:      *r.Lighting.Exposure,
		BloomStrength: *r.Lighting.Bloom,
		ToneMap:       toneMaps[r.Lighting.ToneMap],
		ToneMapsUnlit: *r.Lighting.ToneMapUnlit,
		Seed:          *r.Seed,
		PathTracing:   convertPathTracing(r.PathTracing),
		CollectReport: r.IsReportOnly() || *r.Output.Report,
	}, r, nil
}
