package gpuscene

import (
	"glimpse/internal/apperr"
	"glimpse/render/gpu"
	"glimpse/scene"
)

// Scene is the device copy of a layout. Requests share it.
type Scene struct {
	Layout *scene.Layout
	Space  Space
	Draws  []Draw // parallel to Layout.Draws

	// Bindings binds the scene tables to a shader. Upload sets it.
	Bindings gpu.Bindings
	// The draw lists that every frame may use. Upload sets them.
	Opaque, Blended, AllDraws, ShadowCasters *DrawList
	// Visible is AllDraws without the blended draws whose alpha is 0.
	Visible *DrawList
	// Transparent has the transmissive and the blended draws. These lists are nil unless AllDraws.HasTransmission.
	Transmissive, Transparent, NonTransparent *DrawList
	// SolidSurfaces is Opaque with the blended draws that cast a shadow. It is Opaque itself if there are none.
	SolidSurfaces *DrawList

	models        []*modelRange
	modelBytes    int64
	geometryBytes int
	texelCount    int
	clusters      []clusterRecord
	drawRecords   []drawRecord
	materials     table
	materialTable *materialTable
	deformer      *deformer

	initialPose     *Pose
	getAnimatedPose func(time float64) *Pose
	appliedPose     *Pose

	arena          *gpu.Arena
	texelBuffer    *gpu.Buffer
	poseBuffer     *gpu.Buffer
	materialBuffer *gpu.Buffer
	clusterBounds  *gpu.Buffer
}

// NewScene builds the tables of layout. models holds the model of each of its placements. It makes no GL call.
func NewScene(layout *scene.Layout, models []*Model) (*Scene, error) {
	pose := layout.Pose(0)
	deformedBytes, err := computeDeformedBytes(pose, models)
	if err != nil {
		return nil, err
	}

	drawCount := len(layout.Draws)
	s := &Scene{
		Layout:        layout,
		Space:         newSpace(pose),
		Draws:         make([]Draw, 0, drawCount),
		geometryBytes: deformedBytes,
		clusters:      make([]clusterRecord, 0, int(layout.Triangles())/ClusterSize+drawCount),
		drawRecords:   make([]drawRecord, 0, drawCount),
		deformer:      newDeformer(drawCount),
	}
	ranges, err := s.allocateModels(models)
	if err != nil {
		return nil, err
	}

	materials := newMaterialTable(s.Space)
	for _, draw := range layout.Draws {
		model := models[layout.Objects[draw.Object].Placement]
		s.addDraw(draw, ranges[model], materials, pose)
	}
	s.materials = materials.rows
	s.materialTable = materials

	s.initialPose = s.newPose(pose)
	s.getAnimatedPose = MemoizeLastPose(func(time float64) *Pose { return s.newPose(layout.Pose(time)) })
	return s, nil
}

// allocateModels assigns each distinct model a range in the scene's geometry and texel buffers.
func (s *Scene) allocateModels(models []*Model) (map[*Model]*modelRange, error) {
	ranges := map[*Model]*modelRange{}
	for _, model := range models {
		if ranges[model] != nil {
			continue
		}
		if err := model.geometry.checkAddressable(s.geometryBytes); err != nil {
			return nil, err
		}

		ranges[model] = &modelRange{Model: model, geometryOffset: s.geometryBytes, firstTexel: s.texelCount}
		s.models = append(s.models, ranges[model])
		s.modelBytes += model.Bytes()
		s.geometryBytes += model.geometry.size
		s.texelCount += model.images.texelCount
	}

	if s.texelCount > maxTexelCount {
		return nil, apperr.New(apperr.LimitExceeded,
			"the models have %d texels in total, which exceeds the device limit of %d: use smaller textures",
			s.texelCount, maxTexelCount)
	}
	return ranges, nil
}

// FitsSingleTexelView reports whether an RGBA8 view covers all texels of the scene, so that a shader may define
// SINGLE_TEXEL_VIEW (see shaders/material/texels.glsl).
func (s *Scene) FitsSingleTexelView() bool { return s.texelCount <= gpu.MaxViewTexels }

// DeviceBytes estimates the device memory of the uploaded scene, excluding that of its models.
func (s *Scene) DeviceBytes() int64 {
	const drawListBytesPerCluster = 4 * 4 // an index in each standard draw list

	size := len(gpu.Bytes(s.clusters)) +
		len(gpu.Bytes(s.drawRecords)) +
		len(gpu.Bytes(s.materials)) +
		len(gpu.Bytes(s.deformer.jobs)) +
		len(gpu.Bytes(s.initialPose.rows)) +
		len(s.clusters)*(clusterBoundsBytes+drawListBytesPerCluster)
	if s.needsOwnGeometry() {
		size += s.geometryBytes
	}
	if s.needsOwnTexels() {
		size += texelBytes * s.texelCount
	}
	return int64(size)
}

// Release frees the device memory of the scene, but not that of its models.
func (s *Scene) Release() {
	s.arena.Release()
}
