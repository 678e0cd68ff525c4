package raster_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
	"glimpse/scene/shape"
)

// newCullingModel returns a model with the cases that culling can get wrong, and the number of clusters in a sphere
// that is outside every view.
func newCullingModel() (model *scene.Model, hiddenClusterCount int) {
	model = shape.NewModel()
	add := func(primitive scene.Primitive, transform mgl64.Mat4) {
		shape.Add(model, "", primitive, scene.NewMaterial(""), transform)
	}

	// A box that its morph target moves into the front view at time 1.
	box := shape.Transform(shape.Box(0.3, 0.3, 0.3), mgl64.Translate3D(-20, 0, 0))
	box.Targets = []scene.Target{{Positions: slices.Repeat([]mgl32.Vec3{{20, 0, 1}}, len(box.Positions))}}
	add(box, mgl64.Ident4())
	model.Meshes[0].Weights = []float64{0}
	morph := scene.Channel{Property: scene.Weights, Times: []float32{0, 2}, Values: []float32{0, 2}}
	model.Clips = []scene.Clip{{Duration: 2, Channels: []scene.Channel{morph}}}

	// A point just above the tall view, which is wide enough to extend into it.
	position := mgl32.Vec3{0, 1 + 1.2/1024, 1}
	point := scene.Primitive{Topology: scene.Points, Indices: []uint32{0}, Positions: []mgl32.Vec3{position}}
	add(point, mgl64.Ident4())

	// Rotated, scaled and mirrored spheres that straddle the frustum planes.
	random := rand.New(rand.NewPCG(1, 9))
	for range 50 {
		axis := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), 1}.Normalize()
		rotation := mgl64.HomogRotate3D(random.Float64()*6, axis)
		translation := mgl64.Translate3D(1.5*random.NormFloat64(), 1.5*random.NormFloat64(), -random.Float64())
		add(shape.Sphere(0.5, 6), translation.Mul4(rotation).Mul4(mgl64.Scale3D(random.NormFloat64(), 1, 0.5)))
	}

	hidden := shape.Sphere(1, 200)
	add(hidden, mgl64.Translate3D(0, -40, 0))
	return model, len(hidden.Indices) / 3 / gpuscene.ClusterSize
}

func TestCulling_DoesNotChangeResult(t *testing.T) {
	front := gputest.NewCamera(mgl64.Vec3{0, 0, 9}, mgl64.Vec3{})
	front.Orthographic = true
	front.Height = 2
	inside := gputest.NewCamera(mgl64.Vec3{0.2, 0, -0.5}, mgl64.Vec3{3, 1, 0})
	cases := []struct {
		name        string
		camera      camera.Camera
		height      int
		sampleCount int
		time        float64
	}{
		{name: "front", camera: front, height: 64, sampleCount: 4},
		{name: "morphed", camera: front, height: 64, sampleCount: 4, time: 1},
		{name: "tall", camera: front, height: 2048, sampleCount: 4},
		{name: "inside", camera: inside, height: 64, sampleCount: 4},
		{name: "inside, one sample", camera: inside, height: 64, sampleCount: 1},
	}

	model, hiddenClusterCount := newCullingModel()
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		s := gputest.UploadModel(t, c, model)
		arena := c.NewArena()
		for _, test := range cases {
			s.ApplyPose(s.PoseAt(test.time))
			job := gputest.NewRasterJob(s, test.camera, image.Pt(64, test.height))
			job.Samples = raster.Patterns(test.sampleCount)[0]
			culledJob, unculledJob := raster.WithCulling(job, true), raster.WithCulling(job, false)

			if count := raster.CountCulledClusters(arena, culledJob); count < hiddenClusterCount {
				t.Errorf("%s: %d clusters culled, expected at least %d", test.name, count, hiddenClusterCount)
			}
			if count := raster.CountCulledClusters(arena, unculledJob); count != 0 {
				t.Errorf("%s: %d clusters culled with culling off", test.name, count)
			}

			actual, expected := raster.Rasterize(arena, culledJob), raster.Rasterize(arena, unculledJob)
			if coveredCount, _ := countSamples(expected); coveredCount < 64*64*test.sampleCount/4 {
				t.Errorf("%s: only %d samples are covered", test.name, coveredCount)
			}
			if !equalVisibility(actual, expected) {
				t.Errorf("%s: culling changed the visibility buffer", test.name)
			}
		}
	})
}

func equalVisibility(a, b *raster.Visibility) bool {
	return slices.Equal(gputest.ReadElements(a, a.IDs), gputest.ReadElements(b, b.IDs)) &&
		slices.Equal(gputest.ReadElements(a, a.Depths), gputest.ReadElements(b, b.Depths))
}

func TestCulling_EnabledOnlyForPartialViews(t *testing.T) {
	model, hiddenClusterCount := newCullingModel()
	gputest.RunWithCaps(t, gpu.SoftwareCaps(), func(t *testing.T, c *gpu.Context) {
		s := gputest.UploadModel(t, c, model)
		countCulled := func(distance float64) int {
			eye := mgl64.Vec3{0, 0, distance}
			job := gputest.NewRasterJob(s, gputest.NewCamera(eye, mgl64.Vec3{}), image.Pt(64, 64))
			return raster.CountCulledClusters(c.NewArena(), job)
		}

		if count := countCulled(5); count < hiddenClusterCount {
			t.Errorf("%d clusters culled in a close view, expected at least %d", count, hiddenClusterCount)
		}
		// The hidden sphere is outside this view too, but the view contains over a third of the scene's extent.
		if count := countCulled(40); count != 0 {
			t.Errorf("%d clusters culled in a wide view, expected 0", count)
		}
	})
}
