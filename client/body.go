package client

import (
	"bytes"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"slices"
)

// File is a file to upload. It is an alias, so any struct with the same fields is assignable to it.
type File = struct {
	Name string
	Data []byte
}

// Body is a request body that can be sent repeatedly. The zero value is an absent body.
type Body struct {
	contentType string
	segments    net.Buffers
	// idempotencyKey is sent as the Idempotency-Key header, unless it is empty.
	idempotencyKey string
}

// JSON returns the body of a request without uploaded files.
func JSON(request []byte) Body {
	return Body{contentType: "application/json", segments: net.Buffers{request}}
}

// Raw returns the body for POST /assets and POST /inspect.
func Raw(data []byte) Body {
	return Body{contentType: "application/octet-stream", segments: net.Buffers{data}}
}

// Multipart returns a body with a request, its scene, and the other files that either refers to. A scene with an empty
// name is omitted. File contents are not copied.
func Multipart(request []byte, scene File, otherFiles ...File) Body {
	// The writer produces only headers and boundaries. Writes to a bytes.Buffer cannot fail.
	var framing bytes.Buffer
	writer := multipart.NewWriter(&framing)
	_ = writer.WriteField("request", string(request))

	body := Body{contentType: writer.FormDataContentType()}
	addFile := func(field string, file File) {
		_, _ = writer.CreateFormFile(field, file.Name)
		body.segments = append(body.segments, bytes.Clone(framing.Bytes()), file.Data)
		framing.Reset()
	}
	if scene.Name != "" {
		addFile("scene", scene)
	}
	for _, file := range otherFiles {
		addFile("file", file)
	}

	_ = writer.Close()
	body.segments = append(body.segments, framing.Bytes())
	return body
}

func (b Body) attachTo(request *http.Request) {
	if b.segments == nil {
		return
	}
	request.Header.Set("Content-Type", b.contentType)
	if b.idempotencyKey != "" {
		request.Header.Set("Idempotency-Key", b.idempotencyKey)
	}
	for _, segment := range b.segments {
		request.ContentLength += int64(len(segment))
	}
	request.Body = b.newReader()
	request.GetBody = func() (io.ReadCloser, error) { return b.newReader(), nil }
}

func (b Body) newReader() io.ReadCloser {
	if len(b.segments) == 1 {
		// net/http recognizes a bytes.Reader and sends it in the same packet as the headers.
		return io.NopCloser(bytes.NewReader(b.segments[0]))
	}
	segments := slices.Clone(b.segments) // Reading consumes the slice.
	return io.NopCloser(&segments)
}
