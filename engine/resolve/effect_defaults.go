package resolve

import (
	"image"

	"glimpse/engine/effects"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/scene"
)

// resolveEffectDefaults lets each effect set the fields that depend on what the first view shows.
func (r *Request) resolveEffectDefaults(first frame.View, bounds, subjectBounds scene.Box, info SceneInfo) error {
	view := effects.FirstView{
		Camera:        first.Camera,
		Size:          r.ViewSize(),
		SubjectBounds: subjectBounds,
		RenderDepth: func(size image.Point) ([]float32, error) {
			return info.RenderDepth(render.Settings{
				Size:          size,
				SampleCount:   1,
				Views:         []frame.View{first},
				Bounds:        bounds,
				SubjectBounds: subjectBounds,
				Outputs:       []render.Output{{AOV: frame.Depth, IsFloat: true}},
			})
		},
	}
	for _, defaults := range r.effectDefaults {
		if defaults.ResolveView == nil {
			continue
		}
		if err := defaults.ResolveView(&r.Request, view); err != nil {
			return err
		}
	}
	return nil
}
