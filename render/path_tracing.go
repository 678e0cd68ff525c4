package render

import "glimpse/render/pathtrace"

// CheckLimits returns an error if the device cannot address the data that the plan needs.
func (r *Renderer) CheckLimits() error {
	if !r.plan.Settings.IsPathTraced() {
		return nil
	}
	return r.plan.Scene.BVH.CheckSize(r.plan.Scene.Scene)
}

// EstimatePathTracingBytes returns the memory that the path tracer needs beyond EstimateFrameBytes.
func (r *Renderer) EstimatePathTracingBytes() int64 {
	if !r.plan.Settings.IsPathTraced() {
		return 0
	}
	bvhBytes := r.plan.Scene.BVH.EstimateBytes(r.plan.Scene.Scene)
	return bvhBytes + pathtrace.EstimateFrameBytes(r.device.Caps, r.plan.Settings.Size)
}
