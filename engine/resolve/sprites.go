package resolve

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/scene"
)

const defaultSpriteElevation = 30.0

// Sprite locates one view of Request.Sprites in its animation.
type Sprite struct {
	// Animation names the clip and the direction.
	Animation string
	// ClipTime is the time since the start of the clip, and Duration that until the next frame, in seconds.
	ClipTime, Duration float64

	cellIndex int
}

// GetSprite returns the sprite of the view at index.
func (r *Request) GetSprite(index int) Sprite { return r.sprites[index] }

// generateSprites sets the views of r.Sprites. The directions of a frame are consecutive, so that they share its pose.
func (r *Request) generateSprites(layout *scene.Layout) {
	directionCount, frameCount := r.Sprites.CountDirections(), r.Sprites.CountFrames()
	firstAzimuth := getOrDefault(r.explicitCamera.Azimuth, 0)
	elevation := getOrDefault(r.explicitCamera.Elevation, defaultSpriteElevation)

	r.views, r.sprites = nil, nil
	for clipIndex, interval := range r.listSpriteIntervals(layout) {
		clipName, frameDuration := "default", interval.Duration()/float64(frameCount)
		if len(r.Sprites.Clips) > 0 {
			clipName = strings.ToValidUTF8(r.Sprites.Clips[clipIndex], "_")
		}
		for index := range frameCount * directionCount {
			frameIndex, direction := index/directionCount, index%directionCount
			sprite := Sprite{
				Animation: fmt.Sprintf("%s_%d", clipName, direction),
				ClipTime:  float64(frameIndex) * frameDuration,
				Duration:  frameDuration,
				cellIndex: (clipIndex*directionCount+direction)*frameCount + frameIndex,
			}
			azimuth := firstAzimuth + 360*float64(direction)/float64(directionCount)
			r.sprites = append(r.sprites, sprite)
			r.views = append(r.views, request.View{
				Name:   sprite.Animation + "_" + formatViewNumber(frameIndex, frameCount),
				Time:   new(interval.Start + sprite.ClipTime),
				Camera: request.Camera{Azimuth: &azimuth, Elevation: &elevation},
			})
		}
	}
}

func (r *Request) listSpriteIntervals(layout *scene.Layout) []scene.Interval {
	switch {
	case len(r.Sprites.Clips) > 0:
		return layout.Placements[0].ListSequenceIntervals()
	case r.Sprites.CountFrames() > 1:
		return []scene.Interval{r.chooseMotion(layout.MotionInterval(false))}
	default:
		return []scene.Interval{{Start: *r.Time, End: *r.Time}}
	}
}

// aimAtPivot sets the default pivot, and points the cameras at the vertical axis through it. An orbit about that axis
// leaves the pivot at one position in the image.
func (r *Request) aimAtPivot(specs []viewSpec) {
	bounds := specs[0].subject.bounds
	center, halfSize := bounds.Center(), bounds.Size().Mul(0.5)
	var defaultPivot request.Vec3
	isOriginUnderModel := mgl64.Abs(center.X()) <= halfSize.X() && mgl64.Abs(center.Z()) <= halfSize.Z() &&
		mgl64.Abs(center.Y()) <= 2*halfSize.Y()
	if !isOriginUnderModel {
		defaultPivot = request.Vec3{center.X(), bounds.Min.Y(), center.Z()}
	}

	sprites := *r.Sprites
	sprites.Pivot = cmp.Or(sprites.Pivot, &defaultPivot)
	r.Sprites = &sprites
	for index := range specs {
		specs[index].defaultTarget = &mgl64.Vec3{sprites.Pivot[0], center.Y(), sprites.Pivot[2]}
	}
}
