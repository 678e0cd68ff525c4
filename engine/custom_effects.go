package engine

import (
	"context"
	"errors"
	"fmt"

	"glimpse/engine/effects"
	"glimpse/render"
	"glimpse/render/effects/custom/manifest"
	"glimpse/render/frame"
	"glimpse/request"
)

// InstallEffects replaces the custom effects that requests can name. It first draws every pass of each one, and if
// that fails it keeps the previous effects. A compile error names the file and the line.
func (e *Engine) InstallEffects(ctx context.Context, definitions []manifest.Effect) error {
	library := effects.NewLibrary(definitions)
	var errs []error
	for _, definition := range definitions {
		if err := e.newInternalEngine().testEffect(ctx, library, definition); err != nil {
			errs = append(errs, fmt.Errorf("effect %s: %w", definition.Name, err))
		}
	}
	if len(errs) == 0 {
		e.customEffects.Store(library)
	}
	return errors.Join(errs...)
}

// testEffect draws the final image, which compiles the shaders of most requests, and then every stage, which also
// covers the passes that the final image does not depend on.
func (e *Engine) testEffect(ctx context.Context, library *effects.Library, definition manifest.Effect) error {
	var stages []render.Output
	for _, name := range definition.Manifest.ListPassNames() {
		stages = append(stages, render.Output{AOV: frame.AOV(definition.Name + "." + name)})
	}

	t := boxModel{}.newTask()
	t.Request.Output.Background = request.Transparent
	t.Request.Effects.Custom = map[string]map[string]any{definition.Name: {}}
	for _, outputs := range [][]render.Output{{{AOV: frame.Final}}, stages} {
		r := e.newRenderTask(t)
		r.customEffects = library
		if _, err := r.renderFrame(ctx, outputs); err != nil {
			return err
		}
	}
	return nil
}
