package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// generateRecords returns GLSL that declares constants, and a struct and a loader for the type of each of records.
func generateRecords(sourcePath string, constants map[string]any, records []any) string {
	w := newWriter(sourcePath)
	w.writeLine("")
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		w.writeConstant(name, constants[name])
	}
	for _, record := range records {
		w.writeRecord(reflect.TypeOf(record))
	}
	return w.text.String()
}

func (w *writer) writeConstant(name string, value any) {
	switch value := value.(type) {
	case int:
		w.writeLine("const int %s = %d;", name, value)
	case uint32:
		w.writeLine("const uint %s = %#xu;", name, value)
	default:
		panic(fmt.Sprintf("constant %s has unsupported type %T", name, value))
	}
}

func (w *writer) writeRecord(record reflect.Type) {
	const (
		componentBytes = 4
		rowBytes       = rowWidth * componentBytes
	)
	name := strings.ToUpper(record.Name()[:1]) + record.Name()[1:]
	fields := slices.DeleteFunc(reflect.VisibleFields(record), func(field reflect.StructField) bool {
		return field.Name == "_"
	})

	w.writeLine("\nconst int %s_ROWS = %d;", toConstantName(name), (record.Size()+rowBytes-1)/rowBytes)

	w.writeLine("\nstruct %s {", name)
	for _, field := range fields {
		w.writeLine("  %v %s;", toGLSLType(field.Type), field.Name)
	}
	w.writeLine("};")

	w.writeLine("\n%[1]s load%[1]s(usamplerBuffer table, int row) {", name)
	w.writeLine("  %s record;", name)
	for _, field := range fields {
		component := int(field.Offset) / componentBytes
		fetch := toGLSLType(field.Type).formatFetch(component/rowWidth, component%rowWidth)
		w.writeLine("  record.%s = %s;", field.Name, fetch)
	}
	w.writeLine("  return record;\n}")
}
