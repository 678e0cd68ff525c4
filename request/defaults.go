package request

import (
	"encoding/json/v2"
	"fmt"
	"reflect"
	"sync"
)

// MergeDefaults sets each absent field of dst to the corresponding field of defaults. It recurses into nested
// structs, but does not enable an effect that is nil in dst. Afterwards dst shares pointers with defaults, so
// the values that they point to must not be modified.
func MergeDefaults[T any](dst *T, defaults T) {
	mergeValue(reflect.ValueOf(dst).Elem(), reflect.ValueOf(defaults))
}

// WithDefaults returns value with each absent field set from its default tag. Slice elements are not visited.
func WithDefaults[T any](value T) T {
	MergeDefaults(&value, getTagDefaults[T]())
	return value
}

func mergeValue(dst, defaults reflect.Value) {
	switch {
	case dst.Kind() == reflect.Struct:
		for i := range dst.NumField() {
			mergeValue(dst.Field(i), defaults.Field(i))
		}
	case isStructPointer(dst.Type()):
		if dst.IsNil() || defaults.IsNil() {
			return
		}
		// Merge into a copy, because other requests may share the struct.
		merged := reflect.New(dst.Type().Elem())
		merged.Elem().Set(dst.Elem())
		mergeValue(merged.Elem(), defaults.Elem())
		dst.Set(merged)
	case dst.IsZero():
		dst.Set(defaults)
	}
}

// tagDefaultsCache maps a reflect.Type to the value that its default tags describe.
var tagDefaultsCache sync.Map

func getTagDefaults[T any]() T {
	if cached, ok := tagDefaultsCache.Load(reflect.TypeFor[T]()); ok {
		return cached.(T)
	}

	var defaults T
	parseDefaultTags(reflect.ValueOf(&defaults).Elem())
	tagDefaultsCache.Store(reflect.TypeFor[T](), defaults)
	return defaults
}

// parseDefaultTags sets the fields of the struct dst, recursively, from their default tags.
func parseDefaultTags(dst reflect.Value) {
	for field, value := range dst.Fields() {
		tag, hasTag := field.Tag.Lookup("default")
		switch {
		case value.Kind() == reflect.Struct:
			parseDefaultTags(value)
		case isStructPointer(field.Type):
			value.Set(reflect.New(field.Type.Elem()))
			parseDefaultTags(value.Elem())
		case hasTag && value.Kind() == reflect.String:
			value.SetString(tag)
		case hasTag:
			if err := json.Unmarshal([]byte(tag), value.Addr().Interface()); err != nil {
				panic(fmt.Sprintf("invalid default tag on %s.%s: %v", dst.Type(), field.Name, err))
			}
		}
	}
}

func isStructPointer(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}
