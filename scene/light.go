package scene

import "github.com/go-gl/mathgl/mgl64"

// LightKind is the type of a punctual light.
type LightKind int

// The light types of KHR_lights_punctual.
const (
	Directional LightKind = iota
	Point
	Spot
)

// Light is a punctual light that points along the -Z axis of its node.
type Light struct {
	Kind                 LightKind
	Color                mgl64.Vec3
	Intensity            float64
	Range                float64 // 0 means unlimited
	InnerCone, OuterCone float64 // half angles in radians
}

// PosedLight is a light in world space.
type PosedLight struct {
	Light
	Position, Direction mgl64.Vec3
}
