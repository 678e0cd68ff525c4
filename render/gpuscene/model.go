// Package gpuscene stores models and posed scenes on the device, in the tables that shaders/scene and
// shaders/material read. records.go declares the table layouts.
//
// Each type is prepared on any goroutine and then uploaded on the GL thread.
package gpuscene

import (
	"unsafe"

	"glimpse/render/gpu"
	"glimpse/scene"
)

// Model is the geometry and images of one file. The two are prepared independently and may be prepared concurrently:
// the geometry by LayOutGeometry, the images by LayOutImages and then AdoptImages.
type Model struct {
	Source *scene.Model

	arena        *gpu.Arena
	stagingArena *gpu.Arena
	geometry     geometry
	images       imageSet
}

// NewModel returns a model whose source need not be decoded yet. It makes no GL call.
func NewModel(context *gpu.Context, source *scene.Model) *Model {
	return &Model{Source: source, arena: context.NewArena(), stagingArena: context.NewArena()}
}

// LayOutGeometry assigns buffer offsets to the meshes of the source, which must be decoded.
func (m *Model) LayOutGeometry() error { return m.geometry.layOut(m.Source) }

// LayOutImages assigns buffer offsets to the images of the source, whose materials and image sizes must be known. It
// reports whether the caller should call Reserve; otherwise the caller must not.
func (m *Model) LayOutImages() (shouldReserve bool) {
	const (
		minMappedTexels = 1 << 18
		// Staging memory is page-locked, so it is not used for very large models.
		maxStagedTexels = 1 << 26
	)

	images := &m.images
	images.layOut(m.Source)
	if images.baseTexelCount < minMappedTexels || images.texelCount > maxTexelCount {
		return false
	}
	return m.arena.Context.Caps.UnifiedMemory || images.baseTexelCount <= maxStagedTexels
}

// MapImageMemory sets the Pix of the source's images to mapped memory. They may be decoded there once a later fence is
// signaled.
func (m *Model) MapImageMemory() { m.images.mapPixels(m.Source, m.arena, m.stagingArena) }

// AdoptImages takes ownership of the pixels of the source's images, which must be decoded, and sets their Pix to nil.
func (m *Model) AdoptImages() { m.images.adoptPixels(m.Source) }

// UploadGeometry copies the geometry to the device unless it is already there.
func (m *Model) UploadGeometry() {
	defer m.arena.Context.Lock(&m.geometry)()
	if m.geometry.buffer == nil {
		m.geometry.upload(m.arena)
	}
}

func (m *Model) upload() {
	m.UploadGeometry()
	defer m.arena.Context.Lock(&m.images)()
	if m.images.buffer == nil {
		m.images.upload(m.arena)
		m.stagingArena.Release()
	}
}

// Bytes returns the host and device memory that the model uses once it is uploaded.
func (m *Model) Bytes() int64 {
	return m.Source.Bytes() + int64(m.geometry.size+texelBytes*m.images.texelCount)
}

// TexelCount returns the number of texels in the model's images, excluding mip levels.
func (m *Model) TexelCount() int64 {
	var count int64
	for _, level := range m.images.baseLevels {
		count += int64(level.texelCount())
	}
	return count
}

// Release frees the device memory of the model.
func (m *Model) Release() {
	m.arena.Release()
	m.stagingArena.Release()
}

// modelRange is the location of a model in the geometry and texel buffers of a scene.
type modelRange struct {
	*Model
	geometryOffset int // in bytes
	firstTexel     int
	mipmapVersion  int // of the mip levels in the scene's own texel buffer, if it has one
}

// getOffset returns the index at which values starts in the view whose element type is T, or invalidOffset if values
// is empty.
func (m *modelRange) getOffset[T any](values []T) int32 {
	if len(values) == 0 {
		return invalidOffset
	}
	byteOffset := m.geometryOffset + m.geometry.offsets[newSliceKey(values)]
	return int32(byteOffset / int(unsafe.Sizeof(values[0])))
}
