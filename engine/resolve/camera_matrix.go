package resolve

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene/camera"
)

// decomposeMatrix returns the pose of a camera that has a matrix. Its target defaults to the depth of center.
func decomposeMatrix(c request.Camera, center mgl64.Vec3, size float64) (eye, target, up mgl64.Vec3) {
	toWorld := c.GetToWorld()
	eye, forward := toWorld.Col(3).Vec3(), toWorld.Col(2).Vec3().Normalize().Mul(-1)
	distance := max(center.Sub(eye).Dot(forward), size/100)
	return eye, getOrDefault((*mgl64.Vec3)(c.Target), eye.Add(forward.Mul(distance))), toWorld.Col(1).Vec3()
}

// applyIntrinsics sets the projection of c. outputSize is the default size of the image that intrinsics refer to.
func applyIntrinsics(c *camera.Camera, intrinsics *request.Intrinsics, outputSize image.Point) error {
	const minFOV, maxFOV, maxStretch = 0.1, 170, 100
	if intrinsics == nil {
		return nil
	}
	c.SetIntrinsics(camera.Intrinsics{
		FocalLength:    mgl64.Vec2{intrinsics.FX, intrinsics.FY},
		PrincipalPoint: mgl64.Vec2{intrinsics.CX, intrinsics.CY},
	}, image.Pt(cmp.Or(intrinsics.Width, outputSize.X), cmp.Or(intrinsics.Height, outputSize.Y)))

	const roundingError = 1e-9
	if !c.Orthographic && (c.FOV < minFOV-roundingError || c.FOV > maxFOV+roundingError) {
		return apperr.Invalid("intrinsics.fy: it gives a field of view of %.3g degrees, expected %g to %d",
			c.FOV, minFOV, maxFOV)
	}
	if c.Orthographic && (c.Height < minSceneSize || c.Height > maxSceneSize) {
		return apperr.Invalid("intrinsics.fy: it gives a height of %.3g, expected %g to %g",
			c.Height, minSceneSize, maxSceneSize)
	}
	if max(c.Stretch, 1/c.Stretch) > maxStretch {
		return apperr.Invalid("intrinsics: fx and fy differ by a factor of more than %d", maxStretch)
	}
	return nil
}

// resolveDepthRange returns the union of the views' explicit ranges, or the zero value if a view has none.
func resolveDepthRange(specs []viewSpec) frame.DepthRange {
	depthRange := frame.DepthRange{Near: math.Inf(1)}
	for _, spec := range specs {
		if spec.camera.Near == nil {
			return frame.DepthRange{}
		}
		depthRange.Near, depthRange.Far = min(depthRange.Near, *spec.camera.Near), max(depthRange.Far, *spec.camera.Far)
	}
	return depthRange
}
