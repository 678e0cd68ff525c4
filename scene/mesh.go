package scene

import "github.com/go-gl/mathgl/mgl32"

// Mesh is a set of primitives that share morph weights.
type Mesh struct {
	Name       string
	Extras     Extras
	Primitives []Primitive
	Weights    []float64
}

// Topology is the element type of a primitive. Its value is the number of indices per element.
type Topology int

// An importer converts strips, fans and loops to these lists.
const (
	Points    Topology = 1
	Lines     Topology = 2
	Triangles Topology = 3
)

// Primitive is indexed geometry with one material. Each attribute is nil or has one element per position. Primitives
// that share an accessor in the file share the slice.
type Primitive struct {
	Topology   Topology
	Indices    []uint32 // the length is a positive multiple of Topology
	Positions  []mgl32.Vec3
	Normals    []mgl32.Vec3
	Tangents   []mgl32.Vec4
	Colors     []mgl32.Vec4
	UVs        [][]mgl32.Vec2 // indexed by UV set, then by vertex
	Influences []Influences   // one element per set of four joints
	Targets    []Target
	Material   int         // never None: the importer appends a default material
	Variants   map[int]int // variant index to material index

	// IsPointCloud is set for the points of a scan, also if each is represented by a few triangles.
	IsPointCloud bool
}

// Influences binds each vertex to four joints of its skin. The weights of a vertex sum to 1 over all sets.
type Influences struct {
	Joints  []mgl32.Vec4 // integer indices in Skin.Joints
	Weights []mgl32.Vec4
}

// Target holds the displacements of one morph target. Each slice may be nil.
type Target struct {
	Positions, Normals, Tangents []mgl32.Vec3
}
