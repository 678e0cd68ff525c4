package model

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/importer"
	"glimpse/scene"
)

// removeNonFiniteElements removes each triangle, line and point that has a NaN or an infinity in a position, and then
// replaces those numbers with zero.
func removeNonFiniteElements(model *scene.Model, session *importer.Session) error {
	type sliceKey struct {
		first  *mgl32.Vec3
		length int
	}
	isInvalid := map[sliceKey]bool{} // primitives share positions
	var invalidPositions [][]float32

	for meshIndex, mesh := range model.Meshes {
		for i := range mesh.Primitives {
			primitive := &mesh.Primitives[i]
			if len(primitive.Indices) == 0 {
				continue
			}
			key := sliceKey{first: &primitive.Positions[0], length: len(primitive.Positions)}
			coordinates := importer.CastSlice[float32](primitive.Positions)
			if _, isChecked := isInvalid[key]; !isChecked {
				isInvalid[key] = importer.ContainsNonFinite(coordinates)
				if isInvalid[key] {
					invalidPositions = append(invalidPositions, coordinates)
				}
			}
			if !isInvalid[key] {
				continue
			}

			if err := session.Budget.Reserve(4 * len(primitive.Indices)); err != nil {
				return err
			}
			primitive.Indices = filterFiniteElements(primitive)
			session.Warnings.Addf("meshes[%d]: skipped the elements whose positions are NaN or infinite", meshIndex)
		}
	}

	for _, coordinates := range invalidPositions {
		importer.ZeroNonFinite(coordinates)
	}
	return nil
}

func filterFiniteElements(primitive *scene.Primitive) []uint32 {
	isNonFinite := func(index uint32) bool { return !importer.IsFinite(primitive.Positions[index]) }
	indices := make([]uint32, 0, len(primitive.Indices))
	for element := range slices.Chunk(primitive.Indices, int(primitive.Topology)) {
		if !slices.ContainsFunc(element, isNonFinite) {
			indices = append(indices, element...)
		}
	}
	return indices
}
