package service

import (
	"bytes"
	"io"
	"iter"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/request/preflight"
	"glimpse/service/source"
)

// The values of Part.Field that have a special meaning.
const (
	RequestField = "request" // the request's JSON
	SceneField   = "scene"   // the file to use as the scene
)

// maxHeapJSONBytes is the largest request that is read onto the heap. A larger one is read into a memory file,
// which counts against the budget.
const maxHeapJSONBytes = 32 << 10

// Submission is a render request and its files, not yet read.
type Submission struct {
	// Size is the declared size in bytes, or -1 if it is unknown.
	Size int64
	// Parts is iterated at most once. Each part is read to its end before the next is requested.
	Parts iter.Seq2[Part, error]
	// AcceptsStream lets Render return before the output is complete.
	AcceptsStream bool
}

// Part is the request's JSON or one file.
type Part struct {
	Field    string
	FileName string
	Content  io.Reader
}

// readSubmission reads and validates a request, and adds its files and decoded data sources to upload.
func (s *Service) readSubmission(
	submission Submission, upload *source.Upload, budget *memfile.Budget,
) (*request.Parsed, error) {
	if err := budget.CheckCapacity(submission.Size); err != nil {
		return nil, err
	}

	reader := &submissionReader{upload: upload, jsonBuffer: budget.NewBuffer()}
	defer reader.close()
	for part, err := range submission.Parts {
		if err != nil {
			return nil, err
		}
		if err := reader.readPart(part); err != nil {
			return nil, err
		}
	}

	parsed, err := reader.parseRequest(s.parser)
	if err != nil {
		return nil, err
	}
	return parsed, preflight.Check(parsed.Request, s.limits)
}

// submissionReader accumulates the parts of one submission.
type submissionReader struct {
	upload     *source.Upload
	sceneField string // empty until a scene part is read

	requestJSON []byte          // nil until a request part is read
	jsonBuffer  *memfile.Buffer // holds requestJSON if it exceeds maxHeapJSONBytes
	unmapJSON   func()
}

func (r *submissionReader) readPart(part Part) error {
	switch part.Field {
	case RequestField:
		if r.requestJSON != nil {
			return newDuplicatePartError(part.Field)
		}
		return r.readRequestJSON(part.Content)
	case SceneField:
		if r.sceneField != "" {
			return newDuplicatePartError(part.Field)
		}
		r.sceneField = part.Field
	}
	return r.upload.AddFile(part.Field, part.FileName, part.Content)
}

func newDuplicatePartError(field string) error {
	return apperr.Invalid(
		"two parts are named %s: give additional files another name, as in -F file=@texture.png", field)
}

func (r *submissionReader) readRequestJSON(content io.Reader) error {
	head, err := io.ReadAll(io.LimitReader(content, maxHeapJSONBytes+1))
	if err != nil {
		return err
	}
	if len(head) <= maxHeapJSONBytes {
		r.requestJSON = head
		return nil
	}

	entry, err := r.jsonBuffer.Add("", io.MultiReader(bytes.NewReader(head), content))
	if err != nil {
		return err
	}
	r.requestJSON, r.unmapJSON, err = memfile.Map(r.jsonBuffer.File(), entry)
	return err
}

func (r *submissionReader) parseRequest(parser *request.Parser) (*request.Parsed, error) {
	if r.requestJSON == nil {
		r.requestJSON = []byte("{}")
	}
	parsed, err := parser.Parse(r.requestJSON, r.sceneField)
	if err != nil {
		return nil, err
	}

	for fieldPath, encoded := range parsed.Base64 {
		if err := r.upload.AddData(fieldPath, encoded); err != nil {
			return nil, err
		}
	}
	parsed.Base64 = nil // it aliases requestJSON, which close unmaps
	return parsed, nil
}

func (r *submissionReader) close() {
	if r.unmapJSON != nil {
		r.unmapJSON()
	}
	r.jsonBuffer.Close()
}
