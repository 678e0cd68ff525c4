package samples

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model"
	"glimpse/model/gltf"
	"glimpse/model/vfs"
	"glimpse/request"
	"glimpse/samples/shapes"
	"glimpse/samples/ship"
	"glimpse/samples/valley"
	"glimpse/samples/warehouse"
	"glimpse/scene"
)

func loadModel(t *testing.T, name string) *scene.Model {
	t.Helper()
	model, err := Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// loadLayout returns the layout of the named sample, playing its last clip if it has any.
func loadLayout(t *testing.T, name string) *scene.Layout {
	t.Helper()
	model := loadModel(t, name)
	placement := scene.Placement{
		Model:     model,
		Variant:   scene.None,
		Clip:      len(model.Clips) - 1,
		Transform: mgl64.Ident4(),
	}
	layout, err := scene.NewLayout([]scene.Placement{placement}, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// exportAndImport passes source through a GLB.
func exportAndImport(t *testing.T, source *scene.Model) *scene.Model {
	t.Helper()
	data, err := gltf.Write(source)
	if err != nil {
		t.Fatal(err)
	}
	files := vfs.Bundle{{Name: "sample.glb", Data: data}}
	imported, _, err := model.Load(t.Context(), files, model.Options{Limits: limits.Default()})
	if err != nil {
		t.Fatal(err)
	}
	return imported
}

func TestNames_MatchRequestEnum(t *testing.T) {
	field, _ := reflect.TypeFor[request.Model]().FieldByName("Sample")
	actual := field.Tag.Get("enum")
	expected := strings.Join(Names(), ",")
	if actual != expected {
		t.Errorf("enum of Model.Sample = %q, expected %q", actual, expected)
	}
}

func TestLoad_UnknownNameListsSamples(t *testing.T) {
	_, err := Load("teapot")
	if apperr.KindOf(err) != apperr.InvalidInput || !strings.Contains(err.Error(), "valley") {
		t.Errorf("error = %v, expected invalid input that lists the samples", err)
	}
}

func TestDefaults_UnknownNameIsEmpty(t *testing.T) {
	if actual := Defaults("teapot"); !reflect.DeepEqual(actual, request.Request{}) {
		t.Errorf("defaults = %+v, expected the zero request", actual)
	}
}

// The importer validates and repairs its input, so equality shows that a sample satisfies the invariants of
// scene.Model. It also shows that generation, which is parallel for the valley, is deterministic.
func TestLoad_EqualsImportedExport(t *testing.T) {
	generators := map[string]func() *scene.Model{
		"shapes":    shapes.Build,
		"ship":      ship.Build,
		"valley":    valley.Build,
		"warehouse": warehouse.Build,
	}
	for _, name := range Names() {
		actual := reflect.ValueOf(loadModel(t, name)).Elem()
		expected := reflect.ValueOf(exportAndImport(t, generators[name]())).Elem()
		for field, value := range actual.Fields() {
			expectedValue := expected.FieldByIndex(field.Index)
			bothEmpty := value.Kind() == reflect.Slice && value.Len() == 0 && expectedValue.Len() == 0
			if field.IsExported() && !bothEmpty && !reflect.DeepEqual(value.Interface(), expectedValue.Interface()) {
				t.Errorf("%s: %s differs from that of the imported model", name, field.Name)
			}
		}
	}
}

func TestLoad_ImagesAreIndependent(t *testing.T) {
	loadModel(t, "warehouse").Images[0].Pix = nil
	if loadModel(t, "warehouse").Images[0].Pix == nil {
		t.Error("clearing Pix in one result of Load cleared it in the next")
	}
}

func TestLoad_TriangleCountSuitsSoftwareRendering(t *testing.T) {
	const maxTriangleCount = 255_000
	for _, name := range Names() {
		if actual := loadLayout(t, name).Triangles(); actual > maxTriangleCount {
			t.Errorf("%s has %d triangles, expected at most %d", name, actual, maxTriangleCount)
		}
	}
}

func BenchmarkValley(b *testing.B) {
	for b.Loop() {
		valley.Build()
	}
}
