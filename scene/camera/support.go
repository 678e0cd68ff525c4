package camera

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Support is the support function of a shape: for each direction, the maximum dot product with a point of the shape.
type Support func(directions []mgl64.Vec3) []float64

// BoxSupport returns the support function of box.
func BoxSupport(box scene.Box) Support {
	return func(directions []mgl64.Vec3) []float64 {
		extents := make([]float64, len(directions))
		for index, direction := range directions {
			for axis, component := range direction {
				extents[index] += max(component*box.Min[axis], component*box.Max[axis])
			}
		}
		return extents
	}
}

// Enclosing returns an orthographic camera that looks along forward and tightly contains a shape, and the width of
// its view.
func Enclosing(support Support, forward mgl64.Vec3) (c Camera, width float64) {
	c = LookAt(mgl64.Vec3{}, forward, WorldUp)
	axes := []mgl64.Vec3{c.Right(), c.Up, c.Forward()}
	extents := support(append(axes, axes[0].Mul(-1), axes[1].Mul(-1), axes[2].Mul(-1)))

	var center, size mgl64.Vec3
	for index, axis := range axes {
		positive, negative := extents[index], extents[index+len(axes)]
		center = center.Add(axis.Mul((positive - negative) / 2))
		size[index] = positive + negative
	}
	padding := size.Len() / 100
	if padding == 0 {
		padding = 1
	}

	c.Eye = center.Sub(axes[2].Mul(size.Z()/2 + padding))
	c.Target = center
	c.Orthographic = true
	c.Height = size.Y() + 2*padding
	c.Far = size.Z() + 2*padding
	return c, size.X() + 2*padding
}
