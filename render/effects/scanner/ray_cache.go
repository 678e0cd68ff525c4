package scanner

import (
	"weak"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/cache"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// The results of ray casts are cached across requests, because they take longer than a frame does on a GPU. The keys
// do not keep a pose alive.
var (
	viewSampleCache = cache.NewLRU[viewKey, []mgl64.Vec3](rayCacheCapacity)
	hasGroundCache  = cache.NewLRU[regionKey, bool](rayCacheCapacity)
)

const rayCacheCapacity = 64

type viewKey struct {
	pose   weak.Pointer[scene.Pose]
	camera camera.Camera
	aspect float64
}

type regionKey struct {
	pose   weak.Pointer[scene.Pose]
	bounds scene.Box
}

// getViewSamples returns the result of sampleView, which must not be modified.
func (q *GroundQuery) getViewSamples() []mgl64.Vec3 {
	key := viewKey{pose: weak.Make(q.pose), camera: q.camera, aspect: q.aspect}
	return viewSampleCache.GetOrCompute(key, q.sampleView)
}

// hasGround returns the result of detectGround.
func hasGround(pose *scene.Pose, bounds scene.Box) bool {
	key := regionKey{pose: weak.Make(pose), bounds: bounds}
	return hasGroundCache.GetOrCompute(key, func() bool { return detectGround(pose, bounds) })
}
