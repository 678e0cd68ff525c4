package deferred

import (
	"image"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

var flowShader = shaders.Load("output/flow.comp")

type flowParameters struct {
	Hits       *gpu.Image
	Flow       *gpu.Image
	ActiveRect image.Rectangle
	NextView   gpu.Bindings
	Scene      gpu.Bindings
}

// drawFlow returns frame.Flow, from the triangle and the barycentric coordinates at each pixel.
func drawFlow(f *frame.Frame, hits *gpu.Image) *gpu.Image {
	next := f.NewNextFrame()
	next.ApplyPose()
	flow := f.NewImage(gpu.RGBA32F)
	f.GPU.Dispatch2D(flowShader, flow.Size, gpu.Bind(flowParameters{
		Hits:       hits,
		Flow:       flow,
		ActiveRect: f.ActiveRect,
		NextView:   next.View.Bindings,
		Scene:      f.Scene.Bindings,
	}))
	f.ApplyPose()
	return flow
}
