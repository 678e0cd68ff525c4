package engine

import (
	"reflect"

	"glimpse/engine/effects"
	"glimpse/request"
	"glimpse/scene"
)

// GetResponseTypes returns the types of the report and of the results of Describe.
func GetResponseTypes() request.ResponseTypes {
	return request.ResponseTypes{
		Report:        reflect.TypeFor[Report](),
		EffectReports: effects.GetReportTypes(),
		Descriptions:  []reflect.Type{reflect.TypeFor[scene.Description](), reflect.TypeFor[imageDescription]()},
	}
}
