package main

import (
	"fmt"
	"reflect"
	"strings"

	"glimpse/render/gpuscene"
	"glimpse/scene"
)

// generateMaterialParameters returns the GLSL for scene.MaterialParameters and scene.TextureSlots.
func generateMaterialParameters() string {
	w := newWriter("scene/material_table.go")
	w.writeLine(`#include "common.glsl"`)
	w.writeParameterStruct()
	w.writeParameterLoader()
	w.writeSampleStruct()
	w.writeSampleStore()
	w.writeSampleMultiplication()
	return w.text.String()
}

// writeGuarded writes a statement for each of items, enclosed in the #ifdef of its feature if it has one. format
// returns the feature and the statement, which is empty to skip the item.
func (w *writer) writeGuarded[T any](items []T, format func(T) (scene.MaterialFeatures, string)) {
	var current scene.MaterialFeatures
	switchFeature := func(next scene.MaterialFeatures) {
		if next == current {
			return
		}
		if current != 0 {
			w.writeLine("#endif")
		}
		if next != 0 {
			w.writeLine("#ifdef %s", next.Macros()[0])
		}
		current = next
	}

	for _, item := range items {
		feature, statement := format(item)
		if statement != "" {
			switchFeature(feature)
			w.writeLine("  %s;", statement)
		}
	}
	switchFeature(0)
}

func getParameterType(parameter scene.MaterialParameter) glslType {
	return toGLSLType(reflect.TypeOf(parameter.Default))
}

func (w *writer) writeParameterStruct() {
	w.writeLine("\nstruct MaterialParameters {")
	for _, parameter := range scene.MaterialParameters {
		w.writeLine("  %v %s;", getParameterType(parameter), toFieldName(parameter.Name))
	}
	w.writeLine("};")

	w.writeLine("\nMaterialParameters getDefaultMaterialParameters() {")
	w.writeLine("  MaterialParameters parameters;")
	for _, parameter := range scene.MaterialParameters {
		var components []string
		for _, component := range gpuscene.ToComponents(parameter.Default) {
			components = append(components, fmt.Sprintf("%.7g", component))
		}
		w.writeLine("  parameters.%s = %v(%s);",
			toFieldName(parameter.Name), getParameterType(parameter), strings.Join(components, ", "))
	}
	w.writeLine("  return parameters;\n}")
}

func (w *writer) writeParameterLoader() {
	w.writeLine("\n// The parameters of features that are not defined keep their defaults, which are constants.")
	w.writeLine("MaterialParameters loadMaterialParameters(usamplerBuffer table, int row) {")
	w.writeLine("  MaterialParameters parameters = getDefaultMaterialParameters();")
	w.writeGuarded(gpuscene.MaterialLayout, func(location gpuscene.ParameterLocation) (scene.MaterialFeatures, string) {
		parameter := location.Parameter
		fetch := getParameterType(parameter).formatFetch(location.Row, location.Column)
		return parameter.Feature, fmt.Sprintf("parameters.%s = %s", toFieldName(parameter.Name), fetch)
	})
	w.writeLine("  return parameters;\n}")
}

func (w *writer) writeSampleStruct() {
	w.writeLine("\n// The bit of each texture slot.")
	for slot, description := range scene.TextureSlots {
		w.writeConstant(toConstantName(description.Name), uint32(gpuscene.NewSlotMask(scene.Slot(slot))))
	}

	w.writeLine("\n// The filtered value of each slot. Colors of sRGB slots are still encoded.")
	w.writeLine("struct TextureSamples {")
	for _, slot := range scene.TextureSlots {
		w.writeLine("  vec4 %s;", toFieldName(slot.Name))
	}
	w.writeLine("};")

	w.writeLine("\nTextureSamples getDefaultTextureSamples() {")
	w.writeLine("  TextureSamples samples;")
	for _, slot := range scene.TextureSlots {
		w.writeLine("  samples.%s = vec4(1.0);", toFieldName(slot.Name))
	}
	w.writeLine("  return samples;\n}")
}

func (w *writer) writeSampleStore() {
	w.writeLine("\nvoid storeTextureSample(inout TextureSamples samples, uint slots, vec4 value) {")
	w.writeGuarded(scene.TextureSlots[:], func(slot scene.TextureSlot) (scene.MaterialFeatures, string) {
		return slot.Feature, fmt.Sprintf("if ((slots & %s) != 0u) samples.%s = value",
			toConstantName(slot.Name), toFieldName(slot.Name))
	})
	w.writeLine("}")
}

func (w *writer) writeSampleMultiplication() {
	w.writeLine("\n// Multiplies each parameter by the linear value of its texture.")
	w.writeLine("void applyTextureSamples(inout MaterialParameters parameters, TextureSamples samples) {")
	w.writeGuarded(scene.TextureSlots[:], func(slot scene.TextureSlot) (scene.MaterialFeatures, string) {
		if !slot.IsSRGB {
			return 0, ""
		}
		return slot.Feature, fmt.Sprintf("samples.%[1]s.rgb = fromSRGB(samples.%[1]s.rgb)", toFieldName(slot.Name))
	})
	w.writeGuarded(scene.MaterialParameters, func(parameter scene.MaterialParameter) (scene.MaterialFeatures, string) {
		if parameter.Channels == "" {
			return 0, ""
		}
		return parameter.Feature, fmt.Sprintf("parameters.%s *= samples.%s.%s",
			toFieldName(parameter.Name), toFieldName(scene.TextureSlots[parameter.Texture].Name), parameter.Channels)
	})
	w.writeLine("}")
}
