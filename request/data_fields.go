package request

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json/jsontext"
	"io"
)

const jsonWhitespace = " \t\r\n"

// bodyReader feeds a request body to a jsontext.Decoder, except for the content of its "data" strings. Such a
// string can hold hundreds of megabytes of base64, which the decoder would copy and scan byte by byte, and it may
// contain the raw line breaks that base64 tools write, which the decoder would reject.
type bodyReader struct {
	body      []byte
	offset    int // of the next byte to read
	readBytes int // total passed to the decoder

	// skipStart and skipEnd delimit the content of the latest data string.
	skipStart, skipEnd int
	// skippedBytes is the total length of the data strings.
	skippedBytes int
}

// Read stops after the next colon. So when the decoder returns a member's name, it has not buffered the value yet,
// and extractString can still remove it.
func (r *bodyReader) Read(dst []byte) (int, error) {
	if r.offset == r.skipStart {
		r.offset = r.skipEnd
	}
	unread := r.body[r.offset:]
	if r.offset < r.skipStart {
		unread = r.body[r.offset:r.skipStart]
	}
	if len(unread) == 0 {
		return 0, io.EOF
	}

	chunk := unread[:min(len(unread), len(dst))]
	if colon := bytes.IndexByte(chunk, ':'); colon >= 0 {
		chunk = chunk[:colon+1]
	}
	r.offset += len(chunk)
	r.readBytes += len(chunk)
	if r.readBytes > maxJSONBytes {
		return 0, newSizeLimitError()
	}
	return copy(dst, chunk), nil
}

// toBodyOffset converts a decoder's current input offset to an offset in the body.
func (r *bodyReader) toBodyOffset(decoderOffset int64) int {
	return min(int(decoderOffset)+r.skippedBytes, len(r.body))
}

// extractString returns the value of the member whose name the decoder has just read, and replaces it with an
// empty string in the decoder's input. It reports false, and changes nothing, if the value is not a complete string.
func (r *bodyReader) extractString(decoder *jsontext.Decoder) ([]byte, bool) {
	rest := bytes.TrimLeft(r.body[r.toBodyOffset(decoder.InputOffset()):], jsonWhitespace)
	rest, hasColon := bytes.CutPrefix(rest, []byte(":"))
	rest = bytes.TrimLeft(rest, jsonWhitespace)
	if !hasColon || !bytes.HasPrefix(rest, []byte(`"`)) {
		return nil, false
	}
	closingQuote := findClosingQuote(rest)
	if closingQuote < 0 {
		return nil, false
	}

	openingQuote := len(r.body) - len(rest)
	r.skipStart = openingQuote + 1
	r.skipEnd = openingQuote + closingQuote
	r.skippedBytes += r.skipEnd - r.skipStart
	return unquoteData(rest[:closingQuote+1]), true
}

// findClosingQuote returns the index of the quote that ends the string at the start of text, or -1.
func findClosingQuote(text []byte) int {
	for index := 1; ; index++ {
		distance := bytes.IndexByte(text[index:], '"')
		if distance < 0 {
			return -1
		}
		index += distance

		backslashCount := index - len(bytes.TrimRight(text[:index], `\`))
		if backslashCount%2 == 0 {
			return index
		}
	}
}

// unquoteData returns the content of a JSON string, without copying it unless it has escape sequences. A string
// with an invalid escape sequence is returned as written, and later fails to decode as base64.
func unquoteData(quoted []byte) []byte {
	content := quoted[1 : len(quoted)-1]
	if bytes.IndexByte(content, '\\') < 0 {
		return content
	}
	unescaped, err := jsontext.AppendUnquote(nil, quoted)
	if err != nil {
		return content
	}
	return unescaped
}

// encodeDataIndex returns the placeholder that stands for the data string with the given index in Parsed.JSON.
// Stored idempotency fingerprints depend on this encoding.
func encodeDataIndex(index int) string {
	return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint32(nil, uint32(index)))
}

// decodeDataIndex returns the index in a placeholder that has been unmarshaled into Source.Data.
func decodeDataIndex(placeholder []byte) int {
	return int(binary.BigEndian.Uint32(placeholder))
}
