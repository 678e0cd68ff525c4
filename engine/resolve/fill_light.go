package resolve

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/camera"
)

// The fractions of the sky above the camera that are blocked in the open and in a room.
const openEnclosure, roomEnclosure = 0.1, 0.8

// chooseFillLight returns the default of lighting.fill_light. Ambient occlusion leaves a room as dark as it is beside
// the daylight outside, so a camera in a room gets fill light, as a photographer's would get a longer exposure.
func (r *Request) chooseFillLight(pose *scene.Pose, viewer camera.Camera) float64 {
	bounds := pose.Subject().Bounds()
	hasOcclusion := *r.Lighting.AmbientOcclusion > 0 || r.PathTracing != nil
	if !hasOcclusion || bounds.Add(viewer.Eye) != bounds {
		return 0
	}
	fraction := (measureEnclosure(pose, viewer.Eye) - openEnclosure) / (roomEnclosure - openEnclosure)
	return math.Round(100*mgl64.Clamp(fraction, 0, 1)) / 100
}

// measureEnclosure returns the cosine-weighted fraction of the sky above position that the subject hides. A
// backdrop, such as a sky sphere, blocks no light.
func measureEnclosure(pose *scene.Pose, position mgl64.Vec3) float64 {
	const rayCount, goldenAngle = 32, 137.508
	hitCount := 0
	for index := range rayCount {
		elevation := mgl64.RadToDeg(math.Asin(math.Sqrt((float64(index) + 0.5) / rayCount)))
		direction := camera.Direction(goldenAngle*float64(index), elevation)
		if _, isHit := pose.Raycast(position, direction, pose.Subject().Contains); isHit {
			hitCount++
		}
	}
	return float64(hitCount) / rayCount
}
