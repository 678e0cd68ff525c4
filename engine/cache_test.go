package engine_test

import (
	"bytes"
	"context"
	"image/color"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine/task"
	"glimpse/internal/testutil/rendertest"
	"glimpse/model/gltf"
	"glimpse/model/vfs"
	"glimpse/pixel"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestCache_KeepsRecentModelsWithinCapacity(t *testing.T) {
	const capacityBytes, modelCount = 1 << 20, 60
	e, openCount := openEngine(t, capacityBytes), 0
	renderModel := func(index int) {
		model := rendertest.NewSingleMeshModel(shape.Sphere(1, 8+index), whiteUnlit)
		renderTask := mustCreateTask(t, rendertest.Scene(model), thumbnail)
		input := renderTask.Inputs[request.SceneFieldPath]
		renderTask.Inputs[request.SceneFieldPath] = task.Input{
			Key: input.Key,
			Open: func(ctx context.Context) (vfs.Bundle, error) {
				openCount++
				return input.Open(ctx)
			},
		}
		mustRender(t, e, renderTask)
	}

	renderModel(0)
	renderModel(0)
	if openCount != 1 || e.Stats().CacheHits != 1 {
		t.Errorf("one model was opened %d times; %+v", openCount, e.Stats())
	}
	for index := 1; index < modelCount; index++ {
		renderModel(index)
		if e.Stats().CacheBytes > capacityBytes {
			t.Fatalf("the cache exceeds its capacity: %+v", e.Stats())
		}
	}
	renderModel(modelCount - 1)
	renderModel(0)
	if openCount != modelCount+1 || e.Stats().CacheMisses != modelCount+1 {
		t.Errorf("%d opens, expected only the oldest model to be opened twice; %+v", openCount, e.Stats())
	}
}

// Shadow maps, ground shadows and poses are cached with a scene, and buffers are reused without being cleared.
func TestCache_ImageIsIndependentOfEarlierRequests(t *testing.T) {
	model := newAnimatedModel()
	for index := range model.Materials {
		model.Materials[index].Unlit = false
	}
	shape.Add(model, "floor", shape.Plane(8, 4), model.Materials[0], mgl64.Translate3D(0, -0.5, 0))

	uncachedEngine := openEngine(t, 0)
	var tasks []task.Task
	var expected [][]byte
	for _, patch := range []string{
		`{}`,
		`{"time": 0.4}`,
		`{"lighting": {"sun": {"azimuth": 200}}}`,
		`{"lighting": {"ground_shadow": true}}`,
		`{"lighting": {"ground_shadow": true, "sun": {"intensity": 9}}}`,
		`{"lighting": {"ground_shadow": true, "shadows": false}}`,
		`{"lighting": {"ground_shadow": true}, "time": 0.4}`,
		`{"camera": {"margin": 0.4}, "lighting": {"sun": {"azimuth": 75}}}`,
	} {
		for _, side := range []int{48, 200} {
			renderTask := mustCreateTask(
				t,
				rendertest.Scene(model),
				rendertest.NewRequest(side, side).WithJSON("%s", patch),
			)
			tasks = append(tasks, renderTask)
			expected = append(expected, mustRender(t, uncachedEngine, renderTask))
		}
	}

	random := rand.New(rand.NewPCG(1, 2))
	for range 4 * len(tasks) {
		index := random.IntN(len(tasks))
		if !bytes.Equal(mustRender(t, rendertest.SharedEngine(t), tasks[index]), expected[index]) {
			t.Errorf("request %d differs from its render without a cache", index)
		}
	}
}

// On a GPU, images are decoded into staging memory that models take turns to use.
func TestCache_ConcurrentLoadsKeepTheirOwnTexels(t *testing.T) {
	e := openEngine(t, 0)
	view := rendertest.NewRequest(24, 24).With("lighting.tone_map", "none", "output.antialias", 1)
	var clients sync.WaitGroup
	for client := range byte(4) {
		expected := rendertest.RGB(40*client, 200, 255-60*client)
		model := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), whiteUnlit)
		rendertest.AddSolidTexture(model, scene.BaseColorMap, 640, 512, expected)
		renderTask := mustCreateTask(t, rendertest.Scene(model), view)
		isForeign := func(c color.NRGBA) bool { return c.A > 0 && rendertest.Distance(c, expected) > 1 }
		clients.Go(func() {
			for range 20 {
				actual := rendertest.Decode(t, mustRender(t, e, renderTask))
				actual.Expect(t, 12, 12, expected, 1)
				if count, _ := actual.Find(isForeign); count > 0 {
					t.Errorf("client %d received %d pixels of another color", client, count)
				}
			}
		})
	}
	clients.Wait()
}

// newTexturedModel returns a GLB of an opaque, a masked and a blended mesh, each with its own image, varied by tint.
func newTexturedModel(tint byte) []byte {
	const side = 1024
	model := shape.NewModel()
	pane := shape.Transform(shape.Quad(3, 2), mgl64.Translate3D(0, 0, 1.2))
	for index, primitive := range []scene.Primitive{shape.Sphere(1, 12), shape.Plane(5, 5), pane} {
		texels := pixel.NewImage(nil, side, side)
		for texel := range side * side {
			x, y := texel%side, texel/side
			alpha := byte(x/64^y/64)*128 + tint/2
			copy(texels.Pix[4*texel:], []byte{byte(x^y) + tint, byte(x/4) ^ tint, byte(y/4) - tint, alpha})
		}
		material := rendertest.NewMatteMaterial(1, 1, 1)
		material.AlphaMode = scene.AlphaMode(index)
		material.Textures[scene.BaseColorMap] = scene.NewTexture(index)
		material.Textures[scene.NormalMap] = scene.NewTexture(0)
		model.Images = append(model.Images, texels)
		shape.Add(model, "part", primitive, material, mgl64.Ident4())
	}
	return rendertest.Must(gltf.Write(model))
}

// Two models with one layout alternate, so a mip level that is read before it is built holds the other's texels.
func TestCache_ImageIsIndependentOfBuiltMipLevels(t *testing.T) {
	models := [][]byte{newTexturedModel(20), newTexturedModel(200)}
	getFiles := func(index int) rendertest.Files {
		return rendertest.Files{"scene": models[index], "other": models[1-index]}
	}
	referenceEngine := openEngine(t, 1<<30)
	for index := range models {
		mustRender(t, referenceEngine, mustCreateTask(t, getFiles(index), rendertest.NewRequest(256, 256)))
	}

	var bodies []rendertest.Request
	for _, patch := range []string{
		`{"camera": {"elevation": 3, "azimuth": 150}}`,
		`{"effects": {"obra_dinn": {}}}`,
		`{"scene": {"add": [{"file": "other", "translation": [2, 1, 0], "scale": 0.5}]}}`,
	} {
		body := rendertest.NewRequest(24, 20).WithJSON("%s", patch)
		bodies = append(bodies, body, body.WithStage("albedo"), body.WithStage("normals"))
	}
	uncachedEngine, cachedEngine := openEngine(t, 0), openEngine(t, 1<<30)
	for _, bodyIndex := range rand.New(rand.NewPCG(3, 4)).Perm(len(bodies)) {
		for modelIndex := range models {
			renderTask := mustCreateTask(t, getFiles(modelIndex), bodies[bodyIndex])
			expected := mustRender(t, referenceEngine, renderTask)
			if !bytes.Equal(mustRender(t, uncachedEngine, renderTask), expected) ||
				!bytes.Equal(mustRender(t, cachedEngine, renderTask), expected) {
				t.Errorf("the image differs from its render with every level built: %s", bodies[bodyIndex])
			}
		}
	}
}
