package raster_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// The comparison with OpenGL's rasterizer is in package gpu, which alone may call GL.

// countSamples returns the numbers of covered and empty samples in v.
func countSamples(v *raster.Visibility) (coveredCount, emptyCount int) {
	for _, element := range gputest.ReadElements(v, v.IDs) {
		for _, id := range element {
			if id == raster.InvalidID {
				emptyCount++
			} else {
				coveredCount++
			}
		}
	}
	return coveredCount, emptyCount
}

// From inside a closed surface, exactly one triangle covers each sample.
func TestRasterize_ClosedSurfaceIsWatertight(t *testing.T) {
	surfaces := []scene.Primitive{shape.Box(2, 2, 2), shape.Weld(shape.Sphere(1, 12)), shape.Weld(shape.Sphere(1, 700))}
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		random := rand.New(rand.NewPCG(7, 7))
		for _, surface := range surfaces {
			s := gputest.UploadPrimitive(t, c, surface)
			for viewIndex := range 4 {
				eye := mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()}.Mul(0.5)
				target := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
				if viewIndex == 0 {
					eye, target = mgl64.Vec3{}, mgl64.Vec3{0, 0, 1} // edges pass exactly through samples
				}

				job := gputest.NewRasterJob(s, gputest.NewCamera(eye, target), image.Pt(128, 128))
				job.TwoSided = true
				job.MinDepth = raster.Rasterize(c.NewArena(), job)
				_, holeCount := countSamples(job.MinDepth)
				overlapCount, _ := countSamples(raster.Rasterize(c.NewArena(), job))
				if holeCount > 0 || overlapCount > 0 {
					t.Errorf("%d triangles, view %d: %d samples are empty and %d are covered twice",
						len(surface.Indices)/3, viewIndex, holeCount, overlapCount)
				}
			}
		}
	})
}

// The triangles are numerous and large enough to overflow the tile queue and the bin pool.
func TestRasterize_LowestIDWinsTiesUnderHighOverdraw(t *testing.T) {
	const triangleCount, firstNearID = 20000, 12345
	primitive := scene.Primitive{
		Topology: scene.Triangles,
		Positions: []mgl32.Vec3{
			{-1, -1, 0}, {1, -1.01, 0}, {1, 1, 0}, // far
			{-1, -1, 0.1}, {1, -1.01, 0.1}, {1, 1, 0.1}, // near
		},
	}
	for id := range triangleCount {
		if id < firstNearID {
			primitive.Indices = append(primitive.Indices, 0, 1, 2)
		} else {
			primitive.Indices = append(primitive.Indices, 3, 4, 5)
		}
	}
	camera := gputest.NewCamera(mgl64.Vec3{0.5, -0.5, 1}, mgl64.Vec3{0.5, -0.5, 0})
	camera.Orthographic = true
	camera.Height = 0.0025

	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		job := gputest.NewRasterJob(gputest.UploadPrimitive(t, c, primitive), camera, image.Pt(520, 4))
		v := raster.Rasterize(c.NewArena(), job)
		for pixel, ids := range gputest.ReadElements(v, v.IDs) {
			if ids != [4]uint32{firstNearID, firstNearID, firstNearID, firstNearID} {
				t.Fatalf("pixel %d has IDs %v, expected %d", pixel, ids, firstNearID)
			}
		}
	})
}

// llvmpipe terminates loops after 65,535 iterations, and a bin's list ends with its first triangle.
func TestRasterize_ResolvesLongestBinList(t *testing.T) {
	primitive := scene.Primitive{
		Topology:  scene.Triangles,
		Positions: []mgl32.Vec3{{-1, -1, 0.1}, {1, -1, 0.1}, {0, 1, 0.1}, {-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
		Indices:   []uint32{0, 1, 2},
	}
	for range 1<<16 - 1 {
		primitive.Indices = append(primitive.Indices, 3, 4, 5)
	}
	camera := gputest.NewCamera(mgl64.Vec3{0, 0, 1}, mgl64.Vec3{})
	camera.Orthographic = true
	camera.Height = 0.1

	gputest.RunWithCaps(t, gpu.SoftwareCaps(), func(t *testing.T, c *gpu.Context) {
		for _, isAlphaTested := range []bool{false, true} {
			job := gputest.NewRasterJob(gputest.UploadPrimitive(t, c, primitive), camera, image.Pt(4, 4))
			if isAlphaTested {
				job.Draws.SolidCount, job.Draws.MaskedCount = 0, job.Draws.SolidCount
			}
			v := raster.Rasterize(c.NewArena(), job)
			if ids := gputest.ReadElements(v, v.IDs)[0]; ids != [4]uint32{} {
				t.Errorf("isAlphaTested %t: the IDs are %v, expected 0", isAlphaTested, ids)
			}
		}
	})
}
