package upload

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"glimpse/client"
	"glimpse/client/models"
	"glimpse/internal/jsonutil"
	"glimpse/model/vfs"
)

// Shared is the part of an upload that is the same for every model: the request and its "file" sources.
type Shared struct {
	Request Request
	// Sources holds the files of the "file" sources, under their names in the upload.
	Sources vfs.DiskBundle
	// digest covers Request and Sources. It is nil if the request has a source whose content the client cannot hash.
	digest []byte
}

// NewShared reads each "file" source of request from the local disk, and renames it to match the upload. root is as for
// vfs.Gather.
func NewShared(request Request, root string) (*Shared, error) {
	fileSources, hasRemoteSource := findSources(request)
	var sources vfs.DiskBundle
	for i, path := range slices.Sorted(maps.Keys(fileSources)) {
		bundle, err := models.Gather(path, root)
		if err != nil {
			return nil, err
		}
		// Each source gets its own directory, so that textures of different models cannot have the same name.
		for j, file := range bundle.Files {
			bundle.Files[j].Name = fmt.Sprintf("source-%d/%s", i+1, file.Name)
		}
		for _, source := range fileSources[path] {
			source["file"] = bundle.Files[0].Name
		}
		sources.Files = append(sources.Files, bundle.Files...)
		sources.Paths = append(sources.Paths, bundle.Paths...)
		sources.Warnings = append(sources.Warnings, bundle.Warnings...)
	}

	encoded, err := jsonutil.Marshal(request)
	if err != nil {
		return nil, err
	}
	shared := &Shared{Request: request, Sources: sources}
	if !hasRemoteSource {
		shared.digest = hashFiles(encoded, sources.Files)
	}
	return shared, nil
}

// findSources returns the "file" sources of request by local path, and whether it has a "url" or "path" source.
func findSources(request Request) (fileSources map[string][]map[string]any, hasRemoteSource bool) {
	fileSources = map[string][]map[string]any{}
	visitObjects(map[string]any(request), func(object map[string]any) {
		if path, ok := object["file"].(string); ok {
			fileSources[path] = append(fileSources[path], object)
		}
		_, hasURL := object["url"].(string)
		_, hasPath := object["path"].(string) // camera.path is an array, so it does not match.
		hasRemoteSource = hasRemoteSource || hasURL || hasPath
	})
	return fileSources, hasRemoteSource
}

// BuildBody returns the upload of one model, with overrides applied as by Request.With. modelFiles is empty if the
// request specifies its own scene.
func (s *Shared) BuildBody(modelFiles vfs.Bundle, overrides map[string]any) (client.Body, error) {
	request, err := s.Request.With(overrides)
	if err != nil {
		return client.Body{}, err
	}
	encoded, err := jsonutil.Marshal(request)
	if err != nil {
		return client.Body{}, err
	}

	var files []client.File
	for _, file := range slices.Concat(modelFiles, s.Sources.Files) {
		files = append(files, file)
	}
	if len(modelFiles) == 0 {
		return client.Multipart(encoded, client.File{}, files...), nil
	}
	return client.Multipart(encoded, files[0], files[1:]...), nil
}

// ComputeFingerprint returns a hash of everything that determines a model's output, or nil if that is unknown.
func (s *Shared) ComputeFingerprint(modelFiles vfs.Bundle, server client.Readiness) []byte {
	if s.digest == nil {
		return nil
	}
	return hashFiles(fmt.Appendf(nil, "%q %x", server, s.digest), modelFiles)
}

func hashFiles(prefix []byte, files vfs.Bundle) []byte {
	hash := sha256.New()
	hash.Write(prefix)
	for _, file := range files {
		fmt.Fprintf(hash, "\n%q %d\n", file.Name, len(file.Data))
		hash.Write(file.Data)
	}
	return hash.Sum(nil)
}
