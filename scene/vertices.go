package scene

import "github.com/go-gl/mathgl/mgl64"

// GetVertexFunc returns a function that gives the world-space position of each vertex of a draw in this pose, and
// whether the draw's transform reverses the winding of its triangles.
func (p *Pose) GetVertexFunc(drawIndex int) (getPosition func(vertex uint32) mgl64.Vec3, isMirrored bool) {
	draw := &p.Layout.Draws[drawIndex]
	weights := p.Weights[draw.Object]
	deformed := deformedDraw{
		primitive:    draw.Primitive,
		world:        &p.World[draw.Object],
		morphWeights: weights[:min(len(weights), len(draw.Primitive.Targets))],
	}
	if joints := p.Joints[draw.Object]; draw.Skinned && len(joints) > 0 {
		deformed.jointMatrices = joints
	}
	return deformed.position, p.getHandedness(draw.Object) < 0
}

// getObjectTransform returns the world matrix of an object or, if it is skinned, that of its first joint.
func (p *Pose) getObjectTransform(object int) *mgl64.Mat4 {
	if joints := p.Joints[object]; len(joints) > 0 {
		return &joints[0]
	}
	return &p.World[object]
}
