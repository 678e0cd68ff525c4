package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/limits"
)

// Description summarizes a model for a client. Each list of names is in file order, so "#2" denotes its element 2.
type Description struct {
	Scenes       []string            `json:"scenes"`
	DefaultScene int                 `json:"default_scene"`
	Nodes        []string            `json:"nodes"`
	Meshes       []string            `json:"meshes"`
	Materials    []string            `json:"materials"`
	Clips        []ClipDescription   `json:"clips"`
	Cameras      []string            `json:"cameras"`
	Variants     []string            `json:"variants"`
	Bounds       *Box                `json:"bounds,omitempty" doc:"Bounds of the default scene in its rest pose. Absent if the scene draws nothing."`
	Objects      []ObjectDescription `json:"objects,omitempty" doc:"Nodes of the default scene that have a mesh."`
	Counts       Counts              `json:"counts"`
	Warnings     []string            `json:"warnings"`
}

// ClipDescription summarizes one animation.
type ClipDescription struct {
	Name     string  `json:"name"`
	Duration float64 `json:"duration" doc:"Duration in seconds."`
}

// ObjectDescription locates one node that has a mesh.
type ObjectDescription struct {
	Name   string `json:"name" doc:"Name of the node, or else of its mesh."`
	Node   int    `json:"node" doc:"Index of the node."`
	Bounds Box    `json:"bounds" doc:"Bounds of the mesh in the rest pose, instances included."`
}

// Counts measures the size of a model.
type Counts struct {
	Triangles  int64 `json:"triangles" doc:"Number of triangles drawn in the default scene, instances included. A point or a line counts as two."`
	Primitives int   `json:"primitives" doc:"Number of primitives drawn in the default scene, instances included."`
	Images     int   `json:"images" doc:"Number of images that materials use."`
	Texels     int64 `json:"texels"`
	Skins      int   `json:"skins"`
	Lights     int   `json:"lights"`
	Bytes      int64 `json:"bytes" doc:"Memory size in bytes of the decoded model."`
}

// Describe summarizes the model.
func (m *Model) Describe() Description {
	description := Description{
		Scenes:       collectNames(m.Scenes, func(scene *Scene) string { return scene.Name }),
		DefaultScene: m.DefaultScene,
		Nodes:        collectNames(m.Nodes, func(node *Node) string { return node.Name }),
		Meshes:       collectNames(m.Meshes, func(mesh *Mesh) string { return mesh.Name }),
		Materials:    collectNames(m.Materials, func(material *Material) string { return material.Name }),
		Clips:        make([]ClipDescription, len(m.Clips)),
		Cameras:      m.cameraNames(),
		Variants:     append([]string{}, m.Variants...),
		Counts:       Counts{Skins: len(m.Skins), Lights: len(m.Lights), Bytes: m.Bytes()},
		Warnings:     append([]string{}, m.Warnings...),
	}
	for i, clip := range m.Clips {
		description.Clips[i] = ClipDescription{Name: clip.Name, Duration: clip.Duration}
	}
	for _, image := range m.Images {
		if image.Width > 0 {
			description.Counts.Images++
			description.Counts.Texels += int64(image.Width) * int64(image.Height)
		}
	}

	layout, err := m.newDefaultLayout()
	if err != nil {
		description.Warnings = append(description.Warnings, err.Error())
		return description
	}
	description.Counts.Triangles = layout.Triangles()
	description.Counts.Primitives = len(layout.Draws)

	bounds := layout.Pose(0).Bounds()
	if isEncodable(bounds) {
		description.Bounds = &bounds
		description.Objects = layout.describeObjects()
	}
	return description
}

// isEncodable reports whether box is finite, because JSON cannot represent infinity or NaN.
func isEncodable(box Box) bool { return !box.Empty() && box.Diagonal() <= math.MaxFloat64 }

// describeObjects merges the objects of each node, so that the result does not grow with the number of instances.
func (l *Layout) describeObjects() []ObjectDescription {
	var descriptions []ObjectDescription
	for index, object := range l.Objects {
		if index == 0 || object.Node != l.Objects[index-1].Node {
			description := ObjectDescription{Name: object.Name, Node: object.Node, Bounds: EmptyBox()}
			descriptions = append(descriptions, description)
		}
		last := &descriptions[len(descriptions)-1]
		last.Bounds = last.Bounds.Union(l.initialPose.ObjectBounds(index))
	}
	return slices.DeleteFunc(descriptions, func(object ObjectDescription) bool { return !isEncodable(object.Bounds) })
}

// newDefaultLayout returns the layout of the default scene without animation. It applies no limits, because the
// importer has already checked that scene against them.
func (m *Model) newDefaultLayout() (*Layout, error) {
	placement := Placement{Model: m, Scene: m.DefaultScene, Variant: None, Clip: None, Transform: mgl64.Ident4()}
	unlimited := limits.Limits{MaxTriangles: math.MaxInt64, MaxNodes: math.MaxInt64}
	return NewLayout([]Placement{placement}, unlimited)
}
