package gpuscene

import "glimpse/render/gpu"

// sceneParameters are the tables that shaders/scene and shaders/material declare.
type sceneParameters struct {
	Clusters     *gpu.Texture
	Draws        *gpu.Texture
	Materials    *gpu.Texture
	Pose         *gpu.Texture
	Texels       *gpu.Texture
	SingleTexels *gpu.Texture
	Indices      *gpu.Texture
	Vec2s        *gpu.Texture
	Vec3s        *gpu.Texture
	Vec4s        *gpu.Texture
}

// Upload copies the scene and its models to the device unless they are already there.
func (s *Scene) Upload(context *gpu.Context) {
	if s.Bindings != nil {
		return
	}
	s.Release() // frees the buffers of an earlier upload that failed
	s.arena = context.NewArena()

	for _, model := range s.models {
		model.upload()
	}
	geometry := s.mergeGeometry()
	s.texelBuffer = s.mergeTexels()
	s.poseBuffer = s.arena.Buffer(len(gpu.Bytes(s.initialPose.rows)))
	s.materialBuffer = s.arena.BufferOf(gpu.Bytes(s.materials))
	s.deformer.upload(s.arena, geometry)
	s.createStandardDrawLists()

	s.Bindings = gpu.Bind(sceneParameters{
		Clusters:     uploadRecords(s.arena, s.clusters),
		Draws:        uploadRecords(s.arena, s.drawRecords),
		Materials:    s.materialBuffer.View(gpu.RGBA32UI),
		Pose:         s.poseBuffer.View(gpu.RGBA32F),
		Texels:       s.texelBuffer.View(gpu.RGBA32UI),
		SingleTexels: s.texelBuffer.View(gpu.RGBA8),
		Indices:      geometry.View(gpu.RGB32UI),
		Vec2s:        geometry.View(gpu.RG32F),
		Vec3s:        geometry.View(gpu.RGB32F),
		Vec4s:        geometry.View(gpu.RGBA32F),
	})
}

// needsOwnGeometry reports whether the scene has deformed vertices or geometry from several models.
func (s *Scene) needsOwnGeometry() bool { return s.geometryBytes > s.models[0].geometry.size }

// needsOwnTexels reports whether a model other than the first has images.
func (s *Scene) needsOwnTexels() bool { return s.texelCount > s.models[0].images.texelCount }

// mergeGeometry returns one buffer with the geometry of all models: if possible that of the first, otherwise a copy.
func (s *Scene) mergeGeometry() *gpu.Buffer {
	if !s.needsOwnGeometry() {
		return s.models[0].geometry.buffer
	}

	merged := s.arena.Buffer(s.geometryBytes)
	for _, model := range s.models {
		merged.CopyFrom(model.geometryOffset, model.geometry.buffer, model.geometry.size)
	}
	return merged
}

// mergeTexels is like mergeGeometry for images. It copies only base levels; copyMipmaps copies the others on demand.
func (s *Scene) mergeTexels() *gpu.Buffer {
	if !s.needsOwnTexels() {
		return s.models[0].images.buffer
	}

	merged := s.arena.Buffer(texelBytes * s.texelCount)
	for _, model := range s.models {
		merged.CopyFrom(texelBytes*model.firstTexel, model.images.buffer, texelBytes*model.images.baseTexelCount)
		model.mipmapVersion = 0
	}
	return merged
}
