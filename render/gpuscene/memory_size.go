package gpuscene

import "glimpse/scene"

// EstimateSceneBytes returns the approximate host and device memory of the result of NewScene, excluding that of its
// models. It allocates far less than that.
func EstimateSceneBytes(layout *scene.Layout, models []*Model) int64 {
	const (
		bytesPerDraw    = 512 // the records of the layout, the scene and the initial pose
		bytesPerCluster = 2*rowBytes + clusterBoundsBytes + 4*4
		bytesPerVertex  = 2*vec3Bytes + vec4Bytes
		// A morph target takes a row of the job table and one of the pose table, each on the host and on the device.
		bytesPerTarget = 4 * rowBytes
	)
	size := len(layout.Draws)*(bytesPerDraw+bytesPerCluster) + int(layout.Triangles())/ClusterSize*bytesPerCluster
	isDeformed := false
	for draw := range listDistinctDeformations(layout.Pose(0)) {
		isDeformed = true
		size += len(draw.Primitive.Positions)*bytesPerVertex + len(draw.Primitive.Targets)*bytesPerTarget
	}

	// The scene copies its models to buffers of its own, unless it can use those of the only model.
	distinctModels := map[*Model]bool{}
	for _, model := range models {
		distinctModels[model] = true
	}
	for model := range distinctModels {
		if isDeformed || len(distinctModels) > 1 {
			size += model.geometry.size
		}
		if len(distinctModels) > 1 {
			size += texelBytes * model.images.texelCount
		}
	}
	return int64(size)
}

// PoseBytes returns the approximate host memory of one result of PoseAt.
func (s *Scene) PoseBytes() int64 {
	const bytesPerObject = 512 // its matrices and bounds
	return int64(len(s.Layout.Objects)*bytesPerObject + 2*rowBytes*s.deformer.poseRowCount)
}

// ModelBytes returns the sum of Model.Bytes over the scene's distinct models.
func (s *Scene) ModelBytes() int64 { return s.modelBytes }
