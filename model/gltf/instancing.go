package gltf

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/scene"
)

// countInstances returns the number of instances that EXT_mesh_gpu_instancing declares for a node, or 0.
func (r *reader) countInstances(def *nodeDef) int {
	count := 0
	for _, accessor := range def.Extensions.Instancing.Attributes {
		count = max(count, r.getElementCount(accessor))
	}
	return count
}

func (r *reader) newInstanceJobs() []importer.Job {
	var jobs []importer.Job
	for i := range r.doc.Nodes {
		def := &r.doc.Nodes[i]
		if def.Mesh == nil || len(def.Extensions.Instancing.Attributes) == 0 {
			continue
		}
		jobs = append(jobs, func() error {
			err := r.decodeInstances(&r.model.Nodes[i], def)
			return withElement("nodes", i, withProperty("extensions.EXT_mesh_gpu_instancing", err))
		})
	}
	return jobs
}

func (r *reader) decodeInstances(node *scene.Node, def *nodeDef) error {
	count := r.countInstances(def)
	accessors := def.Extensions.Instancing.Attributes
	translations, err := r.readInstanceAttribute(accessors, "TRANSLATION", vectorFormat, count)
	if err != nil {
		return err
	}
	rotations, err := r.readInstanceAttribute(accessors, "ROTATION", rotationFormat, count)
	if err != nil {
		return err
	}
	scales, err := r.readInstanceAttribute(accessors, "SCALE", vectorFormat, count)
	if err != nil {
		return err
	}
	if err := r.session.Budget.Reserve(int(unsafe.Sizeof(scene.Transform{})) * count); err != nil {
		return err
	}

	if count == 0 {
		node.Mesh = scene.None
	}
	node.Instances = make([]scene.Transform, count)
	for i := range node.Instances {
		node.Instances[i] = scene.Transform{
			Translation: getVector(translations, i, 3, mgl64.Vec4{}).Vec3(),
			Rotation:    scene.UnitQuat(getVector(rotations, i, 4, mgl64.Vec4{0, 0, 0, 1})),
			Scale:       getVector(scales, i, 3, mgl64.Vec4{1, 1, 1}).Vec3(),
		}
	}
	return nil
}

// readInstanceAttribute returns the named attribute, which must have instanceCount elements, or nil if it is absent.
func (r *reader) readInstanceAttribute(
	accessors attributeMap, name string, format accessorFormat, instanceCount int,
) ([]float32, error) {
	accessor, ok := accessors[name]
	if !ok {
		return nil, nil
	}
	values, err := r.getSharedFloats(accessor, format)
	if err != nil {
		return nil, withProperty("attributes."+name, err)
	}
	if count := r.getElementCount(accessor); count != instanceCount {
		err := apperr.Invalid("it has %d elements, but another attribute has %d", count, instanceCount)
		return nil, withProperty("attributes."+name, err)
	}
	return values, nil
}

// getVector returns the element at index of packed values, or defaultValue if values is nil.
func getVector(values []float32, index, componentCount int, defaultValue mgl64.Vec4) mgl64.Vec4 {
	if values == nil {
		return defaultValue
	}
	var vector mgl64.Vec4
	for i, value := range values[index*componentCount:][:componentCount] {
		vector[i] = float64(value)
	}
	return vector
}
