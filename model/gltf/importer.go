// Package gltf imports glTF 2.0 into a scene.Model, and writes a scene.Model as a GLB. No other package handles the
// glTF schema.
package gltf

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"glimpse/internal/apperr"
	"glimpse/model/format"
	"glimpse/model/gltf/container"
	"glimpse/model/importer"
	"glimpse/pixel"
	"glimpse/scene"
)

// Importer implements model.Importer for .gltf and .glb files.
type Importer struct{}

// Format returns format.GLTF.
func (Importer) Format() *format.Format { return format.GLTF }

// Parse reads the JSON of data and checks its indices and declared counts. It reads no buffer or image.
func (Importer) Parse(ctx context.Context, data []byte, session *importer.Session) (importer.Document, error) {
	r := &reader{session: session, model: &scene.Model{}}
	steps := []func() error{
		func() error { return r.parseJSON(data) },
		r.checkExtensions,
		r.readCameras,
		r.readLights,
		r.readMeshes,
		r.readNodes,
		r.readScenes,
		r.checkDeclaredCounts,
		r.readMaterials,
		r.resolvePointers,
	}
	for _, step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := step(); err != nil {
			return nil, flattenPath(err)
		}
	}
	r.model.Images = make([]pixel.Image, len(r.doc.Images))
	return r, nil
}

// reader converts one glTF file to a model. It implements importer.Document.
type reader struct {
	session     *importer.Session
	doc         document
	binaryChunk []byte // nil unless the file is a GLB that has one
	model       *scene.Model
	// Whether a node refers to each mesh and skin. An error in an unused one is only a warning.
	isMeshUsed, isSkinUsed []bool

	bufferCache    onceMap[jsonInt, []byte]
	viewCache      onceMap[jsonInt, []byte]
	floatCache     onceMap[floatCacheKey, []float32]
	indexCache     onceMap[indexCacheKey, indexList]
	influenceCache onceMap[influenceCacheKey, []scene.Influences]
}

func (r *reader) Model() *scene.Model { return r.model }

func (r *reader) DecodeGeometry(ctx context.Context) error {
	jobs := slices.Concat(r.newPrimitiveJobs(), r.newInstanceJobs(), r.newSkinJobs(), r.newAnimationJobs())
	if err := importer.RunJobs(ctx, jobs); err != nil {
		return flattenPath(err)
	}
	decomposeAnimatedMatrices(r.model)
	r.applyRelativeToCenter()
	return nil
}

func (r *reader) parseJSON(data []byte) error {
	jsonText, binaryChunk, err := container.Decode(data)
	if err != nil {
		return err
	}
	r.binaryChunk = binaryChunk

	if err := checkJSONMemory(jsonText, r.session.Limits); err != nil {
		return err
	}
	if err := r.unmarshalDocument(jsonText); err != nil {
		return cmp.Or(checkDeclaredVersion(jsonText), err)
	}
	if err := checkMajorVersion(r.doc.Asset.Version); err != nil {
		return err
	}
	if version := r.doc.Asset.MinVersion; version != "" && version != "2" && !strings.HasPrefix(version+".", "2.0.") {
		return apperr.Invalid("asset.minVersion is %.20q: Glimpse supports glTF 2.0", version)
	}
	warnOfNullTransforms(jsonText, r.session.Warnings)
	return nil
}

// onceMap computes the value for each key once, however many goroutines request it.
type onceMap[K comparable, V any] struct {
	results sync.Map
}

func (m *onceMap[K, V]) getOrCompute(key K, compute func() (V, error)) (V, error) {
	getResult, _ := m.results.LoadOrStore(key, sync.OnceValues(compute))
	return getResult.(func() (V, error))()
}
