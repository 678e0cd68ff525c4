package engine

import (
	"context"
	"encoding/binary"

	"glimpse/render"
	"glimpse/render/frame"
)

// renderDepthProbe draws a plan whose only output is a small image of float depths, and returns those. It runs before
// the task's own plan is complete, and is not one of the task's frames.
func (r *renderTask) renderDepthProbe(ctx context.Context, plan *frame.Plan) ([]float32, error) {
	probe := &renderTask{
		engine:   r.engine,
		timings:  &timings{},
		plan:     plan,
		renderer: render.NewRenderer(r.engine.device, plan, nil),
	}
	defer probe.renderer.Close()
	if err := probe.renderer.CheckLimits(); err != nil {
		return nil, err
	}
	images, err := probe.readFirstView(ctx)
	if err != nil {
		return nil, err
	}

	depths := make([]float32, plan.Settings.Size.X*plan.Settings.Size.Y)
	_, err = binary.Decode(images[0].Pix, binary.NativeEndian, depths)
	return depths, err
}
