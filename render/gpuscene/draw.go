package gpuscene

import "glimpse/scene"

// Draw is the renderer's state for one of the draws of a layout.
type Draw struct {
	Material *scene.Material
	// AlphaMode is the alpha mode of the material, or Opaque if alpha cannot affect the result.
	AlphaMode scene.AlphaMode

	features     scene.MaterialFeatures
	mipmapped    []mipmappedTexture
	firstCluster int
	clusterCount int
}

// IsAlphaTested reports whether the alphaTestBlended parameter of Scene.NewDrawList applies to the draw.
func (d Draw) IsAlphaTested() bool {
	return d.AlphaMode == scene.Blend && d.Material.Textures[scene.BaseColorMap] != nil
}

func (d Draw) appendClusterIndices(indices []uint32) []uint32 {
	for i := range d.clusterCount {
		indices = append(indices, uint32(d.firstCluster+i))
	}
	return indices
}

// addDraw appends draw, which belongs to model, to s.Draws and to the draw and cluster tables.
func (s *Scene) addDraw(draw scene.Draw, model *modelRange, materials *materialTable, pose *scene.Pose) {
	primitive := model.geometry.getTriangles(draw.Primitive)
	material := materials.getMaterial(s.Layout, draw)
	entry := materials.addMaterial(model, material)

	rest := vertexOffsets{
		positions: model.getOffset(primitive.Positions),
		normals:   model.getOffset(primitive.Normals),
		tangents:  model.getOffset(primitive.Tangents),
	}
	posed := rest
	if isDeformed(pose, draw) {
		posed = s.deformer.addJob(model, pose, draw, rest)
	}

	record := drawRecord{
		normals:       posed.normals,
		tangents:      posed.tangents,
		colors:        model.getOffset(primitive.Colors),
		restPositions: rest.positions,
		uvSets:        [maxUVSets]int32{invalidOffset, invalidOffset, invalidOffset, invalidOffset},
		material:      entry.row,
		object:        int32(draw.Object),
		firstUVSet:    model.getUVOffset(primitive, 0),
	}
	for i, set := range entry.uvSets {
		record.uvSets[i] = model.getUVOffset(primitive, set)
	}
	s.drawRecords = append(s.drawRecords, record)

	flags := getClusterFlags(primitive, material)
	if s.Layout.InvertedShells().Contains(len(s.Draws)) {
		flags |= invertedShellFlag
	}
	firstCluster := len(s.clusters)
	s.addClusters(len(primitive.Indices)/3, clusterRecord{
		draw:          int32(len(s.Draws)),
		firstTriangle: model.getOffset(primitive.Indices) / 3,
		positions:     posed.positions,
		countAndFlags: flags,
	})

	s.Draws = append(s.Draws, Draw{
		Material:     material,
		AlphaMode:    model.getEffectiveAlphaMode(material, primitive),
		features:     entry.features,
		mipmapped:    entry.mipmapped,
		firstCluster: firstCluster,
		clusterCount: len(s.clusters) - firstCluster,
	})
}

// addClusters splits triangleCount triangles into clusters. template is the first cluster without its count.
func (s *Scene) addClusters(triangleCount int, template clusterRecord) {
	for first := 0; first < triangleCount; first += ClusterSize {
		cluster := template
		cluster.firstTriangle += int32(first)
		cluster.countAndFlags |= uint32(min(triangleCount-first, ClusterSize))
		s.clusters = append(s.clusters, cluster)
	}
}

func getClusterFlags(primitive *scene.Primitive, material *scene.Material) uint32 {
	var flags uint32
	if primitive.Topology != scene.Triangles {
		flags |= pointOrLineFlag | doubleSidedFlag
	}
	if material.DoubleSided {
		flags |= doubleSidedFlag
	}
	if primitive.Normals != nil {
		flags |= vertexNormalsFlag
	}
	return flags
}

// getUVOffset returns the view offset of a UV set of primitive, or invalidOffset if it has no such set.
func (m *modelRange) getUVOffset(primitive *scene.Primitive, set int) int32 {
	if set >= len(primitive.UVs) {
		return invalidOffset
	}
	return m.getOffset(primitive.UVs[set])
}

// getEffectiveAlphaMode returns Opaque if no sample of primitive can be transparent, and otherwise the mode of
// material. Exporters often set a mode needlessly, and alpha testing and depth peeling are expensive.
func (m *modelRange) getEffectiveAlphaMode(material *scene.Material, primitive *scene.Primitive) scene.AlphaMode {
	minOpaqueAlpha := float32(1)
	if material.AlphaMode == scene.Mask {
		minOpaqueAlpha = material.AlphaCutoff
	}

	texture := material.Textures[scene.BaseColorMap]
	isTextureOpaque := texture == nil || m.images.isOpaque[texture.Image]
	if material.BaseColor.W() >= minOpaqueAlpha && primitive.Colors == nil && isTextureOpaque && !material.IsAnimated {
		return scene.Opaque
	}
	return material.AlphaMode
}
