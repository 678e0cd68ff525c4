package camera

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Visibility describes what a camera sees of a scene. Greater values are closer to a visible surface.
type Visibility int

// The results of [Camera.ClassifyVisibility].
const (
	OutsideView         Visibility = iota // a side plane of the frustum separates the scene from the view
	Missed                                // no sample ray hits a triangle
	BackFacing                            // rays hit only faces that are culled
	Transparent                           // rays hit only materials whose alpha factor hides them
	Clipped                               // rays hit surfaces only outside the range from Near to Far
	PossiblyTransparent                   // rays hit only materials that are blended or masked
	Opaque                                // a ray hits an opaque surface
)

// ClassifyVisibility casts a coarse grid of rays through a view of the given aspect ratio.
func (c Camera) ClassifyVisibility(pose *scene.Pose, aspect float64) Visibility {
	if c.IsSeparatedFrom(pose, aspect) {
		return OutsideView
	}
	halfExtent := mgl64.Vec2{aspect, 1}.Mul(c.HalfHeight())

	const gridSide = 15 // odd, so that one ray is central
	visibility := Missed
	for cell := range gridSide * gridSide {
		x := halfExtent.X() * (float64(2*(cell%gridSide)+1)/gridSide - 1)
		y := halfExtent.Y() * (float64(2*(cell/gridSide)+1)/gridSide - 1)
		offset := c.Right().Mul(x).Add(c.Up.Mul(y))
		origin, direction := c.Eye, c.Forward().Add(offset).Normalize()
		if c.Orthographic {
			origin, direction = c.Eye.Add(offset), c.Forward()
		}
		visibility = max(visibility, c.classifyRay(pose, origin, direction))
	}
	return visibility
}

// IsSeparatedFrom reports whether all of pose is outside one side plane of the frustum, or behind the eye.
func (c Camera) IsSeparatedFrom(pose *scene.Pose, aspect float64) bool {
	halfExtent := mgl64.Vec2{aspect, 1}.Mul(c.HalfHeight())
	isOutside := func(inwardNormal mgl64.Vec3, offset float64) bool {
		return pose.Support([]mgl64.Vec3{inwardNormal})[0] < inwardNormal.Dot(c.Eye)-offset
	}
	for index, axis := range []mgl64.Vec3{c.Right(), c.Up, c.Right().Mul(-1), c.Up.Mul(-1)} {
		normal, offset := axis, halfExtent[index%2]
		if !c.Orthographic {
			normal, offset = axis.Add(c.Forward().Mul(offset)), 0
		}
		if isOutside(normal, offset) {
			return true
		}
	}
	return isOutside(c.Forward(), 0)
}

func (c Camera) classifyRay(pose *scene.Pose, origin, direction mgl64.Vec3) Visibility {
	isVisible := func(draw int) bool { return !pose.Layout.IsTransparent(draw) }
	hit, isHit := pose.RaycastVisible(origin, direction, isVisible)
	if !isHit {
		if _, isHit := pose.Raycast(origin, direction, pose.Layout.IsTransparent); isHit {
			return Transparent
		}
		if _, isHit := pose.Raycast(origin, direction, nil); isHit {
			return BackFacing
		}
		return Missed
	}

	switch depth := hit.Distance * direction.Dot(c.Forward()); {
	case depth < c.Near || (c.Far > 0 && depth > c.Far):
		return Clipped
	case pose.Layout.DrawMaterial(hit.Draw).AlphaMode != scene.Opaque:
		return PossiblyTransparent
	default:
		return Opaque
	}
}
