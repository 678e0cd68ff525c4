package render

import (
	"slices"

	"glimpse/render/deferred"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
)

// executeSteps runs a compiled graph for f, and returns the store that holds its roots.
func executeSteps(f *frame.Frame, steps []step, timer *Timer) *graph.Store {
	store := graph.NewStore(func(value any) {
		if image, ok := value.(*gpu.Image); ok && image != nil {
			f.Arena.ReleaseBuffers(image.Buffer)
		}
	})
	for len(steps) > 0 {
		group := steps[:max(countTiledSteps(steps), 1)]
		steps = steps[len(group):]

		f.CheckCanceled()
		for _, step := range group {
			step.Pass.Execute(f, store.Scope(step.Pass))
		}
		if first := group[0].Pass; first.Phase == graph.Tiled {
			executeTiles(f, group, store, timer)
		} else {
			timer.record(first.Name)
		}
		for _, step := range group {
			store.Release(step.LastUses)
		}
	}
	return store
}

// countTiledSteps returns the number of steps of phase graph.Tiled at the start of steps.
func countTiledSteps(steps []step) int {
	count := slices.IndexFunc(steps, func(s step) bool { return s.Pass.Phase != graph.Tiled })
	if count < 0 {
		return len(steps)
	}
	return count
}

func executeTiles(f *frame.Frame, steps []step, store *graph.Store, timer *Timer) {
	for tile := range deferred.RasterizeTiles(f) {
		timer.record("rasterize")
		f.GPU.FlushIfIdle()
		for _, step := range steps {
			step.Pass.ExecuteTile(f, store.Scope(step.Pass), tile)
			timer.record(step.Pass.Name)
		}
	}
}
