// Package jsonutil holds the encoding/json/v2 options that several packages must agree on.
package jsonutil

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Lenient accepts duplicate names and replaces invalid UTF-8 with U+FFFD, as JavaScript's parser does.
// It is for JSON that users write.
var Lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Key order and escaping are part of the storage format: a stored Idempotency-Key fingerprint is a
// hash of these bytes.
var marshalOptions = json.JoinOptions(
	json.Deterministic(true),
	jsontext.EscapeForHTML(true),
	jsontext.EscapeForJS(true),
	jsontext.AllowInvalidUTF8(true),
)

// Marshal encodes value with sorted map keys, so equal values give equal bytes. Invalid UTF-8, which
// file names and the messages that quote them can contain, is replaced with U+FFFD.
func Marshal(value any) ([]byte, error) {
	return json.Marshal(value, marshalOptions)
}

// By default the value of a duplicate name is merged into the earlier value. Clearing the destination
// before the default decoding makes it replace that value.
var untypedOptions = json.JoinOptions(Lenient, json.WithUnmarshalers(
	json.UnmarshalFromFunc(func(_ *jsontext.Decoder, destination *any) error {
		*destination = nil
		return errors.ErrUnsupported
	}),
))

// UnmarshalUntyped decodes text leniently into maps, slices and scalars. Of duplicate names, the last wins.
func UnmarshalUntyped(text []byte) (any, error) {
	var value any
	if err := json.Unmarshal(text, &value, untypedOptions); err != nil {
		return nil, err
	}
	return value, nil
}

// FormatPath converts a pointer such as /meshes/2/name to meshes[2].name, truncated to 200 characters.
func FormatPath(pointer jsontext.Pointer) string {
	var path strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
		} else {
			path.WriteString("." + token)
		}
	}
	return fmt.Sprintf("%.200s", strings.TrimPrefix(path.String(), "."))
}
