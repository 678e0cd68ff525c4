package gltf

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"math"
	"slices"
	"strconv"

	"glimpse/model/gltf/container"
	"glimpse/model/importer"
	"glimpse/scene"
)

// jsonInt is an integer from 0 to maxJSONInt in any JSON notation: 1, 1.0 or 1e0. A null reads as 0.
type jsonInt int

// maxJSONInt is small enough that a count times a valid stride cannot overflow.
const maxJSONInt = 1 << 40

var errNotInteger = errors.New("not an integer")

func (n *jsonInt) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	text, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	return n.parse(text)
}

func (n *jsonInt) parse(text jsontext.Value) error {
	if text.Kind() == 'n' {
		*n = 0
		return nil
	}

	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value != math.Trunc(value) || value < 0 || value > maxJSONInt {
		return errNotInteger
	}
	*n = jsonInt(value)
	return nil
}

// writeOnlyFloats is a property that the importer does not need, so any value is accepted and discarded.
type writeOnlyFloats []float64

func (*writeOnlyFloats) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	return decoder.SkipValue()
}

// valueOr returns the value of an optional property, or defaultValue if it is absent.
func valueOr[T any](property *T, defaultValue T) T {
	if property == nil {
		return defaultValue
	}
	return *property
}

// omitDefault is the inverse of valueOr.
func omitDefault[T comparable](value, defaultValue T) *T {
	if value == defaultValue {
		return nil
	}
	return &value
}

// toSceneIndex converts an optional index, which is scene.None if it is absent.
func toSceneIndex(index *jsonInt) int { return int(valueOr(index, scene.None)) }

// toOptionalIndex is the inverse of toSceneIndex.
func toOptionalIndex(index int) *jsonInt { return omitDefault(jsonInt(index), scene.None) }

// parseExtras returns the application data of an object, or nil if that is not a JSON object.
func parseExtras(text jsontext.Value) scene.Extras {
	if text.Kind() != '{' {
		return nil
	}
	var values map[string]any
	if container.Unmarshal(text, &values) != nil {
		return nil
	}
	return values
}

// warnOfNullTransforms adds a warning for each node whose transform contains a null, which is how JavaScript
// serializes NaN. The main parse reads it as 0.
func warnOfNullTransforms(jsonText []byte, warnings *importer.Warnings) {
	if !mayContainNullElement(jsonText) {
		return
	}
	var doc struct {
		Nodes []struct {
			Matrix      []*float64 `json:"matrix"`
			Translation []*float64 `json:"translation"`
			Rotation    []*float64 `json:"rotation"`
			Scale       []*float64 `json:"scale"`
		} `json:"nodes"`
	}
	if container.Unmarshal(jsonText, &doc) != nil {
		return
	}

	for i, node := range doc.Nodes {
		if slices.Contains(slices.Concat(node.Matrix, node.Translation, node.Rotation, node.Scale), nil) {
			warnings.Addf("nodes[%d]: a null in its transform was replaced with 0", i)
		}
	}
}

// mayContainNullElement returns false if no array in jsonText contains a null, which avoids a second parse.
func mayContainNullElement(jsonText []byte) bool {
	for segment := range bytes.SplitSeq(jsonText, []byte("null")) {
		trimmed := bytes.TrimSpace(segment)
		if bytes.HasSuffix(trimmed, []byte("[")) || bytes.HasSuffix(trimmed, []byte(",")) {
			return true
		}
	}
	return false
}
