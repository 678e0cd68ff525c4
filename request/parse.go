package request

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"runtime"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"glimpse/internal/apperr"
	"glimpse/internal/jsonutil"
)

// Parsed is a valid request to which no defaults have been applied.
type Parsed struct {
	Request
	Delivery
	Metadata Metadata
	// JSON is the canonical encoding of Request, which json.Unmarshal decodes to an equal value.
	JSON []byte
	// Base64 holds the still encoded content of each data source, by field path. It may alias the request body.
	// The source's Data field holds only a placeholder.
	Base64 map[string][]byte
}

// Delivery holds the destinations of a job's result and of its completion event.
type Delivery struct {
	Webhook   string `json:"webhook,omitempty" doc:"HTTP or HTTPS URL that receives a signed POST request when the job ends."`
	UploadURL string `json:"upload_url,omitempty" doc:"Presigned URL that receives the result in a PUT request, instead of the server's storage."`
}

// largeBodyBytes is the body size above which Parse takes a slot of largeBodySemaphore.
const largeBodyBytes = 64 << 10

// largeBodySemaphore bounds memory use: a decoded document is many times the size of its text.
var largeBodySemaphore = make(chan struct{}, runtime.GOMAXPROCS(0))

// Parse is Parser.Parse without custom effects.
func Parse(body []byte, sceneFile string) (*Parsed, error) {
	return builtInParser.Parse(body, sceneFile)
}

// Parse decodes and validates a request. If sceneFile is not empty, it names the uploaded file to use as the scene.
func (p *Parser) Parse(body []byte, sceneFile string) (*Parsed, error) {
	if len(body) > largeBodyBytes {
		largeBodySemaphore <- struct{}{}
		defer func() { <-largeBodySemaphore }()
	}

	doc, err := decodeDocument(stripBOM(body))
	if err != nil {
		return nil, err
	}
	delivery, err := extractDelivery(doc.root)
	if err != nil {
		return nil, err
	}
	metadata, err := extractMetadata(doc)
	if err != nil {
		return nil, err
	}
	if err := p.validateSchema(doc.root); err != nil {
		return nil, err
	}
	if sceneFile != "" {
		if err := setSceneFile(doc.root, sceneFile); err != nil {
			return nil, err
		}
	}

	parsed := &Parsed{Delivery: delivery, Metadata: metadata}
	if err := parsed.setRequest(doc); err != nil {
		return nil, err
	}
	if err := p.validateCustomStage(&parsed.Request); err != nil {
		return nil, err
	}
	return parsed, parsed.validateCrossField()
}

// stripBOM removes a byte order mark, and converts the body to UTF-8 if the mark is that of UTF-16.
func stripBOM(body []byte) []byte {
	mayBeUTF16 := len(body) > 0 && body[0] >= 0xFE
	if !mayBeUTF16 || len(body) > 2*maxJSONBytes {
		return bytes.TrimPrefix(body, []byte("\ufeff"))
	}
	// Invalid UTF-16 is reported later, as invalid JSON.
	converted, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	return converted
}

// setRequest sets JSON, Request and Base64 from a validated document. Request is decoded from the canonical JSON
// rather than from the body, so it equals what a worker decodes, a duplicate name cannot bypass validation, and
// 1024.0 is accepted as an integer.
func (p *Parsed) setRequest(doc *document) error {
	canonical, err := jsonutil.Marshal(doc.root)
	if err != nil {
		return err
	}
	p.JSON = canonical

	if err := json.Unmarshal(canonical, &p.Request); err != nil {
		// After validation, the only possible mismatch is a number that overflows an int.
		if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
			return newNumberRangeError(string(mismatch.JSONValue), mismatch.JSONPointer)
		}
		return err
	}

	if len(doc.dataStrings) == 0 {
		return nil
	}
	p.Base64 = map[string][]byte{}
	for _, source := range p.Sources() {
		if source.Data != nil {
			p.Base64[source.FieldPath] = doc.dataStrings[decodeDataIndex(source.Data)]
		}
	}
	return nil
}

// extractDelivery removes the fields of Delivery from root and returns them.
func extractDelivery(root map[string]any) (Delivery, error) {
	output, _ := root["output"].(map[string]any)
	uploadURL, err := removeStringMember(output, "upload_url")
	if err != nil {
		return Delivery{}, apperr.WithFieldPath("output.upload_url", err)
	}
	webhook, err := removeStringMember(root, "webhook")
	if err != nil {
		return Delivery{}, apperr.WithFieldPath("webhook", err)
	}
	return Delivery{Webhook: webhook, UploadURL: uploadURL}, nil
}

// removeStringMember deletes an optional string member from object and returns its value.
func removeStringMember(object map[string]any, name string) (string, error) {
	value, isString := object[name].(string)
	if !isString && object[name] != nil {
		return "", apperr.Invalid("expected string")
	}
	delete(object, name)
	return value, nil
}

func setSceneFile(root map[string]any, fileName string) error {
	scene, ok := root["scene"].(map[string]any)
	if !ok {
		scene = map[string]any{}
		root["scene"] = scene
	}
	if existing, ok := scene["file"]; ok && existing != fileName && existing != "scene" {
		return apperr.Invalid("scene.file: the upload already has a part named scene: specify only one of them")
	}
	scene["file"] = fileName
	return nil
}
