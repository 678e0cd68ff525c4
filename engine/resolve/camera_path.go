package resolve

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/scene"
)

// evaluatePath returns the camera's position and target at time. Keys without a target use defaultTarget.
func evaluatePath(keys []request.CameraKey, defaultTarget mgl64.Vec3, time float64) (eye, target mgl64.Vec3) {
	getPosition := func(index int) (float64, mgl64.Vec3) { return keys[index].Time, keys[index].Position }
	getTarget := func(index int) (float64, mgl64.Vec3) {
		return keys[index].Time, getOrDefault((*mgl64.Vec3)(keys[index].Target), defaultTarget)
	}
	eye = scene.Spline{KeyCount: len(keys), GetKey: getPosition}.Evaluate(time)
	target = scene.Spline{KeyCount: len(keys), GetKey: getTarget}.Evaluate(time)
	return eye, target
}
