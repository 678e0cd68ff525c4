package ply

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/model/mesh"
)

// The property names of each attribute, in order of preference.
var (
	normalNames = []string{"nx ny nz", "normal_x normal_y normal_z"}
	uvNames     = []string{"s t", "u v", "texture_u texture_v", "texture_s texture_t"}
	colorNames  = []string{"red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b", gaussianColorNames}
)

const (
	// gaussianColorNames is the constant term of the spherical harmonics of a Gaussian splat (Kerbl et al. 2023).
	gaussianColorNames = "f_dc_0 f_dc_1 f_dc_2"
	harmonicConstant   = 0.28209479177387814

	recordsPerJob = 1 << 15
)

// colorLayout converts the color properties of a record. Alpha is ignored, because scanners store confidence in it.
type colorLayout struct {
	indices       []int // nil if the element has no color
	scale, offset float64
}

func newColorLayout(e *element) colorLayout {
	layout := colorLayout{indices: e.findProperties(colorNames...), scale: 1.0 / math.MaxUint8}
	if layout.indices == nil {
		return layout
	}
	switch red := e.properties[layout.indices[0]]; {
	case red.name == "f_dc_0":
		layout.scale, layout.offset = harmonicConstant, 0.5
	case red.valueType >= float32Type:
		layout.scale = 1
	case red.valueType == uint16Type:
		layout.scale = 1.0 / math.MaxUint16
	}
	return layout
}

func (l *colorLayout) decodeColor(scalars []float64) mgl32.Vec4 {
	var encoded mgl32.Vec3
	for i, index := range l.indices {
		encoded[i] = float32(scalars[index]*l.scale + l.offset)
	}
	return mesh.DecodeSRGB(encoded, 1)
}

// vertexLayout holds the property indices of each attribute, or nil.
type vertexLayout struct {
	position, normal, uv []int
	color                colorLayout
}

func (r *reader) readVertices(ctx context.Context, e *element) error {
	layout := &vertexLayout{
		position: e.findProperties("x y z"),
		normal:   e.findProperties(normalNames...),
		uv:       e.findProperties(uvNames...),
		color:    newColorLayout(e),
	}
	if layout.position == nil {
		return apperr.Invalid("the PLY's vertex element has no x, y and z properties")
	}
	budget := r.document.Session.Budget
	err := cmp.Or(
		allocateAttribute(&r.mesh.Positions, layout.position, e.count, budget),
		allocateAttribute(&r.mesh.Normals.Values, layout.normal, e.count, budget),
		allocateAttribute(&r.mesh.UVs.Values, layout.uv, e.count, budget),
		allocateAttribute(&r.mesh.Colors.Values, layout.color.indices, e.count, budget),
	)
	if err != nil {
		return err
	}
	r.hasVertices = true
	r.selectOrigin(e, layout)

	recordSize, isFixed := e.getMinRecordSize()
	if r.records.isASCII || !isFixed {
		return r.readVertexRange(&r.records, e, layout, 0, e.count)
	}
	var jobs []importer.Job
	for start := 0; start < e.count; start += recordsPerJob {
		records := r.records
		records.scanner.Offset += start * recordSize
		records.scalars = make([]float64, len(e.properties))
		jobs = append(jobs, func() error {
			return r.readVertexRange(&records, e, layout, start, min(start+recordsPerJob, e.count))
		})
	}
	r.records.scanner.Offset += e.count * recordSize
	return importer.RunJobs(ctx, jobs)
}

func allocateAttribute[T any](dst *[]T, properties []int, count int, budget *importer.Budget) error {
	if properties == nil {
		return nil
	}
	if err := budget.Reserve(count * int(unsafe.Sizeof(*new(T)))); err != nil {
		return err
	}
	*dst = make([]T, count)
	return nil
}

// selectOrigin uses the large coordinates of the first vertex, unless the file has only float32 precision anyway.
func (r *reader) selectOrigin(e *element, layout *vertexLayout) {
	if !r.records.isASCII && e.properties[layout.position[0]].valueType != float64Type {
		return
	}
	records := r.records
	records.readRecord(e)
	for axis, index := range layout.position {
		r.origin[axis] = mesh.SelectOrigin(records.scalars[index])
	}
}

func (r *reader) readVertexRange(records *recordReader, e *element, layout *vertexLayout, start, end int) error {
	if r.copyPositions(records, e, start, end) {
		return nil
	}
	scalars := records.scalars
	return records.forEachRecord(e, start, end, func(vertex int) error {
		for axis, index := range layout.position {
			r.mesh.Positions[vertex][axis] = float32(scalars[index] - r.origin[axis])
		}
		for axis, index := range layout.normal {
			r.mesh.Normals.Values[vertex][axis] = float32(scalars[index])
		}
		if layout.uv != nil {
			r.mesh.UVs.Values[vertex] = mgl32.Vec2{float32(scalars[layout.uv[0]]), float32(1 - scalars[layout.uv[1]])}
		}
		if layout.color.indices != nil {
			r.mesh.Colors.Values[vertex] = layout.color.decodeColor(scalars)
		}
		return nil
	})
}

var packedPositionProperties = []property{
	{name: "x", valueType: float32Type}, {name: "y", valueType: float32Type}, {name: "z", valueType: float32Type},
}

// copyPositions is the fast path for records that have the memory layout of a position. It reports whether it applies.
func (r *reader) copyPositions(records *recordReader, e *element, start, end int) bool {
	if records.isASCII || records.isSwapped || !slices.Equal(e.properties, packedPositionProperties) {
		return false
	}
	copy(importer.CastSlice[byte](r.mesh.Positions[start:end]), records.scanner.Data[records.scanner.Offset:])
	return true
}
