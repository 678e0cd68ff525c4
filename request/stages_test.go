package request

import (
	"maps"
	"reflect"
	"slices"
	"testing"
)

func TestEffectStages_ListsEveryEffect(t *testing.T) {
	var expected []string
	for _, property := range ListProperties(NewRegistry(), reflect.TypeFor[Effects]()) {
		expected = append(expected, property.Name)
	}
	slices.Sort(expected)

	if actual := slices.Sorted(maps.Keys(EffectStages)); !slices.Equal(actual, expected) {
		t.Errorf("EffectStages has the keys %q; expected %q", actual, expected)
	}
}
