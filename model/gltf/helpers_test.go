package gltf_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/jsonutil"
	"glimpse/model/gltf"
	"glimpse/model/internal/modeltest"
	"glimpse/scene"
)

// skinnedTriangle is the overrides for a triangle with two joints. Its joint indices are in buffer view 1, and its
// weights in buffer view 2.
var skinnedTriangle = modeltest.WithPrimitive(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}`) +
	`,"nodes":[{"mesh":0,"skin":0},{},{}],"skins":[{"joints":[1,2]}]` +
	modeltest.AndAccessors(
		`{"bufferView":1,"componentType":5121,"count":3,"type":"VEC4"}`,
		`{"bufferView":2,"componentType":5126,"count":3,"type":"VEC4"}`,
	)

func loadTriangle(t *testing.T, overrides string, views ...any) *scene.Model {
	t.Helper()
	return modeltest.LoadFile(t, modeltest.BuildTriangle(overrides, views...))
}

func encodeGLB(model *scene.Model) []byte { return modeltest.Must(gltf.Write(model)) }

func newLayout(model *scene.Model, variant, clip int) (*scene.Layout, error) {
	placement := scene.Placement{
		Model:     model,
		Scene:     model.DefaultScene,
		Variant:   variant,
		Clip:      clip,
		Transform: mgl64.Ident4(),
	}
	return scene.NewLayout([]scene.Placement{placement}, modeltest.DefaultLimits)
}

func newRestLayout(model *scene.Model) *scene.Layout {
	return modeltest.Must(newLayout(model, scene.None, scene.None))
}

// checkInvariants checks what scene.Model guarantees, and then queries the model as the renderer does.
func checkInvariants(t *testing.T, model *scene.Model) {
	t.Helper()
	if !isFinite(reflect.ValueOf(model)) {
		t.Fatal("the model contains a NaN or an infinity")
	}
	for _, mesh := range model.Meshes {
		for _, primitive := range mesh.Primitives {
			if !isConsistent(&primitive, len(model.Materials)) {
				t.Fatalf("inconsistent primitive: %+v", primitive)
			}
		}
	}
	for _, material := range model.Materials {
		for _, texture := range material.Textures {
			if texture != nil && len(model.Images[texture.Image].Pix) == 0 {
				t.Fatalf("image %d is used but empty", texture.Image)
			}
		}
	}
	queryModel(model)
}

// queryModel panics if an index in model is out of range.
func queryModel(model *scene.Model) {
	modeltest.Must(jsonutil.Marshal(model.Describe()))
	for clip := scene.None; clip < min(len(model.Clips), 3); clip++ {
		layout, err := newLayout(model, 0, clip)
		if err != nil {
			continue
		}
		pose := layout.Pose(0.4)
		pose.Raycast(pose.Bounds().Center(), mgl64.Vec3{0, 0, 1}, nil)
		_, _, _ = pose.Camera("#0")
	}
}

func isConsistent(primitive *scene.Primitive, materialCount int) bool {
	vertexCount := len(primitive.Positions)
	lengths := []int{len(primitive.Normals), len(primitive.Tangents), len(primitive.Colors)}
	for _, target := range primitive.Targets {
		lengths = append(lengths, len(target.Positions), len(target.Normals), len(target.Tangents))
	}
	isMismatched := func(length int) bool { return length != 0 && length != vertexCount }

	return int(slices.Max(primitive.Indices)) < vertexCount &&
		len(primitive.Indices)%int(primitive.Topology) == 0 &&
		primitive.Material < materialCount &&
		!slices.ContainsFunc(lengths, isMismatched)
}

// isFinite reports whether all floats reachable through the exported fields of value are finite.
func isFinite(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Abs(value.Float()) <= math.MaxFloat64
	case reflect.Pointer:
		return value.IsNil() || isFinite(value.Elem())
	case reflect.Struct:
		for field, fieldValue := range value.Fields() {
			if field.IsExported() && field.Name != "Pix" && !isFinite(fieldValue) {
				return false
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			if !isFinite(value.Index(i)) {
				return false
			}
		}
	}
	return true
}
