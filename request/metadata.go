package request

import (
	"encoding/base64"
	"fmt"

	"glimpse/internal/apperr"
)

// MaxMetadataBytes bounds the total length of the names and values in a job's metadata.
const MaxMetadataBytes = 4096

// Metadata holds the caller's own strings, which the server returns with a job and does not interpret.
type Metadata map[string]string

// extractMetadata removes the metadata member from doc and returns it.
func extractMetadata(doc *document) (Metadata, error) {
	object, isObject := doc.root["metadata"].(map[string]any)
	if !isObject && doc.root["metadata"] != nil {
		return nil, apperr.Invalid("metadata: expected an object whose values are strings")
	}
	delete(doc.root, "metadata")
	if len(object) == 0 {
		return nil, nil
	}

	metadata := Metadata{}
	byteCount := 0
	for name, value := range object {
		text, isString := value.(string)
		if !isString {
			return nil, apperr.WithFieldPath(fmt.Sprintf("metadata.%.80s", name), apperr.Invalid("expected string"))
		}
		if name == "data" { // decodeDocument has replaced the value with a placeholder, which is valid base64
			placeholder, _ := base64.StdEncoding.DecodeString(text)
			content := doc.dataStrings[decodeDataIndex(placeholder)]
			text = string(content[:min(len(content), MaxMetadataBytes)])
		}
		metadata[name] = text
		byteCount += len(name) + len(text)
	}
	if byteCount > MaxMetadataBytes {
		return nil, apperr.New(apperr.LimitExceeded, "metadata: its names and values exceed %d bytes", MaxMetadataBytes)
	}
	return metadata, nil
}
