package gltf

import (
	"unsafe"

	"glimpse/model/importer"
	"glimpse/scene"
)

// readMeshes reads everything but the content of the primitives, which it only allocates.
func (r *reader) readMeshes() error {
	var err error
	r.model.Meshes, err = convertArray("meshes", r.doc.Meshes, r.readMesh)
	return err
}

func (r *reader) readMesh(def *meshDef) (scene.Mesh, error) {
	targetCount := 0
	for i := range def.Primitives {
		targetCount = max(targetCount, len(def.Primitives[i].Targets))
	}
	weights, err := r.readMorphWeights(def.Weights, targetCount)
	if err != nil {
		return scene.Mesh{}, err
	}

	return scene.Mesh{
		Name:       def.Name,
		Extras:     parseExtras(def.Extras),
		Weights:    weights,
		Primitives: make([]scene.Primitive, len(def.Primitives)),
	}, nil
}

// readMorphWeights truncates stored, or pads it with zeros, to targetCount weights.
func (r *reader) readMorphWeights(stored []float64, targetCount int) ([]float64, error) {
	if targetCount == 0 {
		return nil, nil
	}
	if err := r.session.Budget.Reserve(float64Size * targetCount); err != nil {
		return nil, err
	}
	weights := make([]float64, targetCount)
	for i := range min(targetCount, len(stored)) {
		weights[i] = clampToFloat32(stored[i])
	}
	return weights, nil
}

// countMorphTargets returns the number of morph targets of a mesh, or 0 for scene.None.
func (r *reader) countMorphTargets(mesh int) int {
	if mesh == scene.None {
		return 0
	}
	return len(r.model.Meshes[mesh].Weights)
}

func (r *reader) newPrimitiveJobs() []importer.Job {
	var jobs []importer.Job
	for meshIndex := range r.doc.Meshes {
		defs := r.doc.Meshes[meshIndex].Primitives
		mesh := &r.model.Meshes[meshIndex]
		for i := range defs {
			jobs = append(jobs, func() error {
				err := r.decodePrimitive(&mesh.Primitives[i], &defs[i], len(mesh.Weights))
				err = withElement("meshes", meshIndex, withElement("primitives", i, err))
				if err != nil && !r.isMeshUsed[meshIndex] {
					mesh.Primitives[i] = scene.Primitive{}
					return r.downgradeError(err, "no node uses the mesh")
				}
				return err
			})
		}
	}
	return jobs
}

// padMorphTargets appends targets that displace nothing to a primitive that has some, but fewer than targetCount.
func (r *reader) padMorphTargets(primitive *scene.Primitive, targetCount int) error {
	missingCount := targetCount - len(primitive.Targets)
	if len(primitive.Targets) == 0 || missingCount == 0 {
		return nil
	}
	if err := r.session.Budget.Reserve(missingCount * int(unsafe.Sizeof(scene.Target{}))); err != nil {
		return err
	}
	r.session.Warnings.Addf("a mesh's primitives differ in their number of morph targets: the absent ones are zero")
	primitive.Targets = append(primitive.Targets, make([]scene.Target, missingCount)...)
	return nil
}
