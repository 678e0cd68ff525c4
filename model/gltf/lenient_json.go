package gltf

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"math"

	"glimpse/internal/apperr"
	"glimpse/model/gltf/container"
)

// unmarshalDocument parses jsonText into r.doc. A file that violates the schema is parsed again with the slower
// lenient unmarshalers.
func (r *reader) unmarshalDocument(jsonText []byte) error {
	if !mayContainNullElement(jsonText) && container.Unmarshal(jsonText, &r.doc) == nil {
		return nil
	}
	r.doc = document{}
	return container.Unmarshal(jsonText, &r.doc, r.newLenientOptions())
}

func (r *reader) newLenientOptions() json.Options {
	indexUnmarshalers := json.JoinUnmarshalers(
		json.UnmarshalFromFunc(r.unmarshalOptionalIndex),
		json.UnmarshalFromFunc(unmarshalAttributes),
	)
	indexOptions := json.WithUnmarshalers(indexUnmarshalers)
	materialOptions := json.WithUnmarshalers(json.JoinUnmarshalers(
		indexUnmarshalers,
		json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, dst *[3]float64) error {
			return r.unmarshalFactor(decoder, dst[:])
		}),
		json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, dst *[4]float64) error {
			return r.unmarshalFactor(decoder, dst[:])
		}),
	))

	return json.WithUnmarshalers(json.JoinUnmarshalers(
		indexUnmarshalers,
		newDeferredUnmarshaler(materialOptions, func(def *materialDef, err error) { def.err = err }),
		newDeferredUnmarshaler(indexOptions, func(def *animationDef, err error) { def.err = err }),
		newDeferredUnmarshaler(indexOptions, func(def *imageDef, err error) { def.err = err }),
		// readCamera repairs the projection that a camera with an error lacks.
		newDeferredUnmarshaler(indexOptions, func(*cameraDef, error) {}),
	))
}

// newDeferredUnmarshaler passes the schema error of a Def to storeError, so that it matters only if the Def is used.
func newDeferredUnmarshaler[Def any](options json.Options, storeError func(*Def, error)) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, def *Def) error {
		text, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		storeError(def, container.Unmarshal(text, def, options))
		return nil
	})
}

// unmarshalOptionalIndex reads -1, which UniGLTF and tinygltf write for an absent index, as nil.
func (r *reader) unmarshalOptionalIndex(decoder *jsontext.Decoder, dst **jsonInt) error {
	text, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	*dst = nil
	switch string(text) {
	case "null":
		return nil
	case "-1":
		r.session.Warnings.Addf("treated indices of -1 as absent")
		return nil
	default:
		*dst = new(jsonInt)
		return (*dst).parse(text)
	}
}

// unmarshalAttributes omits each attribute whose accessor index is absent.
func unmarshalAttributes(decoder *jsontext.Decoder, dst *attributeMap) error {
	var accessors map[string]*jsonInt
	if err := json.UnmarshalDecode(decoder, &accessors); err != nil {
		return err
	}
	*dst = attributeMap{}
	for name, accessor := range accessors {
		if accessor != nil {
			(*dst)[name] = *accessor
		}
	}
	return nil
}

// unmarshalFactor reads an array of any length. A component that is missing or null becomes NaN, which materialReader
// replaces with the default.
func (r *reader) unmarshalFactor(decoder *jsontext.Decoder, dst []float64) error {
	var components []*float64
	if err := json.UnmarshalDecode(decoder, &components); err != nil {
		return err
	}
	if len(components) > len(dst) {
		r.session.Warnings.Addf("ignored the extra components of a material's color factor")
	}
	for i := range dst {
		dst[i] = math.NaN()
		if i < len(components) && components[i] != nil {
			dst[i] = *components[i]
		} else {
			r.session.Warnings.Addf("a component of a material's color factor is missing or null: used its default")
		}
	}
	return nil
}

// downgradeError converts an InvalidInput error to a warning that ends with action. It returns any other error.
func (r *reader) downgradeError(err error, action string) error {
	err = flattenPath(err)
	if apperr.KindOf(err) != apperr.InvalidInput {
		return err
	}
	r.session.Warnings.Addf("%.300v: %s", err, action)
	return nil
}

// dropInvalidIndex returns index, or nil with a warning if it is not within the named array.
func (r *reader) dropInvalidIndex(index *jsonInt, array string, length int) *jsonInt {
	if err := checkIndex("", index, array, length); err != nil {
		r.session.Warnings.Addf("%v: ignored the reference to it", err)
		return nil
	}
	return index
}
