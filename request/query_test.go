package request

import (
	"net/url"
	"strings"
	"testing"
)

func TestConvertQuery_UsesFieldTypes(t *testing.T) {
	for query, expected := range map[string]string{
		"output.width=64&camera.name=12":           `{"camera":{"name":"12"},"output":{"width":64}}`,
		"camera.up=1,2.5,-3&lighting.shadows=true": `{"camera":{"up":[1,2.5,-3]},"lighting":{"shadows":true}}`,
		"effects.xray={}&effects.xray.targets=a,1": `{"effects":{"xray":{"targets":["a","1"]}}}`,
		`views=[{"time":1}]&time=soon`:             `{"time":"soon","views":[{"time":1}]}`,

		"camera.up=0&camera.up=1&camera.up=0": `{"camera":{"up":[0,1,0]}}`,

		"time=1&time=2":                   "time: the field is set more than once",
		`camera={"fov":9}&camera.fov=10`:  "camera.fov: the field is set more than once",
		"camera=1&camera.fov=10":          "camera.fov: another parameter sets camera",
		strings.Repeat("a.", 20) + "a=10": "more than 16 names",
	} {
		values, err := url.ParseQuery(query)
		if err != nil {
			t.Fatal(err)
		}
		actual, err := NewParser().ConvertQuery(values)
		if err != nil {
			actual = []byte(err.Error())
		}
		if !strings.Contains(string(actual), expected) {
			t.Errorf("%s: result = %s, expected %s", query, actual, expected)
		}
	}
}
