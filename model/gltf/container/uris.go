package container

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"slices"
	"strings"
)

// FindURIs returns the distinct URIs, as written, of the external buffers and images of a .gltf or .glb file.
func FindURIs(data []byte) ([]string, error) {
	jsonText, _, err := Decode(data)
	if err != nil {
		return nil, err
	}

	uris := uriSet{}
	document := struct {
		Buffers *uriSet `json:"buffers"`
		Images  *uriSet `json:"images"`
	}{Buffers: &uris, Images: &uris}
	if err := Unmarshal(jsonText, &document); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(uris)), nil
}

// uriSet collects the "uri" properties of an array of objects. It decodes one element at a time, because no limit
// has been applied to the array's length.
type uriSet map[string]bool

func (s *uriSet) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return decoder.SkipValue() // the importer reports the type error
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}

	for decoder.PeekKind() != ']' {
		var element struct {
			URI optionalString `json:"uri"`
		}
		if err := json.UnmarshalDecode(decoder, &element); err != nil {
			return err
		}
		if uri := string(element.URI); uri != "" && !IsDataURI(uri) {
			(*s)[uri] = true
		}
	}
	_, err := decoder.ReadToken()
	return err
}

// optionalString is empty if the JSON value is not a string.
type optionalString string

func (s *optionalString) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '"' {
		return decoder.SkipValue()
	}
	return json.UnmarshalDecode(decoder, (*string)(s))
}

// IsDataURI reports whether uri has the "data" scheme.
func IsDataURI(uri string) bool {
	const scheme = "data:"
	return len(uri) >= len(scheme) && strings.EqualFold(uri[:len(scheme)], scheme)
}
