package gltf

import (
	"reflect"
	"strings"

	"glimpse/scene"
)

// resolveMaterialPointer returns the target of a pointer within def, or a zero value. It marks material as animated.
func resolveMaterialPointer(def *materialDef, material *scene.Material, pointer string) pointerTarget {
	texturePointer, operand, isTransform := strings.Cut(pointer, "/extensions/KHR_texture_transform/")
	locator := &propertyLocator{property: findProperty(def, texturePointer), material: material, operand: operand}
	switch {
	case pointer == "emissiveFactor":
		locator.target = newEmissiveTarget(def, 0, 3)
	case pointer == "extensions/KHR_materials_emissive_strength/emissiveStrength":
		locator.target = newEmissiveTarget(def, 3, 1)
	case locator.property != nil:
		def.bind(locator, material)
	}

	if locator.target.componentCount > 0 {
		material.IsAnimated = true
		if isTransform {
			material.AnimatedFeatures |= scene.HasPerTextureUV
		}
	}
	return locator.target
}

func newEmissiveTarget(def *materialDef, firstOperand, componentCount int) pointerTarget {
	target := newFieldTarget(scene.MaterialEmissive, "", componentCount, nonNegativeRange)
	target.channel.FirstOperand = firstOperand
	for i, value := range valueOr(def.EmissiveFactor, [3]float64{}) {
		target.channel.Operands[i] = float64(nonNegativeRange.clamp(replaceNaN(value, 0)))
	}
	target.channel.Operands[3] = float64(nonNegativeRange.clamp(valueOr(def.Extensions.EmissiveStrength.Strength, 1)))
	return target
}

// findProperty returns the address of the field of def that a JSON pointer names, or nil.
func findProperty(def *materialDef, pointer string) any {
	current := reflect.ValueOf(def)
	for token := range strings.SplitSeq(pointer, "/") {
		parent := reflect.Indirect(current)
		if parent.Kind() != reflect.Struct {
			return nil
		}
		current = reflect.Value{}
		for field, value := range parent.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == token && field.IsExported() {
				current = value
			}
		}
	}
	if !current.IsValid() {
		return nil
	}
	return current.Addr().Interface()
}

// propertyLocator is the materialBinder that finds the target of one JSON property, so every bound property can be
// animated.
type propertyLocator struct {
	property any    // its address
	operand  string // the animated property of its texture transform, if it is a texture
	material *scene.Material
	target   pointerTarget
}

func (l *propertyLocator) bindScalar(property **float64, field *float32, _ float64, bounds valueRange) {
	l.matchParameter(property, field, 1, bounds)
}

func (l *propertyLocator) bindRGB(property **[3]float64, field []float32, _ float64, bounds valueRange) {
	l.matchParameter(property, &field[0], 3, bounds)
}

func (l *propertyLocator) bindRGBA(property **[4]float64, field []float32) {
	l.matchParameter(property, &field[0], 4, unitRange)
}

func (l *propertyLocator) matchParameter(property any, field *float32, componentCount int, bounds valueRange) {
	if property != l.property {
		return
	}
	for _, parameter := range scene.MaterialParameters {
		address := reflect.ValueOf(l.material).Elem().FieldByName(parameter.Name).Addr()
		if address.Pointer() == reflect.ValueOf(field).Pointer() {
			l.target = newFieldTarget(scene.MaterialField, parameter.Name, componentCount, bounds)
			l.material.AnimatedFeatures |= parameter.Feature
		}
	}
}

// transformOperands holds the first index and the count of each texture transform property in scene.Operands.
var transformOperands = map[string][2]int{"offset": {0, 2}, "rotation": {2, 1}, "scale": {3, 2}}

func (l *propertyLocator) bindTexture(_ string, property **textureInfoDef, slot scene.Slot) {
	if property != l.property || *property == nil {
		return
	}
	operands := transformOperands[l.operand]
	l.target = newFieldTarget(scene.MaterialTextureTransform, "", operands[1], signedRange)
	l.target.channel.Slot = slot
	l.target.channel.FirstOperand = operands[0]
	l.target.channel.Operands = (*property).Extensions.Transform.getOperands()
}
