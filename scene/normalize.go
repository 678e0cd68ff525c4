package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
)

// Normalization maps a point p to p*Scale + Offset.
type Normalization struct {
	Scale  float64    `json:"scale" doc:"Factor that was applied to the scene's coordinates."`
	Offset mgl64.Vec3 `json:"offset" doc:"Translation that was applied after the scale."`
}

// NewNormalization returns the mapping that centers bounds at the origin, with a longest side of 1.
func NewNormalization(bounds Box) (Normalization, error) {
	scale := 1 / bounds.longestSide()
	if !(scale > 0) || math.IsInf(scale, 0) {
		return Normalization{}, apperr.Invalid("a scene of size %g cannot be scaled to 1", bounds.longestSide())
	}
	return Normalization{Scale: scale, Offset: bounds.Center().Mul(-scale)}, nil
}

// Apply returns placements with their transforms and paths mapped by n.
func (n Normalization) Apply(placements []Placement) []Placement {
	mapped := slices.Clone(placements)
	for index := range mapped {
		placement := &mapped[index]
		placement.Transform = mgl64.Scale3D(n.Scale, n.Scale, n.Scale).Mul4(placement.Transform)
		if len(placement.Path) == 0 {
			placement.Transform = mgl64.Translate3D(n.Offset.Elem()).Mul4(placement.Transform)
		}
		placement.Path = slices.Clone(placement.Path)
		for keyIndex, key := range placement.Path {
			placement.Path[keyIndex].Position = key.Position.Mul(n.Scale).Add(n.Offset)
		}
	}
	return mapped
}
