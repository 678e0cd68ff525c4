// Package render draws the frames of one request. A Renderer compiles the passes of the integrator, the effects and
// post-processing into a graph, and executes it once for each view.
package render

import (
	"context"
	"image"
	"image/color"
	"slices"

	"glimpse/render/deferred"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/pathtrace"
	"glimpse/render/post"
)

// Settings holds every parameter of a render as a plain value.
type Settings = frame.Settings

// Output is one image of each frame.
type Output = frame.Output

// Renderer draws the views of one plan.
type Renderer struct {
	device  *gpu.Context
	plan    *frame.Plan
	effects []frame.Effect
	steps   []step // compiled by the first Draw
}

type step = graph.Step[frame.Pass]

// NewRenderer returns a renderer for plan. It makes no GL call.
func NewRenderer(device *gpu.Context, plan *frame.Plan, effects []frame.Effect) *Renderer {
	plan.RequestArena = device.NewArena()
	return &Renderer{device: device, plan: plan, effects: effects}
}

// Close frees the device memory of the request. It makes no GL call.
func (r *Renderer) Close() { r.plan.RequestArena.Release() }

// DescribeOutput returns the properties of the images that output produces.
func (r *Renderer) DescribeOutput(output Output) post.Description {
	return post.Describe(r.plan.Settings, output, r.findPalette())
}

func (r *Renderer) findPalette() []color.NRGBA {
	for _, effect := range r.effects {
		if provider, ok := effect.(frame.PaletteProvider); ok {
			return provider.Palette()
		}
	}
	return nil
}

// NewFrame prepares the view at index. It makes no GL call, so any goroutine may call it.
func (r *Renderer) NewFrame(ctx context.Context, index int) *frame.Frame {
	f := frame.New(ctx, r.device, r.plan, index)
	if f.Settings.IsPathTraced() {
		f.UploadBVH = f.Scene.BVH.Prepare(f.Scene.Scene, f.Pose)
	}
	if r.hasPlainBackground() && f.View.Camera.Aperture == 0 {
		// Row filters predict from above and from the left, so one more row and column have non-zero residuals.
		padded := image.Rectangle{Min: f.CoveredRect.Min, Max: f.CoveredRect.Max.Add(image.Pt(1, 1))}
		f.ActiveRect = padded.Intersect(f.ActiveRect)
	}
	return f
}

// hasPlainBackground reports whether every pixel that the scene does not cover has the background color.
func (r *Renderer) hasPlainBackground() bool {
	settings := r.plan.Settings
	background := settings.Background
	varies := (background.ShowsEnvironment || background.HasGradient()) && settings.HasOutput(frame.Final)
	return len(r.effects) == 0 && !varies && settings.BloomStrength == 0 && !settings.Lighting.HasGroundShadow
}

// Upload copies the scene and the environment to the device, unless they are there. It runs on the GL thread.
func (r *Renderer) Upload() {
	r.uploadExclusively(r.plan.Scene)
	r.uploadExclusively(r.plan.Environment)
}

func (r *Renderer) uploadExclusively(resource interface{ Upload(*gpu.Context) }) {
	defer r.device.Lock(uploadLock{resource: resource})()
	resource.Upload(r.device)
}

// uploadLock is the key of the lock on the upload of a resource that requests share.
type uploadLock struct{ resource any }

// Draw submits the commands of f, and then calls read with one image for each of Settings.Outputs. The images are
// valid until read returns. Draw runs on the GL thread, after Upload. Calls on one renderer must not interleave.
func (r *Renderer) Draw(ctx context.Context, f *frame.Frame, timer *Timer, read func([]post.Image)) {
	defer f.Arena.Release()
	timer.start(r.device)
	if r.steps == nil {
		r.steps = r.compileGraph(ctx, timer)
	}
	f.ApplyPose()
	if f.Scene.Layout.Animated() {
		timer.record("pose")
	}

	store := executeSteps(f, r.steps, timer)
	read(post.GetOutputs(f.Settings, store))
	timer.record(post.OutputPassName)
}

func (r *Renderer) compileGraph(ctx context.Context, timer *Timer) []step {
	settings := r.plan.Settings
	passes := slices.Concat(deferred.NewPasses(r.plan), post.NewPasses(settings, r.findPalette()))
	if settings.IsPathTraced() {
		passes = append(passes, pathtrace.NewPass(r.plan))
	}
	if len(r.effects) > 0 {
		first := frame.New(ctx, r.device, r.plan, 0)
		defer first.Arena.Release()
		first.ApplyPose()
		for _, effect := range r.effects {
			passes = append(passes, effect.Prepare(first)...)
		}
		timer.record("start")
	}
	steps, err := graph.Compile(passes, post.ListRoots(settings)...)
	if err != nil {
		gpu.Abort(err)
	}
	return steps
}
