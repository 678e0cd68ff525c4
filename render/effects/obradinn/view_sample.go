package obradinn

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/camera"
)

const (
	// depthImageSide is the side of a square depth image that resolves the main planes of a view.
	depthImageSide = 64
	// maxSamplePoints bounds the cost of scoring a direction of the sun.
	maxSamplePoints = 192
	// minSamplePoints is the number of points below which their spread is meaningless.
	minSamplePoints = 8
)

// DepthImage is a low-resolution image of a view.
type DepthImage struct {
	Camera camera.Camera
	Size   image.Point
	// Depths holds each pixel's distance from the camera's plane in world units, or +Inf, row by row.
	Depths []float32
}

// ChooseDepthImageSize returns the size of the DepthImage for an output of the given size.
func ChooseDepthImageSize(outputSize image.Point) image.Point {
	scale := depthImageSide / math.Sqrt(float64(outputSize.X*outputSize.Y))
	return image.Pt(max(int(scale*float64(outputSize.X)), 1), max(int(scale*float64(outputSize.Y)), 1))
}

// ViewSample is a set of surface points that are evenly distributed over what a view shows of its subject.
type ViewSample struct {
	image         DepthImage
	subjectBounds scene.Box
	points        []surfacePoint

	right, forward mgl64.Vec3
	// pixelSize is the width of a pixel at a depth of 1, or at any depth in an orthographic view.
	pixelSize float64
}

type surfacePoint struct {
	position, normal mgl64.Vec3
	footprint        float64 // the width of a pixel
}

// NewViewSample reconstructs the points of im that are within subjectBounds, which excludes a sky and distant ground.
func NewViewSample(im DepthImage, subjectBounds scene.Box) *ViewSample {
	s := &ViewSample{
		image:         im,
		subjectBounds: subjectBounds,
		right:         im.Camera.Right(),
		forward:       im.Camera.Forward(),
		pixelSize:     2 * im.Camera.HalfHeight() / float64(im.Size.Y),
	}
	bounds := padBounds(subjectBounds)
	var pixels []image.Point
	for index := range im.Depths {
		pixel := image.Pt(index%im.Size.X, index/im.Size.X)
		if !math.IsInf(s.getDepth(pixel), 1) && bounds.Add(s.getPosition(pixel)) == bounds {
			pixels = append(pixels, pixel)
		}
	}

	// Golden-ratio steps visit the pixels in an order of which every prefix is evenly distributed.
	for index := range min(len(pixels), maxSamplePoints) {
		pixel := pixels[int(math.Mod(math.Phi*float64(index), 1)*float64(len(pixels)))]
		normal := s.getTangent(pixel, image.Pt(0, 1)).Cross(s.getTangent(pixel, image.Pt(1, 0)))
		if normal.Len() > 0 {
			footprint := s.getFootprint(s.getDepth(pixel))
			point := surfacePoint{position: s.getPosition(pixel), normal: normal.Normalize(), footprint: footprint}
			s.points = append(s.points, point)
		}
	}
	return s
}

// padBounds enlarges bounds, so that they contain the reconstructed positions of the surfaces on their faces.
func padBounds(bounds scene.Box) scene.Box {
	const relativePadding = 0.02
	padding := mgl64.Vec3{1, 1, 1}.Mul(relativePadding * bounds.Diagonal())
	return scene.Box{Min: bounds.Min.Sub(padding), Max: bounds.Max.Add(padding)}
}

func (s *ViewSample) getDepth(pixel image.Point) float64 {
	if !pixel.In(image.Rectangle{Max: s.image.Size}) {
		return math.Inf(1)
	}
	return float64(s.image.Depths[pixel.Y*s.image.Size.X+pixel.X])
}

func (s *ViewSample) getFootprint(depth float64) float64 {
	if s.image.Camera.Orthographic {
		return s.pixelSize
	}
	return s.pixelSize * depth
}

func (s *ViewSample) getPosition(pixel image.Point) mgl64.Vec3 {
	c, depth := &s.image.Camera, s.getDepth(pixel)
	x := float64(pixel.X) + 0.5 - float64(s.image.Size.X)/2
	y := float64(pixel.Y) + 0.5 - float64(s.image.Size.Y)/2
	offset := s.right.Mul(x).Sub(c.Up.Mul(y)).Mul(s.getFootprint(depth))
	return c.Eye.Add(s.forward.Mul(depth)).Add(offset)
}

// getTangent returns the change of position along step, from the neighbor that is more likely on the same surface. It
// is zero if neither neighbor has a surface.
func (s *ViewSample) getTangent(pixel, step image.Point) mgl64.Vec3 {
	next, previous := pixel.Add(step), pixel.Sub(step)
	nextGap := math.Abs(s.getDepth(next) - s.getDepth(pixel))
	previousGap := math.Abs(s.getDepth(previous) - s.getDepth(pixel))
	switch {
	case math.IsInf(min(nextGap, previousGap), 1):
		return mgl64.Vec3{}
	case nextGap < previousGap:
		return s.getPosition(next).Sub(s.getPosition(pixel))
	default:
		return s.getPosition(pixel).Sub(s.getPosition(previous))
	}
}

// isOccluded estimates whether a visible surface lies in direction from point, by marching through the depth image.
func (s *ViewSample) isOccluded(point surfacePoint, direction mgl64.Vec3) bool {
	const stepGrowth = 1.7
	c := &s.image.Camera
	origin := point.position.Add(point.normal.Mul(point.footprint)).Sub(c.Eye)
	for distance := 2 * point.footprint; distance < depthImageSide/2*point.footprint; distance *= stepGrowth {
		offset := origin.Add(direction.Mul(distance))
		depth := offset.Dot(s.forward)
		if depth <= 0 {
			return false
		}
		x := float64(s.image.Size.X)/2 + offset.Dot(s.right)/s.getFootprint(depth)
		y := float64(s.image.Size.Y)/2 - offset.Dot(c.Up)/s.getFootprint(depth)
		// An occluder is assumed to be as thick as it is far from the point.
		if gap := depth - s.getDepth(image.Pt(int(x), int(y))); gap > point.footprint && gap < 2*distance {
			return true
		}
	}
	return false
}
