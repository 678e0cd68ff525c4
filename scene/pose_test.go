package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestPose_DeepHierarchyWithLight(t *testing.T) {
	model := shape.NewModel()
	model.Meshes = newCubeModel().Meshes
	model.Lights = []scene.Light{{Kind: scene.Spot}}
	leaf := scene.None
	for range 100_000 {
		node := scene.NewNode("")
		node.Translation[0] = 1
		leaf = shape.AddNode(model, leaf, node)
	}
	model.Nodes[leaf].Mesh = 0
	model.Nodes[leaf].Light = 0

	placement := newPlacement(model)
	placement.Transform = mgl64.HomogRotate3DY(math.Pi / 2).Mul4(mgl64.Scale3D(2, 2, 2))
	pose := newLayout(t, placement).Pose(0)

	expectNear(t, "center of the bounds", pose.Bounds().Center(), mgl64.Vec3{0, 0, -200_000})
	expectNear(t, "light position", pose.Lights[0].Position, mgl64.Vec3{0, 0, -200_000})
	expectNear(t, "light direction", pose.Lights[0].Direction, mgl64.Vec3{-1, 0, 0})
}

func TestPose_NodeTransformAppliesOnlyToRigidPrimitives(t *testing.T) {
	skinned := shape.Box(2, 2, 2)
	vertexCount := len(skinned.Positions)
	skinned.Influences = []scene.Influences{{
		Joints:  make([]mgl32.Vec4, vertexCount),
		Weights: slices.Repeat([]mgl32.Vec4{{1}}, vertexCount),
	}}
	joint := scene.NewNode("joint outside the scene")
	joint.Translation = mgl64.Vec3{0, 5, 0}

	model := newCubeModel()
	model.Meshes[0].Primitives = append(model.Meshes[0].Primitives, skinned)
	model.Nodes[0].Skin = 0
	model.Nodes[0].Translation = mgl64.Vec3{9, 0, 0}
	model.Nodes = append(model.Nodes, joint)
	model.Skins = []scene.Skin{{Joints: []int{1}, InverseBind: []mgl64.Mat4{mgl64.Translate3D(0, -1, 0)}}}

	placement := newPlacement(model)
	placement.Transform = mgl64.Translate3D(0, 0, 2)
	pose := newLayout(t, placement).Pose(0)

	expectNear(t, "center of the skinned object", pose.ObjectBounds(0).Center(), mgl64.Vec3{0, 4, 2})
	expectNear(t, "center of the rigid object", pose.ObjectBounds(1).Center(), mgl64.Vec3{9, 0, 2})
}

func TestPose_Camera(t *testing.T) {
	node := scene.NewNode("tripod")
	node.Camera = 1
	node.Translation = mgl64.Vec3{1, 2, 3}
	node.Rotation = mgl64.QuatRotate(1, mgl64.Vec3{0, 1, 0})
	node.Scale = mgl64.Vec3{-2, 3, 4}

	model := newCubeModel()
	model.Cameras = []scene.Camera{{Name: "unused"}, {Name: "main", FOV: 1}}
	shape.AddNode(model, 0, node)
	pose := newRestPose(t, model)

	expected := mgl64.Translate3D(1, 2, 3).Mul4(mgl64.HomogRotate3DY(1))
	for _, name := range []string{"main", "tripod", "#1"} {
		camera, actual, err := pose.Camera(name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if camera.FOV != 1 || !actual.ApproxEqualThreshold(expected, 1e-6) {
			t.Errorf("%s: FOV %g and matrix %v, expected 1 and %v", name, camera.FOV, actual, expected)
		}
	}

	_, _, err := pose.Camera("mian")
	expectError(t, err, apperr.InvalidInput, `"main"`)

	_, _, err = pose.Camera("unused")
	expectError(t, err, apperr.InvalidInput, "not attached to a node")
}
