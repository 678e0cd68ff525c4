package gpuscene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/scene"
)

// ParameterLocation is the position of a material parameter in the rows that follow a material's header.
type ParameterLocation struct {
	Parameter scene.MaterialParameter
	Row       int
	Column    int
}

// MaterialLayout holds the location of each of scene.MaterialParameters.
var MaterialLayout = layOutParameters(scene.MaterialParameters)

// layOutParameters packs parameters in order. A parameter never spans two rows, and a row never mixes features, so a
// shader variant fetches only the rows of its own features.
func layOutParameters(parameters []scene.MaterialParameter) []ParameterLocation {
	locations := make([]ParameterLocation, len(parameters))
	rowIndex, column := 0, 0
	for i, parameter := range parameters {
		componentCount := len(ToComponents(parameter.Default))
		startsFeature := i > 0 && parameter.Feature != parameters[i-1].Feature
		if startsFeature || column+componentCount > len(row{}) {
			rowIndex++
			column = 0
		}
		locations[i] = ParameterLocation{Parameter: parameter, Row: rowIndex, Column: column}
		column += componentCount
	}
	return locations
}

// ToComponents returns the components of the value of a material parameter.
func ToComponents(value any) []float32 {
	switch value := value.(type) {
	case float32:
		return []float32{value}
	case mgl32.Vec3:
		return value[:]
	case mgl32.Vec4:
		return value[:]
	default:
		panic(fmt.Sprintf("unsupported material parameter type %T", value))
	}
}

// packParameters returns the parameter rows of material. worldToScene is the scale of scene space.
func packParameters(material *scene.Material, worldToScene float64) []mgl32.Vec4 {
	// Shaders divide by lengths, so a length and its reciprocal must both be normal float32 values.
	const minLength, maxLength = 1e-9, 1e30

	rows := make([]mgl32.Vec4, MaterialLayout[len(MaterialLayout)-1].Row+1)
	for _, location := range MaterialLayout {
		components := ToComponents(location.Parameter.GetValue(material))
		if location.Parameter.IsWorldLength {
			components[0] = float32(min(max(float64(components[0])*worldToScene, minLength), maxLength))
		}
		copy(rows[location.Row][location.Column:], components)
	}
	return rows
}
