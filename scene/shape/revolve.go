package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Profile is a polyline of (radius, y) points for [Lathe], listed from top to bottom.
type Profile = []mgl64.Vec2

// Sphere returns a sphere with the given number of segments around its equator, and half as many from pole to pole.
func Sphere(radius float64, segments int) scene.Primitive {
	return revolve(segments, max(2, segments/2), func(v float64) (point, normal mgl64.Vec2) {
		sin, cos := sincosTurns(v / 2)
		return mgl64.Vec2{radius * sin, radius * cos}, mgl64.Vec2{sin, cos}
	})
}

// Torus returns a torus with the given number of segments around the Y axis, and half as many around its tube.
func Torus(majorRadius, minorRadius float64, segments int) scene.Primitive {
	return revolve(segments, max(3, segments/2), func(v float64) (point, normal mgl64.Vec2) {
		sin, cos := sincosTurns(v)
		return mgl64.Vec2{majorRadius + minorRadius*sin, minorRadius * cos}, mgl64.Vec2{sin, cos}
	})
}

// Cylinder returns a capped cylinder along the Y axis.
func Cylinder(radius, height float64, segments int) scene.Primitive {
	top := mgl64.Vec2{radius, height / 2}
	bottom := mgl64.Vec2{radius, -height / 2}
	return Lathe(segments, mgl64.Vec2{0, height / 2}, top, top, bottom, bottom, mgl64.Vec2{0, -height / 2})
}

// Lathe revolves a [Profile] around the Y axis. The normals are smooth, except that a repeated point makes a hard edge.
func Lathe(segments int, profile ...mgl64.Vec2) scene.Primitive {
	last := len(profile) - 1
	return revolve(segments, last, func(v float64) (point, normal mgl64.Vec2) {
		i := int(math.Round(v * float64(last)))
		tangent := profile[min(i+1, last)].Sub(profile[max(i-1, 0)])
		return profile[i], mgl64.Vec2{-tangent.Y(), tangent.X()}
	})
}

func revolve(segments, rows int, evaluateProfile func(v float64) (point, normal mgl64.Vec2)) scene.Primitive {
	return Surface(segments, rows, func(u, v float64) (position, normal mgl64.Vec3) {
		sin, cos := sincosTurns(u)
		rotate := func(p mgl64.Vec2) mgl64.Vec3 { return mgl64.Vec3{p[0] * sin, p[1], p[0] * cos} }
		profilePoint, profileNormal := evaluateProfile(v)
		return rotate(profilePoint), rotate(profileNormal)
	})
}
