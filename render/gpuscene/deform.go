package gpuscene

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/render/gpu"
	"glimpse/scene"
	"glimpse/shaders"
)

var deformShader = shaders.Load("scene/deform.comp")

// deformParameters are the inputs of scene/deform.comp, apart from the scene tables.
type deformParameters struct {
	Jobs         *gpu.Texture
	FirstChunk   int
	ChunkCount   int
	OutputFloats *gpu.Texture
}

// vertexOffsets holds the view offsets of the attributes that morphing and skinning change.
type vertexOffsets struct {
	positions, normals, tangents int32
}

// deformer builds and runs the jobs of scene/deform.comp, which writes to the start of the scene's geometry buffer.
type deformer struct {
	jobs, chunks table
	outputBytes  int // allocated so far
	bindings     gpu.Bindings

	outputs      map[deformationKey]vertexOffsets
	poseRanges   []poseRange // in the order of their rows in the pose table
	firstRows    map[poseRangeKey]int32
	poseRowCount int // allocated so far
}

// deformationKey identifies deformed vertices. Objects that share a skin or morph weights have the same slices in every
// pose, so their draws share one copy of the vertices, and the pose table has one copy of each slice.
type deformationKey struct {
	primitive *scene.Primitive
	weights   *float64
	joints    *mgl64.Mat4
}

func newDeformationKey(pose *scene.Pose, draw scene.Draw) deformationKey {
	return deformationKey{
		primitive: draw.Primitive,
		weights:   unsafe.SliceData(pose.Weights[draw.Object]),
		joints:    unsafe.SliceData(pose.Joints[draw.Object]),
	}
}

// poseRange is the part of the pose table that holds the joints or the morph weights of an object.
type poseRange struct {
	object   int
	isJoints bool
}

// poseRangeKey is the address of the first joint or weight of a poseRange.
type poseRangeKey any

func newDeformer(drawCount int) *deformer {
	return &deformer{
		outputs:      map[deformationKey]vertexOffsets{},
		firstRows:    map[poseRangeKey]int32{},
		poseRowCount: transformRows * drawCount,
	}
}

// listDistinctDeformations yields one draw for each deformationKey.
func listDistinctDeformations(pose *scene.Pose) iter.Seq[scene.Draw] {
	return func(yield func(scene.Draw) bool) {
		isListed := map[deformationKey]bool{}
		for _, draw := range pose.Layout.Draws {
			key := newDeformationKey(pose, draw)
			if !isDeformed(pose, draw) || isListed[key] {
				continue
			}
			isListed[key] = true
			if !yield(draw) {
				return
			}
		}
	}
}

// isDeformed reports whether draw is skinned or morphed.
func isDeformed(pose *scene.Pose, draw scene.Draw) bool {
	return draw.Skinned || pose.Weights[draw.Object] != nil && len(draw.Primitive.Targets) > 0
}

// getAttributeBytes returns the aligned size of a deformed attribute.
func getAttributeBytes(vertexCount, elementBytes int) int {
	return roundUp(vertexCount*elementBytes, geometryAlignment)
}

// computeDeformedBytes returns the total size of the deformed vertices. models is indexed by placement.
func computeDeformedBytes(pose *scene.Pose, models []*Model) (int, error) {
	const maxBytes = 4 * gpu.MaxViewTexels // the range of the R32F view through which they are written

	totalBytes := 0
	for draw := range listDistinctDeformations(pose) {
		model := models[pose.Layout.Objects[draw.Object].Placement]
		primitive := model.geometry.getTriangles(draw.Primitive)
		totalBytes += getAttributeBytes(len(primitive.Positions), vec3Bytes) +
			getAttributeBytes(len(primitive.Normals), vec3Bytes) +
			getAttributeBytes(len(primitive.Tangents), vec4Bytes)
	}

	if totalBytes > maxBytes {
		return 0, apperr.New(apperr.LimitExceeded,
			"skinned and morphed vertices take %d bytes, which exceeds the device limit of %d: bake or simplify some",
			totalBytes, maxBytes)
	}
	return totalBytes, nil
}

// addJob adds the job that deforms the source vertices of draw, unless there is one, and returns the offsets of its
// output.
func (d *deformer) addJob(model *modelRange, pose *scene.Pose, draw scene.Draw, source vertexOffsets) vertexOffsets {
	key := newDeformationKey(pose, draw)
	if output, ok := d.outputs[key]; ok {
		return output
	}
	primitive := model.geometry.getTriangles(draw.Primitive)
	output := vertexOffsets{
		positions: d.allocateOutput(len(primitive.Positions), vec3Bytes),
		normals:   d.allocateOutput(len(primitive.Normals), vec3Bytes),
		tangents:  d.allocateOutput(len(primitive.Tangents), vec4Bytes),
	}
	d.outputs[key] = output

	weightCount, jointCount := len(pose.Weights[draw.Object]), len(pose.Joints[draw.Object])
	firstWeight := d.allocatePoseRows(key.weights, poseRange{object: draw.Object}, weightCount)
	jointRange := poseRange{object: draw.Object, isJoints: true}
	firstJoint := d.allocatePoseRows(key.joints, jointRange, transformRows*jointCount)
	targets := primitive.Targets[:min(len(primitive.Targets), weightCount)]
	var influences []scene.Influences
	if draw.Skinned {
		influences = primitive.Influences
	}

	job := d.jobs.add(deformJobRecord{
		sourcePositions:  source.positions,
		sourceNormals:    source.normals,
		sourceTangents:   source.tangents,
		vertexCount:      int32(len(primitive.Positions)),
		outputPositions:  output.positions,
		outputNormals:    output.normals,
		outputTangents:   output.tangents,
		firstMorphWeight: firstWeight,
		morphTargetCount: int32(len(targets)),
		influenceCount:   int32(len(influences)),
		firstJoint:       firstJoint,
	})
	for _, target := range targets {
		d.jobs.add(morphTargetRecord{
			positions: model.getOffset(target.Positions),
			normals:   model.getOffset(target.Normals),
			tangents:  model.getOffset(target.Tangents),
		})
	}
	for _, set := range influences {
		d.jobs.add(influenceRecord{joints: model.getOffset(set.Joints), weights: model.getOffset(set.Weights)})
	}

	d.chunks = appendChunks(d.chunks, job, len(primitive.Positions), chunkSize)
	return output
}

// allocateOutput reserves space for one attribute and returns its view offset, or invalidOffset if it is empty.
func (d *deformer) allocateOutput(vertexCount, elementBytes int) int32 {
	if vertexCount == 0 {
		return invalidOffset
	}
	offset := d.outputBytes / elementBytes
	d.outputBytes += getAttributeBytes(vertexCount, elementBytes)
	return int32(offset)
}

// allocatePoseRows reserves rowCount rows for source, once for each key, and returns the first.
func (d *deformer) allocatePoseRows(key poseRangeKey, source poseRange, rowCount int) int32 {
	if _, ok := d.firstRows[key]; !ok && rowCount > 0 {
		d.poseRanges = append(d.poseRanges, source)
		d.firstRows[key] = int32(d.poseRowCount)
		d.poseRowCount += rowCount
	}
	return d.firstRows[key]
}

func (d *deformer) upload(arena *gpu.Arena, geometry *gpu.Buffer) {
	if len(d.chunks) == 0 {
		return
	}
	d.bindings = gpu.BindStrict(deformParameters{
		Jobs:         uploadRecords(arena, slices.Concat(d.jobs, d.chunks)),
		FirstChunk:   len(d.jobs),
		ChunkCount:   len(d.chunks),
		OutputFloats: geometry.View(gpu.R32F),
	})
}

func (d *deformer) dispatch(arena *gpu.Arena, sceneTables gpu.Bindings) {
	if len(d.chunks) > 0 {
		arena.Context.Dispatch1D(deformShader, len(d.chunks)*chunkSize, d.bindings, sceneTables)
	}
}
