package frame

import (
	"context"
	"image"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/pathtrace/accel"
	"glimpse/render/raster"
)

// Frame is one view of a Plan while it is being drawn.
type Frame struct {
	Plan     *Plan
	Settings *Settings // Plan.Settings, with the lighting of this view
	Scene    *Scene    // Plan.Scene

	GPU *gpu.Context
	// Arena holds device memory until the frame's commands have been submitted.
	Arena *gpu.Arena

	Index int     // in Settings.Views
	Time  float64 // in seconds
	Pose  *gpuscene.Pose
	View  *raster.View
	// SunView is the view of the sun's shadow map, or nil if the sun casts no shadow.
	SunView *raster.View
	// CoveredRect contains every pixel that the scene touches.
	CoveredRect image.Rectangle
	// ActiveRect is the part of the view that the frame's images store. Every other pixel is background.
	ActiveRect image.Rectangle
	// CenterCandidates passes from the rasterization of the tiles to that of the geometry AOVs.
	CenterCandidates raster.Candidates
	// UploadBVH returns the acceleration structure of Pose. It is set only if Settings.IsPathTraced.
	UploadBVH func(*gpu.Context, *gpu.Arena) accel.DeviceTables

	ctx context.Context
}

// New prepares the view at index for drawing on device. It makes no GL call, so any goroutine may call it.
func New(ctx context.Context, device *gpu.Context, plan *Plan, index int) *Frame {
	time := plan.Settings.Views[index].Time
	f := &Frame{
		Plan:     plan,
		Settings: plan.Settings.forView(index),
		Scene:    plan.Scene,
		GPU:      device,
		Arena:    device.NewFrameArena(),
		Index:    index,
		Time:     time,
		Pose:     plan.PoseAt(time),
		ctx:      ctx,
	}
	f.SunView = f.fitDefaultSunView()
	f.View = f.NewView(f.Settings.Size)
	f.CoveredRect = f.View.PoseRect(f.Pose.Pose)
	f.ActiveRect = f.View.Rect()
	return f
}

// NewView returns the frame's view at another resolution, with the same field of view.
func (f *Frame) NewView(size image.Point) *raster.View {
	aspect := float64(f.Settings.Size.X) / float64(f.Settings.Size.Y)
	bounds := f.Settings.Bounds.Union(f.Pose.Bounds())
	return raster.NewView(f.Settings.Views[f.Index].Camera, size, aspect, f.Scene.Space, bounds)
}

// NewImage returns an image of the size of ActiveRect, with undefined content.
func (f *Frame) NewImage(format gpu.Format) *gpu.Image {
	return f.Arena.Image(format, f.ActiveRect.Size())
}

// CheckCanceled aborts the frame if its request's context is done, and lets other requests draw if its slice has
// ended. Every dispatch does the same, so only a long loop on the host needs to call it.
func (f *Frame) CheckCanceled() {
	if err := f.ctx.Err(); err != nil {
		gpu.Abort(err)
	}
	f.GPU.Yield()
}

// poseLock is the key of the lock on a scene's applied pose.
type poseLock struct{ scene *Scene }

// ApplyPose puts the scene in the frame's pose, and restores that pose whenever another request may have changed it.
func (f *Frame) ApplyPose() {
	apply := func() {
		defer f.GPU.Lock(poseLock{scene: f.Scene})()
		f.Scene.ApplyPose(f.Pose)
	}
	f.GPU.SetResumeHook(nil)
	apply()
	f.GPU.SetResumeHook(apply)
}
