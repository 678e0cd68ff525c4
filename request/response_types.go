package request

import "reflect"

// ResponseTypes holds the types of the JSON documents that the engine writes. The OpenAPI document derives their
// schemas from it, so that package api does not import the engine.
type ResponseTypes struct {
	Report reflect.Type
	// EffectReports holds the type of each built-in effect's member of the report's effects.
	EffectReports map[string]reflect.Type
	// Descriptions holds the type that describes each kind of file.
	Descriptions []reflect.Type
}
