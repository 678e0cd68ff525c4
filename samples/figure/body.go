// Package figure builds a skinned human figure that is 1.8 m tall, stands on y = 0 and faces +Z.
package figure

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

type vec3 = mgl64.Vec3

var (
	torsoProfile = shape.Profile{
		{0, 1.53}, {0.07, 1.52}, {0.15, 1.485}, {0.195, 1.43}, {0.2, 1.32}, {0.185, 1.22},
		{0.165, 1.12}, {0.165, 1.04}, {0.18, 0.96}, {0.17, 0.89}, {0.1, 0.84}, {0, 0.83},
	}
	legProfile = shape.Profile{
		{0, 1}, {0.07, 0.97}, {0.096, 0.89}, {0.097, 0.78}, {0.086, 0.66}, {0.074, 0.56},
		{0.07, 0.5}, {0.069, 0.44}, {0.074, 0.36}, {0.066, 0.27}, {0.05, 0.2},
	}
	armProfile = shape.Profile{
		{0, 1.5}, {0.045, 1.485}, {0.067, 1.44}, {0.067, 1.36}, {0.06, 1.27}, {0.053, 1.2},
		{0.051, 1.15}, {0.054, 1.1}, {0.05, 1.02}, {0.04, 0.92}, {0, 0.91},
	}
	bootShaftProfile = shape.Profile{{0.05, 0.27}, {0.069, 0.26}, {0.06, 0.16}, {0.056, 0.06}}
)

// Colors holds the linear color of each region of a body.
type Colors struct {
	Top, Trousers, Boots, Hands, Head vec3
}

// Body is a list of skinned parts in the bind pose. The zero value is empty.
type Body struct {
	parts []scene.Primitive
}

// NewBody returns a clothed body.
func NewBody(colors Colors) *Body {
	body := &Body{}

	torso := procedural.Scale(shape.Lathe(20, torsoProfile...), 1, 1, 0.7)
	body.attachBlended(Hips, Chest, colors.Top, torso)

	neck := procedural.Rod(0.052, vec3{0, 1.48, 0}, vec3{0, 1.62, 0.01})
	skull := procedural.Scale(shape.Sphere(0.1, 20), 0.86, 1.15, 1)
	body.Attach(Head, colors.Head, neck, procedural.Translate(skull, vec3{0, 1.675, 0.015}))

	leg := shape.Lathe(14, legProfile...)
	bootShaft := shape.Lathe(14, bootShaftProfile...)
	arm := shape.Lathe(12, armProfile...)
	for _, side := range Sides {
		hipX := side.Sign * hipOffset
		body.attachBlended(side.Thigh, side.Shin, colors.Trousers, procedural.Translate(leg, vec3{hipX, 0, 0}))
		body.Attach(side.Shin, colors.Boots, procedural.Translate(bootShaft, vec3{hipX, 0, 0}))
		body.Attach(side.Foot, colors.Boots, procedural.RoundedBox(0.115, 0.105, 0.28, vec3{hipX, 0.053, 0.05}))

		shoulderX := side.Sign * shoulderOffset
		body.attachBlended(side.Arm, side.Forearm, colors.Top, procedural.Translate(arm, vec3{shoulderX, 0, 0}))
		body.Attach(side.Forearm, colors.Hands, procedural.RoundedBox(0.06, 0.125, 0.085, vec3{shoulderX, 0.865, 0}))
	}
	return body
}

// Attach adds parts of one color that are bound rigidly to joint.
func (b *Body) Attach(joint Joint, color vec3, parts ...scene.Primitive) {
	b.attachBlended(joint, joint, color, shape.Merge(parts...))
}

// attachBlended adds a part whose weights blend from parent to child around the height of child.
func (b *Body) attachBlended(parent, child Joint, color vec3, part scene.Primitive) {
	const blendRadius = 0.07
	pivotY := skeleton[child].position.Y()
	offset := blendRadius // toward the child's side of the pivot
	if pivotY < skeleton[parent].position.Y() {
		offset = -blendRadius
	}

	var influences scene.Influences
	for _, position := range part.Positions {
		childWeight := float32(procedural.Smoothstep(pivotY-offset, pivotY+offset, float64(position.Y())))
		joints, weights := packInfluences(parent, child, childWeight)
		influences.Joints = append(influences.Joints, joints)
		influences.Weights = append(influences.Weights, weights)
	}
	part.Influences = []scene.Influences{influences}
	b.parts = append(b.parts, procedural.Tint(part, color))
}

// packInfluences returns the attributes of one vertex. As glTF requires, an unused slot has joint 0 and weight 0.
func packInfluences(parent, child Joint, childWeight float32) (joints, weights mgl32.Vec4) {
	switch {
	case childWeight == 1 || parent == child:
		return mgl32.Vec4{float32(child)}, mgl32.Vec4{1}
	case childWeight == 0:
		return mgl32.Vec4{float32(parent)}, mgl32.Vec4{1}
	default:
		return mgl32.Vec4{float32(parent), float32(child)}, mgl32.Vec4{1 - childWeight, childWeight}
	}
}
