package engine_test

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine"
	"glimpse/engine/task"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// newSharedDeformationModel returns nodeCount nodes that share one quad, with nodeCount morph targets and joints.
func newSharedDeformationModel(nodeCount int) *scene.Model {
	quad := shape.Quad(1, 1)
	vertexCount := len(quad.Positions)
	quad.Targets = slices.Repeat([]scene.Target{{Positions: make([]mgl32.Vec3, vertexCount)}}, nodeCount)
	quad.Influences = []scene.Influences{{
		Joints:  make([]mgl32.Vec4, vertexCount),
		Weights: slices.Repeat([]mgl32.Vec4{{1, 0, 0, 0}}, vertexCount),
	}}
	model := rendertest.NewSingleMeshModel(quad, whiteUnlit)
	model.Meshes[0].Weights = make([]float64, nodeCount)
	model.Skins = []scene.Skin{{InverseBind: slices.Repeat([]mgl64.Mat4{mgl64.Ident4()}, nodeCount)}}
	model.Nodes[0].Skin = 0
	for index := range nodeCount {
		model.Skins[0].Joints = append(model.Skins[0].Joints, index)
		if index > 0 {
			shape.AddNode(model, scene.None, model.Nodes[0])
		}
	}
	return model
}

func TestMemory_SharedPosesGrowLinearly(t *testing.T) {
	const nodeCount, maxAllocatedBytes = 2000, 64 << 20 // one copy for each node would take 300 MiB
	e := rendertest.SharedEngine(t)
	renderTask := mustCreateTask(t, rendertest.Scene(newSharedDeformationModel(nodeCount)), rendertest.NewRequest(8, 8))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	image := rendertest.Decode(t, mustRender(t, e, renderTask))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxAllocatedBytes {
		t.Errorf("%d nodes allocated %d bytes, expected at most %d", nodeCount, allocated, maxAllocatedBytes)
	}
	image.Expect(t, 4, 4, rendertest.Gray(255), 16)
}

func TestMemory_RequestsWaitOrAreRefused(t *testing.T) {
	e := rendertest.Must(engine.Open(engine.Config{
		Device:      rendertest.Must(engine.BestDevice()),
		Limits:      limits.Default(),
		CacheBytes:  1 << 30,
		MemoryBytes: 48 << 20,
	}))
	defer e.Close()
	box := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), whiteUnlit)
	textured := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), whiteUnlit)
	rendertest.AddSolidTexture(textured, scene.BaseColorMap, 2560, 2560, rendertest.Gray(9))
	video := rendertest.NewRequest(256, 256).With("output.format", "webm", "output.background", "transparent")

	for purpose, renderTask := range map[string]task.Task{
		"its model":               mustCreateTask(t, rendertest.Scene(textured), thumbnail),
		"its frames and encoders": mustCreateTask(t, rendertest.Scene(box), video),
		"its frames:":             mustCreateTask(t, rendertest.Scene(box), reportRequest.WithSize(2048, 2048)),
	} {
		_, err := e.RenderToMemory(t.Context(), renderTask)
		if apperr.KindOf(err) != apperr.LimitExceeded ||
			!strings.Contains(err.Error(), purpose) || !strings.Contains(err.Error(), "--worker-memory") {
			t.Errorf("the error is %v, expected one that names %q and the flag", err, purpose)
		}
	}

	// The budget has room for one of these at a time.
	tasks := slices.Repeat([]task.Task{mustCreateTask(t, rendertest.Scene(box), thumbnail)}, 6)
	bodies := renderConcurrently(t, e, tasks)
	for index, body := range bodies {
		if len(body) == 0 || !bytes.Equal(body, bodies[0]) {
			t.Errorf("request %d has a different result", index)
		}
	}
}
