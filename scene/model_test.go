package scene_test

import (
	"encoding/json/v2"
	"reflect"
	"strings"
	"testing"

	"glimpse/pixel"
	"glimpse/scene"
)

func TestModel_Describe(t *testing.T) {
	model := newCubeModel()
	model.Clips = []scene.Clip{{Name: "Walk", Duration: 2}}
	actual, err := json.Marshal(model.Describe())
	if err != nil {
		t.Fatal(err)
	}

	for _, expected := range []string{
		`"nodes":["cube"]`,
		`"materials":["paint"]`,
		`"clips":[{"name":"Walk","duration":2}]`,
		`"variants":[]`,
		`"bounds":{"min":[-1,-1,-1],"max":[1,1,1]}`,
		`"objects":[{"name":"cube","node":0,"bounds":{"min":[-1,-1,-1],"max":[1,1,1]}}]`,
		`"triangles":12`,
	} {
		if !strings.Contains(string(actual), expected) {
			t.Errorf("description %s does not contain %s", actual, expected)
		}
	}
}

func TestModel_BytesCountsSharedSliceOnce(t *testing.T) {
	const imageSize = 4000
	model := newCubeModel()
	sizeBefore := model.Bytes()

	pixels := make([]byte, imageSize)
	model.Images = []pixel.Image{{Pix: pixels}, {Pix: pixels}}
	if actual := model.Bytes() - sizeBefore; actual != imageSize {
		t.Errorf("size increased by %d, expected %d", actual, imageSize)
	}
}

func TestModel_ShallowCopyCopiesEveryField(t *testing.T) {
	model := &scene.Model{DefaultScene: 1}
	for _, value := range reflect.ValueOf(model).Elem().Fields() {
		if value.Kind() == reflect.Slice {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
	}
	if actual := model.ShallowCopy(); !reflect.DeepEqual(actual, model) {
		t.Errorf("copy = %+v, expected %+v", actual, model)
	}
}
