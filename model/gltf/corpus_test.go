package gltf_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/testutil/corpus"
	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
	"glimpse/scene"
)

// readCorpusBundle reads a corpus model and the files that it references.
func readCorpusBundle(tb testing.TB, name string) vfs.Bundle {
	tb.Helper()
	root := corpus.Path(tb, "models")
	return modeltest.Must(vfs.Gather(filepath.Join(root, name), root)).Files
}

func loadCorpusModel(t *testing.T, name string) *scene.Model {
	t.Helper()
	return modeltest.LoadBundle(t, readCorpusBundle(t, name))
}

func TestCorpus_LoadsWithoutWarnings(t *testing.T) {
	for _, entry := range corpus.Models(t) {
		t.Run(filepath.Base(entry.Name), func(t *testing.T) {
			model := loadCorpusModel(t, entry.Name)
			modeltest.ExpectEqual(t, model.Warnings, nil)

			triangleCount := 0
			for _, draw := range newRestLayout(model).Draws {
				if draw.Primitive.Topology == scene.Triangles {
					triangleCount += len(draw.Primitive.Indices) / 3
				}
			}
			modeltest.ExpectEqual(t, triangleCount, entry.Triangles)
			checkInvariants(t, model)
		})
	}
}

func TestCorpus_CompressedEqualsUncompressed(t *testing.T) {
	for compressedName, uncompressedName := range corpus.UncompressedModels {
		actual := newRestLayout(loadCorpusModel(t, compressedName))
		expected := newRestLayout(loadCorpusModel(t, uncompressedName))
		if len(actual.Draws) != len(expected.Draws) {
			t.Fatalf("%s: %d draws, expected %d", compressedName, len(actual.Draws), len(expected.Draws))
		}

		actualBounds, expectedBounds := actual.Pose(0).Bounds(), expected.Pose(0).Bounds()
		if actualBounds.Size().Sub(expectedBounds.Size()).Len() > 1e-5 {
			t.Errorf("%s: bounds %v, expected %v", compressedName, actualBounds, expectedBounds)
		}
		for i := range actual.Draws {
			if !hasSameGeometry(actual.Draws[i].Primitive, expected.Draws[i].Primitive) {
				t.Errorf("%s: draw %d differs", compressedName, i)
			}
		}
	}
}

func hasSameGeometry(a, b *scene.Primitive) bool {
	// Decoders of meshopt's octahedral filter may round a normal to adjacent 8-bit values.
	isSameNormal := func(p, q mgl32.Vec3) bool { return p.Sub(q).Len() < 1.01/127 }
	return slices.EqualFunc(a.Normals, b.Normals, isSameNormal) &&
		slices.Equal(a.Indices, b.Indices) &&
		slices.Equal(a.Positions, b.Positions) &&
		slices.Equal(a.Colors, b.Colors) &&
		reflect.DeepEqual(a.UVs, b.UVs) &&
		reflect.DeepEqual(a.Influences, b.Influences)
}

func TestCorpus_DuplicateImageIsDecodedOnce(t *testing.T) {
	model := loadCorpusModel(t, "production/Mixer/Mixer.glb")
	modeltest.ExpectEqual(t, len(model.Images), 4)
	modeltest.ExpectEqual(t, model.Describe().Counts.Images, 3)
}

func TestCorpus_WriteRoundTrip(t *testing.T) {
	for _, name := range []string{
		"production/Fox/Fox.glb",
		"extensions/Variants/18_variants.gltf",
		"core/MeshPrimitiveModes/MeshPrimitiveModes.gltf",
	} {
		original := loadCorpusModel(t, name)
		reloaded := modeltest.LoadFile(t, encodeGLB(original))
		isEqual := reflect.DeepEqual(original.Materials, reloaded.Materials) &&
			reflect.DeepEqual(original.Images, reloaded.Images) &&
			reflect.DeepEqual(original.Clips, reloaded.Clips) &&
			original.Describe().Bounds.Size().Sub(reloaded.Describe().Bounds.Size()).Len() <= 1e-4
		if !isEqual {
			t.Errorf("%s differs after a round trip", name)
		}
	}
}
