package effects

import (
	"reflect"

	"glimpse/request"
)

type obraDinnReport struct {
	Parameters request.ObraDinn `json:"parameters"`
}

// GetReportTypes returns the type of each built-in effect's report, by the effect's name.
func GetReportTypes() map[string]reflect.Type {
	return map[string]reflect.Type{
		scannerDescriptor.Name:  reflect.TypeFor[scannerReport](),
		xrayDescriptor.Name:     reflect.TypeFor[xrayReport](),
		obraDinnDescriptor.Name: reflect.TypeFor[obraDinnReport](),
	}
}
