package gltf

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/model/gltf/draco"
	"glimpse/model/importer"
	"glimpse/scene"
)

// maxAttributeSets bounds n in TEXCOORD_n, JOINTS_n and WEIGHTS_n. Higher sets are ignored.
const maxAttributeSets = 8

var (
	positionFormat = accessorFormat{componentCount: 3, acceptVec4: true, keepNonFinite: true}
	normalFormat   = accessorFormat{componentCount: 3, acceptVec4: true, forceNormalize: true}
	tangentFormat  = accessorFormat{componentCount: 4, acceptVec3: true, forceNormalize: true}
	colorFormat    = accessorFormat{componentCount: 4, acceptVec3: true, forceNormalize: true}
	texCoordFormat = accessorFormat{componentCount: 2, acceptVec3: true, acceptVec4: true}
)

// floatSource is reader.getSharedFloats, reader.readFloats or a Draco equivalent.
type floatSource func(accessor jsonInt, format accessorFormat) ([]float32, error)

// primitiveReader decodes the vertex data of one primitive.
type primitiveReader struct {
	*reader
	def         *primitiveDef
	dracoMesh   *draco.Mesh // nil if the primitive is not compressed
	vertexCount int         // 0 until POSITION is read
	err         error       // the first attribute error; later reads return nil
}

// decodePrimitive sets the geometry of dst. A primitive that draws nothing gets no indices.
func (r *reader) decodePrimitive(dst *scene.Primitive, def *primitiveDef, targetCount int) error {
	if mode := def.getMode(); mode > modeTriangleFan {
		return withProperty("mode", apperr.Invalid("%d is not a valid mode: it must be from 0 to 6", mode))
	}

	p := &primitiveReader{reader: r, def: def}
	if def.Extensions.Draco != nil {
		mesh, err := r.decodeDracoMesh(def.Extensions.Draco)
		if err != nil {
			return withProperty("extensions.KHR_draco_mesh_compression", err)
		}
		defer mesh.Close()
		p.dracoMesh = mesh
	}
	if err := p.decodeVertices(dst); err != nil {
		return err
	}
	return r.padMorphTargets(dst, targetCount)
}

func (p *primitiveReader) decodeVertices(dst *scene.Primitive) error {
	dst.Positions = p.readAttribute[mgl32.Vec3]("POSITION", positionFormat, p.getSharedFloats)
	p.vertexCount = len(dst.Positions)
	if p.vertexCount == 0 {
		return p.err
	}

	list, err := p.readIndices()
	if err != nil {
		return withProperty("indices", err)
	}
	if int(list.maxIndex) >= p.vertexCount {
		err := apperr.Invalid("index %d is out of range: POSITION has %d vertices", list.maxIndex, p.vertexCount)
		return withProperty("indices", err)
	}
	dst.Topology = list.topology
	dst.Indices = list.indices

	dst.Normals = p.readAttribute[mgl32.Vec3]("NORMAL", normalFormat, p.getSharedFloats)
	if dst.Normals != nil { // section 3.7.2.1 of the specification: otherwise tangents must be ignored
		dst.Tangents = p.readAttribute[mgl32.Vec4]("TANGENT", tangentFormat, p.getSharedFloats)
	}
	p.err = p.downgradeError(p.err, "derived it from the positions")
	dst.UVs = p.readTexCoords()
	if p.err != nil && dst.Variants == nil && !importer.HasTextures(&p.model.Materials[dst.Material]) {
		p.err = p.downgradeError(p.err, "no texture uses it")
	}
	dst.Colors = p.readAttribute[mgl32.Vec4]("COLOR_0", colorFormat, p.getSharedFloats)
	dst.Influences = p.readInfluences()
	if p.err != nil {
		return p.err
	}

	drawnVertexCount := min(p.vertexCount, len(dst.Indices))
	dst.Targets, err = convertArray("targets", p.def.Targets, func(target *attributeMap) (scene.Target, error) {
		return p.readMorphTarget(*target, drawnVertexCount)
	})
	return err
}

func (p *primitiveReader) readIndices() (indexList, error) {
	if p.dracoMesh != nil {
		return p.readDracoIndices()
	}
	return p.getIndexList(p.def, p.vertexCount)
}

// readAttribute returns the named attribute, or nil if the primitive has none. It uses source unless the attribute is
// in the Draco mesh.
func (p *primitiveReader) readAttribute[Vector any](name string, format accessorFormat, source floatSource) []Vector {
	accessor, ok := p.def.Attributes[name]
	if !ok || p.err != nil {
		return nil
	}
	if dracoID, ok := p.findDracoAttribute(name); ok {
		source = func(accessor jsonInt, format accessorFormat) ([]float32, error) {
			return p.readDracoFloats(dracoID, accessor, format)
		}
	}

	values, err := p.readPerVertex(accessor, format, source)
	p.err = withProperty("attributes."+name, err)
	return importer.CastSlice[Vector](values)
}

// readPerVertex returns exactly one element for each vertex, or all elements if vertexCount is not known yet.
func (p *primitiveReader) readPerVertex(
	accessor jsonInt, format accessorFormat, source floatSource,
) ([]float32, error) {
	values, err := source(accessor, format)
	if err != nil {
		return nil, err
	}
	if p.vertexCount == 0 {
		return values, nil
	}
	if elementCount := len(values) / format.componentCount; elementCount < p.vertexCount {
		return nil, apperr.Invalid("it has %d elements, but POSITION has %d", elementCount, p.vertexCount)
	}
	return values[:p.vertexCount*format.componentCount], nil
}

// readTexCoords returns the TEXCOORD_n attributes. A gap in the numbering is filled with the next set.
func (p *primitiveReader) readTexCoords() [][]mgl32.Vec2 {
	var sets [][]mgl32.Vec2
	for set := range maxAttributeSets {
		texCoords := p.readAttribute[mgl32.Vec2]("TEXCOORD_"+strconv.Itoa(set), texCoordFormat, p.getSharedFloats)
		for texCoords != nil && len(sets) <= set {
			sets = append(sets, texCoords)
		}
	}
	return sets
}

func (p *primitiveReader) readMorphTarget(accessors attributeMap, drawnVertexCount int) (scene.Target, error) {
	var target scene.Target
	attributes := []struct {
		name string
		dst  *[]mgl32.Vec3
	}{
		{name: "POSITION", dst: &target.Positions},
		{name: "NORMAL", dst: &target.Normals},
		{name: "TANGENT", dst: &target.Tangents},
	}
	for _, attribute := range attributes {
		accessor, ok := accessors[attribute.name]
		if !ok {
			continue
		}
		// Posing processes every target, even those that share an accessor, so each use counts towards the budget.
		if err := p.session.Budget.Reserve(decodedComponentSize * drawnVertexCount); err != nil {
			return scene.Target{}, err
		}
		format := accessorFormat{componentCount: 3, acceptVec4: true}
		values, err := p.readPerVertex(accessor, format, p.getSharedFloats)
		err = p.downgradeError(withProperty(attribute.name, err), "the morph target displaces nothing")
		if err != nil {
			return scene.Target{}, err
		}
		*attribute.dst = importer.CastSlice[mgl32.Vec3](values)
	}
	return target, nil
}
