package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Node is an element of the transform hierarchy.
type Node struct {
	Name   string
	Extras Extras
	Transform
	Matrix    *mgl64.Mat4 // overrides Transform if it is not nil
	Children  []int
	Hidden    bool        // hides the meshes and lights of the node and of its descendants
	Mesh      int         // index in Model.Meshes, or None
	Skin      int         // index in Model.Skins, or None
	Camera    int         // index in Model.Cameras, or None
	Light     int         // index in Model.Lights, or None
	Weights   []float64   // overrides the morph weights of the mesh if it is not nil
	Instances []Transform // instances of the mesh, in the node's space
}

// NewNode returns a node with the identity transform and no mesh, skin, camera or light.
func NewNode(name string) Node {
	return Node{
		Name:     name,
		Rotation: mgl64.QuatIdent(),
		Scale:    mgl64.Vec3{1, 1, 1},
		Mesh:     None,
		Skin:     None,
		Camera:   None,
		Light:    None,
	}
}

// Transform applies a scale, then a rotation, then a translation.
type Transform struct {
	Translation mgl64.Vec3
	Rotation    mgl64.Quat
	Scale       mgl64.Vec3
}

// Mat4 returns the transform as a matrix.
func (t Transform) Mat4() mgl64.Mat4 {
	matrix := t.Rotation.Mat4()
	for column, scale := range t.Scale {
		for row := range 3 {
			matrix[4*column+row] *= scale
		}
		matrix[12+column] = t.Translation[column]
	}
	return matrix
}

// UnitQuat normalizes a quaternion given as x, y, z, w. It returns the identity if the length is zero or not finite.
func UnitQuat(q [4]float64) mgl64.Quat {
	length := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
	if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return mgl64.QuatIdent()
	}
	return mgl64.Quat{W: q[3] / length, V: mgl64.Vec3{q[0] / length, q[1] / length, q[2] / length}}
}

// Skin binds vertices to joint nodes.
type Skin struct {
	Joints      []int
	InverseBind []mgl64.Mat4 // one matrix per joint
}
