package engine_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

// nerfView reads one frame of a data set by the conventions of NeRF and TRELLIS, without the renderer's code.
type nerfView struct {
	FilePath string        `json:"file_path"`
	Angle    float64       `json:"camera_angle_x"`
	Matrix   [4][4]float64 `json:"transform_matrix"`
	Depth    struct{ Min, Max float64 }

	depths *image.Gray16
}

func (v nerfView) getFocalLength() float64 {
	return float64(v.depths.Rect.Dx()) / 2 / math.Tan(v.Angle/2)
}

// unproject returns the world position at the center of a pixel.
func (v nerfView) unproject(x, y int) (point mgl64.Vec3, isCovered bool) {
	level, size := v.depths.Gray16At(x, y).Y, v.depths.Rect.Size()
	depth := v.Depth.Min + float64(level)/math.MaxUint16*(v.Depth.Max-v.Depth.Min)
	scale := depth / v.getFocalLength()
	local := mgl64.Vec4{(float64(2*x + 1 - size.X)) / 2 * scale, (float64(size.Y - 2*y - 1)) / 2 * scale, -depth, 1}
	return mgl64.Vec3{local.Dot(v.Matrix[0]), local.Dot(v.Matrix[1]), local.Dot(v.Matrix[2])}, level > 0
}

// project returns the pixel coordinates of a world position, with pixel centers at integers.
func (v nerfView) project(point mgl64.Vec3) mgl64.Vec2 {
	var local mgl64.Vec3
	for row := range 3 {
		local = local.Add(mgl64.Vec4(v.Matrix[row]).Vec3().Mul(point[row] - v.Matrix[row][3]))
	}
	scale, size := v.getFocalLength()/-local.Z(), v.depths.Rect.Size()
	return mgl64.Vec2{float64(size.X-1)/2 + local.X()*scale, float64(size.Y-1)/2 - local.Y()*scale}
}

// interpolate returns the world position at pixel coordinates, if the four nearest pixels are covered.
func (v nerfView) interpolate(coordinates mgl64.Vec2) (point mgl64.Vec3, isCovered bool) {
	for corner := range 4 {
		x, y := math.Floor(coordinates.X())+float64(corner%2), math.Floor(coordinates.Y())+float64(corner/2)
		sample, isCovered := v.unproject(int(x), int(y))
		if !isCovered {
			return point, false
		}
		point = point.Add(sample.Mul((1 - math.Abs(x-coordinates.X())) * (1 - math.Abs(y-coordinates.Y()))))
	}
	return point, true
}

func TestNeRF_DepthReprojectsWithinHalfAPixel(t *testing.T) {
	const width, height = 96, 72
	// Every camera sees the whole of the tilted plate's top, so nothing that is compared is occluded.
	plate := rendertest.NewPart(shape.Box(4, 0.001, 2), whiteUnlit).Transformed(mgl64.HomogRotate3DZ(0.3)).At(10, 5, 3)
	body := rendertest.NewRequest(width, height).WithJSON(`{
		"scene": {"normalize": true},
		"view_set": {"count": 3, "elevation": [40, 60], "distance": [2, 3], "fov": [30, 40]},
		"output": {"layout": "nerf", "stages": ["final", "depth"]}
	}`)
	_, contents := renderZip(t, rendertest.Scene(rendertest.NewModel(plate)), body)
	transforms := decodeJSON[struct {
		Scale  float64
		Offset mgl64.Vec3
		Frames []nerfView
	}](t, contents["transforms.json"])
	views := transforms.Frames
	for index, view := range views {
		depthFile := contents[strings.Replace(view.FilePath, ".png", "_depth.png", 1)]
		views[index].depths = rendertest.Decode(t, depthFile).Image.(*image.Gray16)
	}

	comparedCount := 0
	for index := range width * height {
		x, y := index%width, index/width
		point, isCovered := views[0].unproject(x, y)
		if !isCovered {
			continue
		}
		// In the Z-up world the plate's center is (10, -3, 5), and its normal is (-sin 0.3, 0, cos 0.3).
		offset := point.Sub(transforms.Offset).Mul(1 / transforms.Scale).Sub(mgl64.Vec3{10, -3, 5})
		if distance := offset.Dot(mgl64.Vec3{-math.Sin(0.3), 0, math.Cos(0.3)}); math.Abs(distance) > 0.002 {
			t.Fatalf("pixel (%d, %d) is %g from the plate", x, y, distance)
		}
		if other, isCovered := views[1].interpolate(views[1].project(point)); isCovered {
			comparedCount++
			if distance := views[0].project(other).Sub(mgl64.Vec2{float64(x), float64(y)}).Len(); distance > 0.5 {
				t.Fatalf("pixel (%d, %d) returns %g pixels away", x, y, distance)
			}
		}
	}
	if comparedCount < 300 || views[2].FilePath != "002.png" {
		t.Errorf("%d pixels were compared, and the last file is %q", comparedCount, views[2].FilePath)
	}
	rendertest.ExpectNear(t, "the scale", transforms.Scale, 1/(4*math.Cos(0.3)), 1e-4)
}
