package scene_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/scene"
)

// newCloud returns 10,000 points in a box of 2 by height by 2. fringeCount of them are three times as far out.
func newCloud(height float32, fringeCount int) scene.Primitive {
	random := rand.New(rand.NewPCG(1, 2))
	cloud := scene.Primitive{Topology: scene.Points, IsPointCloud: true}
	for index := range 10_000 {
		position := mgl32.Vec3{2*random.Float32() - 1, height * random.Float32(), 2*random.Float32() - 1}
		if index < fringeCount {
			position[0] *= 3
		}
		cloud.Indices = append(cloud.Indices, uint32(index))
		cloud.Positions = append(cloud.Positions, position)
	}
	return cloud
}

func TestSubject_PointCloud(t *testing.T) {
	for name, test := range map[string]struct {
		cloud             scene.Primitive
		minWidth          float64
		maxWidth          float64
		expectedElevation float64
	}{
		"uniform":       {cloud: newCloud(2, 0), minWidth: 1.995, maxWidth: 2, expectedElevation: 20},
		"sparse fringe": {cloud: newCloud(2, 50), minWidth: 1.95, maxWidth: 2.1, expectedElevation: 20},
		"dense fringe":  {cloud: newCloud(2, 2000), minWidth: 5.9, maxWidth: 6, expectedElevation: 20},
		"ground":        {cloud: newCloud(0.4, 0), minWidth: 1.995, maxWidth: 2, expectedElevation: 55},
	} {
		pose := newRestPose(t, newModelOf(test.cloud))
		width, elevation := pose.Subject().Bounds().Size().X(), pose.Layout.Subject().Viewpoint().Elevation
		if width < test.minWidth || width > test.maxWidth || elevation != test.expectedElevation {
			t.Errorf("%s: the width is %.3f and the elevation %v", name, width, elevation)
		}
	}
}
