package threemf

import (
	"encoding/hex"
	"encoding/xml"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/mesh"
	"glimpse/model/text"
)

// absent is the value of an optional ID or index that an element does not have.
const absent = -1

// attributeReader reads the attributes of one element by their local names, and keeps the first error.
type attributeReader struct {
	attributes []xml.Attr
	err        error
}

func (a *attributeReader) getString(name string) string {
	for i := range a.attributes {
		if a.attributes[i].Name.Local == name {
			return a.attributes[i].Value
		}
	}
	return ""
}

func (a *attributeReader) setInvalid(name, expected string) {
	if a.err == nil {
		a.err = apperr.Invalid("the attribute %s is %.80q, but must be %s", name, a.getString(name), expected)
	}
}

// getIndex returns defaultValue if the attribute is missing.
func (a *attributeReader) getIndex(name string, defaultValue int) int {
	value := a.getString(name)
	if value == "" {
		return defaultValue
	}
	index, err := strconv.ParseUint(strings.TrimSpace(value), 10, 31)
	if err != nil {
		a.setInvalid(name, "a non-negative integer")
	}
	return int(index)
}

func (a *attributeReader) getFloat(name string) float32 {
	scanner := text.Scanner{Data: []byte(a.getString(name))}
	value, err := scanner.ReadFloat()
	if err != nil {
		a.setInvalid(name, "a number")
	}
	return float32(value)
}

// getColor parses #RRGGBB or #RRGGBBAA. An alpha of 0, which some exporters write for opaque colors, counts as 1.
func (a *attributeReader) getColor(name string) mgl32.Vec4 {
	components, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(a.getString(name)), "#"))
	if err != nil || len(components) < 3 {
		a.setInvalid(name, "#RRGGBB or #RRGGBBAA")
		return mesh.NeutralColor
	}
	color := mesh.DecodeSRGB(mgl32.Vec3{float32(components[0]), float32(components[1]), float32(components[2])}, 255)
	if len(components) > 3 && components[3] > 0 {
		color[3] = float32(components[3]) / 255
	}
	return color
}

// getTransform parses the 12 numbers of an affine matrix, column by column.
func (a *attributeReader) getTransform() mgl64.Mat4 {
	matrix := mgl64.Ident4()
	scanner := text.Scanner{Data: []byte(a.getString("transform"))}
	if !scanner.SkipSpace() {
		return matrix
	}
	for i := range 12 {
		value, err := scanner.ReadFloat()
		if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
			a.setInvalid("transform", "12 finite numbers")
			break
		}
		matrix.Set(i%3, i/3, value)
	}
	return matrix
}
