package raster_test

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

// newTriangleSoup returns triangles in a cube, most of them smaller than a pixel. Every other one is a sliver, whose
// winding the snapping of its vertices may reverse.
func newTriangleSoup(triangleCount int) scene.Primitive {
	random := rand.New(rand.NewPCG(1, 2))
	newVector := func(scale float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(scale)
	}
	soup := scene.Primitive{Topology: scene.Triangles}
	for index := range triangleCount {
		size := float32(math.Exp2(-3 - 5*random.Float64()))
		origin, firstEdge, secondEdge := newVector(2), newVector(size), newVector(size)
		if index%2 == 0 {
			secondEdge = firstEdge.Mul(0.5).Add(newVector(1e-4))
		}
		soup.Positions = append(soup.Positions, origin, origin.Add(firstEdge), origin.Add(secondEdge))
		soup.Indices = append(soup.Indices, uint32(3*index), uint32(3*index+1), uint32(3*index+2))
	}
	return soup
}

func TestCandidates_DoNotChangeResult(t *testing.T) {
	soup := newTriangleSoup(100_000) // more than one batch
	gputest.RunWithCaps(t, gpu.SoftwareCaps(), func(t *testing.T, c *gpu.Context) {
		s := gputest.UploadPrimitive(t, c, soup)
		arena := c.NewArena()
		for _, eye := range []mgl64.Vec3{{1, 2, 3}, {0, 0, 2}, {0.1, 0.2, 0.3}} { // the last is inside the soup
			job := gputest.NewRasterJob(s, gputest.NewCamera(eye, mgl64.Vec3{}), image.Pt(201, 150))
			single, candidates := job, &raster.Candidates{}
			single.Samples = raster.Pattern{}
			expected := raster.Rasterize(arena, single)

			job.CenterCandidates, single.Candidates = candidates, candidates
			raster.Rasterize(arena, job)
			if !equalVisibility(raster.Rasterize(arena, single), expected) {
				t.Errorf("from %v, the visibility differs with candidates", eye)
			}
			if actual := candidates.CountClusters(); actual == 0 || actual >= s.ClusterCount() {
				t.Errorf("from %v, %d clusters of candidates, expected some of %d", eye, actual, s.ClusterCount())
			}
		}
	})
}
