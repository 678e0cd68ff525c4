package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
)

// Camera is a camera defined in a model. It looks along the -Z axis of its node.
type Camera struct {
	Name         string
	Orthographic bool
	FOV          float64 // vertical field of view of a perspective camera, in radians
	Height       float64 // height of the view volume of an orthographic camera
	Near, Far    float64 // a Far of 0 means no far plane
}

// Camera finds a camera of the main model by its name, its node's name or its index ("#2"). It also returns the
// camera-to-world matrix, with scale removed. The camera's lengths include the scale of the placement.
func (p *Pose) Camera(name string) (Camera, mgl64.Mat4, error) {
	node, err := p.Layout.findCameraNode(name)
	if err != nil {
		return Camera{}, mgl64.Mat4{}, err
	}

	world := p.nodeMatrices[mainPlacement][node]
	back := world.Col(2).Vec3().Normalize()
	right := world.Col(1).Vec3().Cross(back).Normalize()
	if math.IsNaN(right.Len()) {
		err := apperr.Invalid("camera %.80q has a scale of zero, so its direction is undefined", name)
		return Camera{}, mgl64.Mat4{}, err
	}
	up := back.Cross(right)
	cameraToWorld := mgl64.Mat4FromCols(right.Vec4(0), up.Vec4(0), back.Vec4(0), world.Col(3))

	placement := &p.Layout.Placements[mainPlacement]
	index := placement.Model.Nodes[node].Camera
	camera := *cmp.Or(p.properties[mainPlacement].cameras[index], &placement.Model.Cameras[index])
	scale := placement.Transform.Col(0).Len()
	camera.Height *= scale
	camera.Near *= scale
	camera.Far *= scale
	return camera, cameraToWorld, nil
}

// findCameraNode returns the first node of the main model that has the named camera. If no camera has that name, it
// returns the first camera node that does.
func (l *Layout) findCameraNode(name string) (int, error) {
	model := l.Placements[mainPlacement].Model

	// The nodes of the selected scene come first, because other scenes may use the same camera.
	nodes := slices.Concat(l.sceneNodes[mainPlacement], model.WalkNodes(model.Roots()))
	nodes = slices.DeleteFunc(nodes, func(node int) bool { return model.Nodes[node].Camera == None })

	camera, err := FindIndex("camera", name, model.cameraNames())
	if err != nil {
		for _, node := range nodes {
			if normalizeName(model.Nodes[node].Name) == normalizeName(name) {
				return node, nil
			}
		}
		return None, err
	}

	for _, node := range nodes {
		if model.Nodes[node].Camera == camera {
			return node, nil
		}
	}
	return None, apperr.Invalid("camera %.80q is not attached to a node, so it has no position", name)
}

// cameraNames returns the name of each camera. An unnamed camera takes the name of its first named node.
func (m *Model) cameraNames() []string {
	names := collectNames(m.Cameras, func(camera *Camera) string { return camera.Name })
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if node.Camera != None && names[node.Camera] == "" {
			names[node.Camera] = node.Name
		}
	}
	return names
}
