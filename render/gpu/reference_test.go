package gpu_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/render/raster"
	"glimpse/scene"
)

// newTriangleSoup returns random triangles all around the origin, from much smaller than a pixel to larger than the
// view.
func newTriangleSoup(seed uint64, triangleCount int) scene.Primitive {
	random := rand.New(rand.NewPCG(seed, 1))
	randomPoint := func(cubeSize float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(cubeSize)
	}

	soup := scene.Primitive{Topology: scene.Triangles}
	for i := range triangleCount {
		center := randomPoint(20)
		size := float32(0.02 * math.Pow(100, random.Float64()))
		if i%400 == 0 {
			size = 30
		}
		for range 3 {
			soup.Indices = append(soup.Indices, uint32(len(soup.Positions)))
			soup.Positions = append(soup.Positions, center.Add(randomPoint(size)))
		}
	}
	return soup
}

// projectForSample returns clip-space positions, offset so that a sample of job lies at the center of its pixel.
func projectForSample(job raster.Job, positions []mgl32.Vec3, sampleIndex int) []mgl32.Vec4 {
	samples := job.Samples.Bindings()
	offsetX := 0.5 - samples["sampleX"].(mgl64.Vec4)[sampleIndex]
	offsetY := 0.5 - samples["sampleY"].(mgl64.Vec4)[sampleIndex]

	var vertices []mgl32.Vec4
	for _, position := range positions {
		world := mgl64.Vec3{float64(position[0]), float64(position[1]), float64(position[2])}
		x, y, z, w := job.View.Matrix.Mul4x1(job.Draws.Scene.Space.FromWorld(world).Vec4(1)).Elem()
		clipX := (x+offsetX*w)*2/float64(job.View.Size.X) - w
		clipY := (y+offsetY*w)*2/float64(job.View.Size.Y) - w
		vertices = append(vertices, mgl32.Vec4{float32(clipX), float32(clipY), float32(z), float32(w)})
	}
	return vertices
}

func TestRasterize_MatchesGraphicsPipeline(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		for seed := range uint64(4) {
			compareWithPipeline(t, c, seed)
		}
	})
}

func compareWithPipeline(t *testing.T, c *gpu.Context, seed uint64) {
	size := image.Pt(200, 136)
	soup := newTriangleSoup(seed, 4000)
	camera := gputest.NewCamera(mgl64.Vec3{1, 2, 3}, mgl64.Vec3{})
	camera.Near = 0.5
	if seed == 0 {
		camera.Orthographic = true
		camera.Height = 12
	}
	job := gputest.NewRasterJob(gputest.UploadPrimitive(t, c, soup), camera, size)
	visibility := raster.Rasterize(c.NewArena(), job)
	actual := gputest.ReadElements(visibility, visibility.IDs)

	mismatchCount := 0
	visibleIDs := map[uint32]bool{}
	for sampleIndex := range 4 {
		for pixel, id := range c.DrawWithPipeline(projectForSample(job, soup.Positions, sampleIndex), size) {
			visibleIDs[id] = true
			if actual[pixel][sampleIndex] != id-1 {
				mismatchCount++
			}
		}
	}

	// The two may round differently for a sample that is within 1/256 pixel of an edge.
	sampleCount := 4 * len(actual)
	if mismatchCount > sampleCount/2000 || len(visibleIDs) < 30 {
		t.Errorf("seed %d: %d of %d samples differ, with %d triangles visible",
			seed, mismatchCount, sampleCount, len(visibleIDs))
	}
}
