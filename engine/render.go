package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"glimpse/engine/effects"
	"glimpse/engine/resolve"
	"glimpse/engine/task"
	"glimpse/internal/apperr"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/lighting"
	"glimpse/scene"
)

// renderTask is the state of one task.
type renderTask struct {
	engine        *Engine
	task          task.Task
	loader        *loader
	timings       *timings
	customEffects *effects.Library
	outputs       []render.Output // if not empty, replaces the outputs of the request

	request  resolve.Request
	plan     *frame.Plan
	effects  []frame.Effect // in the order of request.EnabledEffects
	renderer *render.Renderer
	// frameSlots bounds the frames that have been drawn but not yet encoded.
	frameSlots *semaphore.Weighted
	// streamCount is the number of stills, or segments of a video, that are encoded at a time; 0 until it is chosen.
	streamCount int
	// batchSize is the maximum number of views in one job of the device; 0 until it is chosen.
	batchSize int

	hasContent contentFlags
	// visibleObjects is indexed by view. It is nil unless the last output is the IDs from which it is measured.
	visibleObjects [][]VisibleObjectReport

	progressMutex  sync.Mutex
	drawnViewCount int
}

// Render executes t. If the device runs out of memory, it empties the cache and retries once.
func (e *Engine) Render(ctx context.Context, t task.Task) (task.Result, error) {
	result, err := e.renderOnce(ctx, t)
	if !errors.Is(err, gpu.ErrOutOfMemory) {
		return result, err
	}

	e.cache.EvictTo(0)
	if err := e.queue.Submit(ctx, gpu.Job{Run: func(device *gpu.Context) { device.Trim(true) }}); err != nil {
		return task.Result{}, err
	}
	result, err = e.renderOnce(ctx, t)
	if errors.Is(err, gpu.ErrOutOfMemory) {
		err = apperr.New(apperr.Unavailable,
			"the device has no memory left for this request: retry later, or reduce the scene or the output size")
	}
	return result, err
}

func (e *Engine) renderOnce(ctx context.Context, t task.Task) (task.Result, error) {
	r := e.newRenderTask(t)
	defer r.loader.releaseAll()
	if err := r.prepare(ctx); err != nil {
		return task.Result{}, err
	}
	defer r.renderer.Close()

	contentType, err := r.writeOutput(ctx)
	if err != nil {
		return task.Result{}, err
	}

	result := r.timings.summarize()
	result.ContentType = contentType
	result.Warnings = r.plan.Warnings()
	for _, descriptor := range r.request.EnabledEffects {
		result.Effects = append(result.Effects, descriptor.Name)
	}
	return result, nil
}

func (e *Engine) newRenderTask(t task.Task) *renderTask {
	r := &renderTask{engine: e, task: t, timings: &timings{}, customEffects: e.customEffects.Load()}
	r.loader = &loader{
		engine:       e,
		inputs:       t.Inputs,
		timings:      r.timings,
		memory:       e.memory.OpenAccount(),
		uploadsEarly: true,
	}
	return r
}

// prepare loads the task's inputs and creates its renderer.
func (r *renderTask) prepare(ctx context.Context) error {
	customEffects, err := r.customEffects.Select(&r.task.Request)
	if err != nil {
		return err
	}
	r.request, err = resolve.ApplyDefaults(r.task.Request, r.engine.limits, customEffects...)
	if err != nil {
		return err
	}
	var clipSequence []string
	if r.request.Sprites != nil {
		clipSequence = r.request.Sprites.Clips
	}
	loadedScene, err := r.loader.acquireScene(ctx, r.request.Scene, r.request.HasTime(), clipSequence...)
	if err != nil {
		return err
	}
	environment, err := r.loader.acquireEnvironment(ctx, r.request.Lighting.Environment)
	if err != nil {
		return err
	}

	defer r.timings.recordElapsed(planStage, time.Now())
	if err := r.createPlan(ctx, loadedScene, environment); err != nil {
		return err
	}
	return r.createRenderer(ctx)
}

// createRenderer creates the effects and the renderer of r.plan.
func (r *renderTask) createRenderer(ctx context.Context) (err error) {
	r.effects, err = effects.Create(r.request.EnabledEffects, effects.Context{
		Plan:        r.plan,
		Request:     r.request.Request,
		DecodeImage: r.loader.newImageDecoder(ctx),
	})
	if err != nil {
		return err
	}
	r.renderer = render.NewRenderer(r.engine.device, r.plan, r.effects)
	return r.renderer.CheckLimits()
}

func (r *renderTask) createPlan(
	ctx context.Context, loadedScene *frame.Scene, environment *lighting.Environment,
) error {
	// The scene's own memo is shared with other requests, and a still asks for its pose several times.
	poseAt := gpuscene.MemoizeLastPose(loadedScene.PoseAt)
	newPlan := func(settings *render.Settings) *frame.Plan {
		return &frame.Plan{
			Settings:    settings,
			Scene:       loadedScene,
			Environment: environment,
			PoseAt:      poseAt,
			Memory:      r.loader.memory,
		}
	}
	info := resolve.SceneInfo{
		Layout: loadedScene.Layout,
		PoseAt: func(time float64) *scene.Pose { return poseAt(time).Pose },
		RenderDepth: func(settings render.Settings) ([]float32, error) {
			return r.renderDepthProbe(ctx, newPlan(&settings))
		},
	}
	settings, resolved, err := resolve.Settings(ctx, r.request, info, r.engine.limits)
	if err != nil {
		return err
	}
	if len(r.outputs) > 0 {
		settings.Outputs = r.outputs
	}
	r.request = resolved
	r.plan = newPlan(&settings)
	r.addSceneWarnings()
	return r.checkNeRFCameras()
}

func (r *renderTask) addSceneWarnings() {
	parts := listSceneParts(r.request.Scene)
	for index, placement := range r.plan.Scene.Layout.Placements {
		for _, warning := range placement.Model.Warnings {
			if index > 0 {
				warning = parts[index].fieldPath + ": " + warning
			}
			r.plan.Warn("%s", warning)
		}
	}
	for _, warning := range slices.Concat(r.plan.Scene.Layout.Warnings, r.request.Warnings) {
		r.plan.Warn("%s", warning)
	}
	lightCount := len(r.plan.PoseAt(r.plan.Settings.Views[0].Time).Lights)
	if lightCount > gpuscene.MaxLights {
		r.plan.Warn("only the first %d of the scene's %d lights are used", gpuscene.MaxLights, lightCount)
	}
}
