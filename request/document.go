package request

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"

	"glimpse/internal/apperr"
	"glimpse/internal/jsonutil"
)

// Limits on a request's JSON, excluding its data strings. The largest valid request is well within them.
const (
	maxJSONBytes  = 2 << 20
	maxValueCount = 200_000
	maxDepth      = 16
)

// document is the untyped form of a request, on which the schema is validated.
type document struct {
	root map[string]any
	// dataStrings holds the values of the "data" members in order of appearance. In root, each is replaced by the
	// placeholder from encodeDataIndex.
	dataStrings [][]byte
}

// decodeDocument decodes body in one pass that enforces the limits. Of duplicate names, the last wins.
func decodeDocument(body []byte) (*document, error) {
	isGLBOrZip := len(body) > 0 && (body[0] == 'g' || body[0] == 'P')
	if isGLBOrZip {
		return nil, apperr.New(apperr.Malformed,
			"the request is not JSON: send a model as multipart, as in curl -F scene=@model.glb")
	}

	builder := documentBuilder{reader: bodyReader{body: body}}
	if err := json.UnmarshalRead(&builder.reader, &builder, jsonutil.Lenient); err != nil {
		return nil, builder.translateError(err)
	}
	root, isObject := builder.root.(map[string]any)
	if !isObject {
		return nil, apperr.New(apperr.Malformed,
			`the request must be a JSON object, such as {"scene": {"sample": "shapes"}}`)
	}
	return &document{root: root, dataStrings: builder.dataStrings}, nil
}

// documentBuilder builds maps, slices and scalars from a decoder's tokens.
type documentBuilder struct {
	reader      bodyReader
	root        any
	dataStrings [][]byte
	valueCount  int
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (b *documentBuilder) UnmarshalJSONFrom(decoder *jsontext.Decoder) (err error) {
	b.root, err = b.readValue(decoder)
	return err
}

func (b *documentBuilder) readValue(decoder *jsontext.Decoder) (any, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	if decoder.StackDepth() > maxDepth {
		return nil, apperr.New(apperr.Malformed, "the request is nested more than %d levels deep", maxDepth)
	}
	b.valueCount++
	if b.valueCount > maxValueCount {
		return nil, newSizeLimitError()
	}

	switch token.Kind() {
	case jsontext.KindBeginObject:
		return b.readObject(decoder)
	case jsontext.KindBeginArray:
		return b.readArray(decoder)
	case jsontext.KindString:
		return token.String(), nil
	case jsontext.KindTrue, jsontext.KindFalse:
		return token.Bool(), nil
	case jsontext.KindNumber:
		number, err := token.Float()
		if err != nil {
			return nil, newNumberRangeError(token.String(), decoder.StackPointer())
		}
		return number, nil
	default:
		return nil, nil
	}
}

func (b *documentBuilder) readArray(decoder *jsontext.Decoder) ([]any, error) {
	array := []any{}
	for decoder.PeekKind() != jsontext.KindEndArray {
		element, err := b.readValue(decoder)
		if err != nil {
			return nil, err
		}
		array = append(array, element)
	}
	_, err := decoder.ReadToken()
	return array, err
}

func (b *documentBuilder) readObject(decoder *jsontext.Decoder) (map[string]any, error) {
	object := map[string]any{}
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		if token.Kind() == jsontext.KindEndObject {
			return object, nil
		}

		name := token.String()
		object[name], err = b.readMemberValue(decoder, name)
		if err != nil {
			return nil, err
		}
	}
}

func (b *documentBuilder) readMemberValue(decoder *jsontext.Decoder, name string) (any, error) {
	if name != "data" {
		return b.readValue(decoder)
	}
	content, isString := b.reader.extractString(decoder)
	if !isString {
		return b.readValue(decoder)
	}

	placeholder := encodeDataIndex(len(b.dataStrings))
	b.dataStrings = append(b.dataStrings, content)
	_, err := b.readValue(decoder) // The empty string that replaces the content.
	return placeholder, err
}

// translateError converts an error from json.UnmarshalRead to a client error.
func (b *documentBuilder) translateError(err error) error {
	if clientError, ok := errors.AsType[*apperr.Error](err); ok {
		return clientError
	}
	syntaxError, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}

	preceding := b.reader.body[:b.reader.toBodyOffset(syntaxError.ByteOffset)]
	line, column := jsonutil.FindLineAndColumn(preceding)
	return apperr.New(apperr.Malformed, "the request is not JSON: line %d, column %d: %v",
		line, column, syntaxError.Err)
}

func newSizeLimitError() error {
	return apperr.New(apperr.LimitExceeded,
		"the request exceeds %d bytes or %d values, excluding data fields: split it into several requests",
		maxJSONBytes, maxValueCount)
}

func newNumberRangeError(number string, pointer jsontext.Pointer) error {
	err := apperr.Invalid("the number %.40s is too large", number)
	if pointer == "" {
		return err
	}
	return apperr.WithFieldPath(jsonutil.FormatPath(pointer), err)
}
