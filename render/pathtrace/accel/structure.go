// Package accel builds the acceleration structure that shaders/pathtrace/trace.glsl traverses, and the list of emissive
// triangles. It has two levels. A primitive that many rigid draws share is one mesh with an instance for each draw.
// All other triangles form one mesh in scene space, because overlapping instances are slow to traverse.
package accel

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

// maxDuplicatedTriangles is the number of triangles up to which instances are copied into the merged mesh.
const maxDuplicatedTriangles = 1 << 18

// structure holds what does not depend on the pose: the assignment of draws to meshes, and each mesh's topology.
type structure struct {
	scene       *gpuscene.Scene
	isEnclosure map[int]bool // by draw

	mergedDraws    []int
	mergedOffsets  []int // the first triangle of each merged draw, followed by the total
	mergedTree     tree
	instancedDraws []int
	sharedTrees    map[*scene.Primitive]tree
}

// classifyDraws assigns the triangle draws of s to meshes. It builds no tree.
func classifyDraws(s *gpuscene.Scene) *structure {
	draws := s.Layout.Draws
	useCounts, duplicatedTriangles := map[*scene.Primitive]int{}, 0
	for _, draw := range draws {
		if isRigid(draw) && countTriangles(draw.Primitive) > 0 {
			useCounts[draw.Primitive]++
			if useCounts[draw.Primitive] > 1 {
				duplicatedTriangles += countTriangles(draw.Primitive)
			}
		}
	}

	result := &structure{
		scene:         s,
		isEnclosure:   map[int]bool{},
		mergedOffsets: []int{0},
		sharedTrees:   map[*scene.Primitive]tree{},
	}
	for _, backdrop := range s.Layout.Subject().Backdrops() {
		result.isEnclosure[backdrop.Draw] = backdrop.Kind == scene.Enclosure
	}
	for index, draw := range draws {
		triangleCount := countTriangles(draw.Primitive)
		switch {
		case triangleCount == 0:
		case duplicatedTriangles > maxDuplicatedTriangles && isRigid(draw) && useCounts[draw.Primitive] > 1:
			result.instancedDraws = append(result.instancedDraws, index)
			result.sharedTrees[draw.Primitive] = tree{}
		default:
			result.mergedOffsets = append(result.mergedOffsets, result.countMergedTriangles()+triangleCount)
			result.mergedDraws = append(result.mergedDraws, index)
		}
	}
	return result
}

func isRigid(draw scene.Draw) bool { return !draw.Skinned && len(draw.Primitive.Targets) == 0 }

func countTriangles(primitive *scene.Primitive) int {
	if primitive.Topology != scene.Triangles {
		return 0
	}
	return len(primitive.Indices) / 3
}

func (s *structure) countMergedTriangles() int { return s.mergedOffsets[len(s.mergedOffsets)-1] }

func (s *structure) countStoredTriangles() int {
	count := s.countMergedTriangles()
	for primitive := range s.sharedTrees {
		count += countTriangles(primitive)
	}
	return count
}

// buildTrees builds the topology of every mesh from the pose at time 0, so that it does not depend on which request
// comes first.
func (s *structure) buildTrees() {
	s.mergedTree = buildTriangleTree(s.getMergedTriangles(s.scene.PoseAt(0).Pose))
	for primitive := range s.sharedTrees {
		s.sharedTrees[primitive] = buildTriangleTree(getPrimitiveTriangles(primitive))
	}
}

func (s *structure) getFlags(draw int) uint32 {
	deviceDraw := s.scene.Draws[draw]
	var flags uint32
	if !deviceDraw.Material.DoubleSided {
		flags |= singleSidedFlag
	}
	if deviceDraw.AlphaMode != scene.Opaque {
		flags |= alphaFlag
	}
	if deviceDraw.Material.Transmission > 0 {
		flags |= transmissiveFlag
	}
	if s.scene.Layout.InvertedShells().Contains(draw) {
		flags |= invertedShellFlag
	}
	if s.isEnclosure[draw] {
		flags |= cameraOnlyFlag
	}
	return flags
}

// getMergedTriangles returns the merged mesh in pose. If it would be empty, it has one degenerate triangle.
func (s *structure) getMergedTriangles(pose *scene.Pose) []triangleRecord {
	triangles := make([]triangleRecord, max(s.countMergedTriangles(), 1))
	parallel.For(len(s.mergedDraws), 1, func(index, _ int) {
		s.poseTriangles(triangles[s.mergedOffsets[index]:s.mergedOffsets[index+1]], pose, s.mergedDraws[index])
	})
	return triangles
}

// poseTriangles sets dst to the triangles of draw in scene space.
func (s *structure) poseTriangles(dst []triangleRecord, pose *scene.Pose, draw int) {
	primitive := s.scene.Layout.Draws[draw].Primitive
	getPosition, isMirrored := pose.GetVertexFunc(draw)
	positions := make([]mgl32.Vec3, len(primitive.Positions))
	for vertex := range positions {
		positions[vertex] = toFloat32(s.scene.Space.FromWorld(getPosition(uint32(vertex))))
	}

	firstID, flags := s.scene.Draws[draw].GetFirstTriangleID(), s.getFlags(draw)
	if isMirrored {
		flags |= mirroredFlag
	}
	for index := range dst {
		vertices := primitive.Indices[3*index:]
		dst[index] = newTriangleRecord(positions[vertices[0]], positions[vertices[1]], positions[vertices[2]])
		dst[index].id = firstID + uint32(index)
		dst[index].flags = flags
	}
}

func getPrimitiveTriangles(primitive *scene.Primitive) []triangleRecord {
	triangles, positions := make([]triangleRecord, countTriangles(primitive)), primitive.Positions
	for index := range triangles {
		vertices := primitive.Indices[3*index:]
		triangles[index] = newTriangleRecord(positions[vertices[0]], positions[vertices[1]], positions[vertices[2]])
		triangles[index].id = uint32(index)
	}
	return triangles
}

// fit returns the tables of pose. It refits the meshes, and rebuilds the tree of instances.
func (s *structure) fit(pose *scene.Pose) *Tables {
	tables := &Tables{triangles: make([]triangleRecord, 0, s.countStoredTriangles()+1)}
	mergedRoot, mergedBounds := tables.appendMesh(s.mergedTree, s.getMergedTriangles(pose))
	tables.root = mergedRoot
	if len(s.instancedDraws) > 0 {
		s.addInstances(tables, pose, mergedBounds)
	}
	s.addEmitters(tables, pose)
	return tables
}

func toFloat32(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}
