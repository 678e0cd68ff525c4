// Package modeltest provides assertions and small input files for the tests of package model and its importers.
package modeltest

import (
	"reflect"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model"
	"glimpse/model/vfs"
	"glimpse/scene"
)

// DefaultLimits holds the limits of a server without flags.
var DefaultLimits = limits.Default()

// Must returns value, or panics if err is not nil. It is for building test inputs.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// NewBundle returns a bundle of one file.
func NewBundle(data []byte) vfs.Bundle { return vfs.Bundle{{Name: "model.gltf", Data: data}} }

// LoadBundle loads bundle with DefaultLimits, and fails the test on an error.
func LoadBundle(tb testing.TB, bundle vfs.Bundle) *scene.Model {
	tb.Helper()
	loaded, _, err := model.Load(tb.Context(), bundle, model.Options{Limits: DefaultLimits})
	if err != nil {
		tb.Fatal(err)
	}
	return loaded
}

// LoadFile is LoadBundle for one file.
func LoadFile(tb testing.TB, data []byte) *scene.Model {
	tb.Helper()
	return LoadBundle(tb, NewBundle(data))
}

// ExpectLoadError checks that loading data with DefaultLimits fails with the given kind and message fragment.
func ExpectLoadError(t *testing.T, data []byte, kind apperr.Kind, fragment string) {
	t.Helper()
	_, _, err := model.Load(t.Context(), NewBundle(data), model.Options{Limits: DefaultLimits})
	ExpectError(t, err, kind, fragment)
}

// ExpectError checks that err has the given kind and that its message contains fragment.
func ExpectError(t *testing.T, err error, kind apperr.Kind, fragment string) {
	t.Helper()
	if err == nil || apperr.KindOf(err) != kind || !strings.Contains(err.Error(), fragment) {
		t.Errorf("error %v, expected kind %v and %q", err, kind, fragment)
	}
}

// ExpectEqual checks that actual deeply equals expected.
func ExpectEqual[T any](t *testing.T, actual, expected T) {
	t.Helper()
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("\nactual:   %+v\nexpected: %+v", actual, expected)
	}
}
