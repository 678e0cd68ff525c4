package api

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"mime"
	"mime/multipart"
	"path"
	"strings"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service"
)

// multipartBufferSize reduces system calls: multipart.Reader reads only 4 KiB at a time.
const multipartBufferSize = 64 << 10

// openSubmission returns the request's JSON or multipart body. Every type other than multipart is read as JSON,
// because curl -d labels its data as a form by default.
func (s *server) openSubmission(c *gin.Context) (service.Submission, error) {
	body, err := s.openBody(c)
	if err != nil {
		return service.Submission{}, err
	}

	if !isMultipart(c) {
		return newJSONSubmission(body, c.Request.ContentLength), nil
	}
	parts := iterateParts(body, c.GetHeader("Content-Type"))
	return service.Submission{Size: c.Request.ContentLength, Parts: parts}, nil
}

func newJSONSubmission(content io.Reader, size int64) service.Submission {
	iterateOnePart := func(yield func(service.Part, error) bool) {
		yield(service.Part{Field: service.RequestField, Content: content}, nil)
	}
	return service.Submission{Size: size, Parts: iterateOnePart}
}

func isMultipart(c *gin.Context) bool {
	return strings.HasPrefix(strings.ToLower(c.ContentType()), "multipart/")
}

// iterateParts yields the parts of a multipart body. It stops after the first error.
func iterateParts(body io.Reader, contentType string) iter.Seq2[service.Part, error] {
	return func(yield func(service.Part, error) bool) {
		_, parameters, _ := mime.ParseMediaType(contentType) // NextPart reports a missing boundary
		buffered := bufio.NewReaderSize(body, multipartBufferSize)
		reader := multipart.NewReader(buffered, parameters["boundary"])
		for {
			part, err := readNextPart(reader)
			if errors.Is(err, io.EOF) {
				break
			}
			if !yield(part, err) || err != nil {
				return
			}
		}

		// net/http detects a client's disconnect only after the body has been read to its end.
		if _, err := buffered.WriteTo(io.Discard); err != nil {
			yield(service.Part{}, err)
		}
	}
}

// readNextPart returns io.EOF after the last part.
func readNextPart(reader *multipart.Reader) (service.Part, error) {
	part, err := reader.NextPart()
	if err != nil {
		return service.Part{}, translateMultipartError(err)
	}

	// Part.FileName is not used because it drops directories, such as textures/.
	_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	field := disposition["name"]
	fileName := strings.ReplaceAll(disposition["filename"], `\`, "/")
	switch {
	case field == service.RequestField, field == service.SceneField:
		fileName = cmp.Or(fileName, field)
	case fileName == "":
		return service.Part{}, apperr.Invalid(
			`the part %.60q is not a file: parameters go in one part named request, `+
				`as in -F 'request={"output": {"width": 512}}'`, field)
	case path.Base(field) == fileName:
		// curl omits the directory from the file name, so -F textures/a.png=@textures/a.png supplies it.
		fileName = field
	}
	return service.Part{Field: field, FileName: fileName, Content: partReader{part: part}}, nil
}

// partReader reads a part's content and translates its errors.
type partReader struct {
	part *multipart.Part
}

func (r partReader) Read(p []byte) (int, error) {
	n, err := r.part.Read(p)
	return n, translateMultipartError(err)
}

// translateMultipartError converts the errors of package multipart to errors of kind Malformed.
func translateMultipartError(err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // a wrapped EOF means that the body is truncated
		return err
	}
	if appErr, ok := errors.AsType[*apperr.Error](err); ok {
		return appErr
	}
	return apperr.New(apperr.Malformed, "the multipart body is invalid: %.200v", err)
}
