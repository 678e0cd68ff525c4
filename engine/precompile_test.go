package engine_test

import (
	"testing"

	"glimpse/engine/task"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestPrecompile_LeavesNothingToCompileForCommonRequests(t *testing.T) {
	t.Parallel()
	e := openEngine(t, 0)
	if err := e.Precompile(t.Context()); err != nil {
		t.Fatal(err)
	}
	if stats := e.Stats(); stats.CacheMisses != 0 || stats.CacheBytes != 0 {
		t.Errorf("precompiling changed the statistics to %+v", stats)
	}

	newTask := func(body rendertest.Request, edit func(*scene.Material)) task.Task {
		material := scene.NewMaterial("")
		edit(&material)
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Sphere(1, 16), material),
			rendertest.NewPart(shape.Sphere(0.4, 16), scene.NewMaterial("inner")),
		)
		return mustCreateTask(t, rendertest.Scene(model), body)
	}
	body, keep := rendertest.NewRequest(150, 100), func(*scene.Material) {}
	for name, renderTask := range map[string]task.Task{
		"blended":   newTask(body, func(m *scene.Material) { m.AlphaMode, m.BaseColor[3] = scene.Blend, 0.5 }),
		"clearcoat": newTask(body, func(m *scene.Material) { m.Clearcoat = 1 }),
		"scanner":   newTask(body.With("effects.scanner", map[string]any{}), keep),
		"xray":      newTask(body.With("effects.xray", map[string]any{}), keep),
		"obra_dinn": newTask(body.With("effects.obra_dinn", map[string]any{}), keep),
	} {
		expected := e.CountCompilations()
		mustRender(t, e, renderTask)
		if actual := e.CountCompilations(); actual != expected {
			t.Errorf("%s: the compilation count changed from %d to %d", name, expected, actual)
		}
	}
}
