package lighting

import (
	"math"
	"testing"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/scene/shape"
)

// The coarse sphere has large triangles and the fine one small triangles, which a software renderer draws differently.
func TestOcclusionRasterizer_CoversSphereWithoutHoles(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		for _, segmentCount := range []int{24, 96} {
			deviceScene := gputest.UploadPrimitive(t, context, shape.Sphere(1, segmentCount))
			arena := context.NewArena()
			r := newOcclusionRasterizer(arena, deviceScene, deviceScene.Bounds())
			r.drawAll()

			var depths [occlusionAxisCount][occlusionMapSize][occlusionMapSize][2]uint32
			r.depths.Read(gpu.Bytes(depths[:]))
			arena.Release()
			for axis := range depths {
				// A map spans the projection of the bounding box, which is at most sqrt(3) times as wide as the sphere.
				checkDisk(t, &depths[axis], 0.9*occlusionMapSize/2/math.Sqrt(3))
			}
		}
	})
}

// checkDisk checks that every texel within radius of the center has a surface on each side of the middle plane, and
// that the corner is empty.
func checkDisk(t *testing.T, depths *[occlusionMapSize][occlusionMapSize][2]uint32, radius float64) {
	t.Helper()
	const middleDepth, center = 1 << 31, (occlusionMapSize - 1) / 2.0
	for y, row := range depths {
		for x, texel := range row {
			if math.Hypot(float64(x)-center, float64(y)-center) < radius && min(texel[0], texel[1]) <= middleDepth {
				t.Fatalf("texel %d, %d has the depths %v, expected both above %d", x, y, texel, middleDepth)
			}
		}
	}
	if corner := depths[0][0]; corner != [2]uint32{} {
		t.Fatalf("the corner has the depths %v, expected 0", corner)
	}
}
