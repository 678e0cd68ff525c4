package gltf

import (
	"maps"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/importer"
	"glimpse/scene"
)

func (w *writer) encodeMesh(mesh *scene.Mesh) meshDef {
	return meshDef{
		Name:       mesh.Name,
		Extras:     w.encodeExtras(mesh.Extras),
		Weights:    mesh.Weights,
		Primitives: mapSlice(mesh.Primitives, w.encodePrimitive),
	}
}

func (w *writer) encodePrimitive(primitive *scene.Primitive) primitiveDef {
	attributes := w.encodePositionsAndNormals(primitive.Positions, primitive.Normals)
	def := primitiveDef{
		Attributes: attributes,
		Indices:    new(w.addAccessor(importer.CastSlice[byte](primitive.Indices), componentUint32, 1)),
		Material:   toOptionalIndex(primitive.Material),
		Mode:       omitDefault(topologyModes[primitive.Topology], modeTriangles),
	}

	w.addAttribute(attributes, "TANGENT", primitive.Tangents)
	w.addAttribute(attributes, "COLOR_0", primitive.Colors)
	for set, texCoords := range primitive.UVs {
		w.addAttribute(attributes, "TEXCOORD_"+strconv.Itoa(set), texCoords)
	}
	for set, influences := range primitive.Influences {
		attributes["JOINTS_"+strconv.Itoa(set)] = w.addJoints(influences.Joints)
		w.addAttribute(attributes, "WEIGHTS_"+strconv.Itoa(set), influences.Weights)
	}

	def.Targets = mapSlice(primitive.Targets, w.encodeMorphTarget)
	variants := &def.Extensions.Variants
	for _, variant := range slices.Sorted(maps.Keys(primitive.Variants)) {
		variants.Mappings = append(variants.Mappings, variantMappingDef{
			Material: jsonInt(primitive.Variants[variant]),
			Variants: []jsonInt{jsonInt(variant)},
		})
	}
	return def
}

func (w *writer) encodeMorphTarget(target *scene.Target) attributeMap {
	attributes := w.encodePositionsAndNormals(target.Positions, target.Normals)
	w.addAttribute(attributes, "TANGENT", target.Tangents)
	return attributes
}

func (w *writer) encodePositionsAndNormals(positions, normals []mgl32.Vec3) attributeMap {
	attributes := attributeMap{}
	if len(positions) > 0 {
		attributes["POSITION"] = w.addFloatsWithBounds(importer.CastSlice[float32](positions), 3)
	}
	w.addAttribute(attributes, "NORMAL", normals)
	return attributes
}

// addAttribute stores vectors as the named attribute, unless there are none.
func (w *writer) addAttribute[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](dst attributeMap, name string, vectors []V) {
	if len(vectors) > 0 {
		dst[name] = w.addFloats(importer.CastSlice[float32](vectors), len(vectors[0]))
	}
}

func (w *writer) addJoints(joints []mgl32.Vec4) jsonInt {
	indices := mapSlice(importer.CastSlice[float32](joints), func(joint *float32) uint16 { return uint16(*joint) })
	return w.addAccessor(importer.CastSlice[byte](indices), componentUint16, 4)
}

// addFloatsWithBounds also sets the accessor's min and max, which glTF requires for positions and keyframe times.
func (w *writer) addFloatsWithBounds(values []float32, componentCount int) jsonInt {
	index := w.addFloats(values, componentCount)
	accessor := &w.doc.Accessors[index]
	if accessor.Min != nil {
		return index
	}

	minimum := slices.Clone(values[:componentCount])
	maximum := slices.Clone(minimum)
	for element := range slices.Chunk(values, componentCount) {
		for i, value := range element {
			minimum[i] = min(minimum[i], value)
			maximum[i] = max(maximum[i], value)
		}
	}
	accessor.Min = toFloat64s(minimum)
	accessor.Max = toFloat64s(maximum)
	return index
}

func (w *writer) addFloats(values []float32, componentCount int) jsonInt {
	return w.addAccessor(importer.CastSlice[byte](values), componentFloat32, componentCount)
}

// sliceKey identifies a slice by address, so that primitives that share a slice share an accessor.
type sliceKey struct {
	start          *byte
	length         int
	componentCount int
}

func (w *writer) addAccessor(data []byte, componentType jsonInt, componentCount int) jsonInt {
	key := sliceKey{length: len(data), componentCount: componentCount}
	if len(data) > 0 {
		key.start = &data[0]
	}
	if index, ok := w.accessors[key]; ok {
		return index
	}

	index := jsonInt(len(w.doc.Accessors))
	w.accessors[key] = index
	w.doc.Accessors = append(w.doc.Accessors, accessorDef{
		BufferView:    new(w.addBufferView(data)),
		ComponentType: componentType,
		Type:          accessorTypeNames[componentCount],
		Count:         jsonInt(len(data) / componentSizes[componentType] / componentCount),
	})
	return index
}

func (w *writer) addBufferView(data []byte) jsonInt {
	const alignment = 4
	index := jsonInt(len(w.doc.BufferViews))
	w.doc.BufferViews = append(w.doc.BufferViews, bufferViewDef{
		ByteOffset: jsonInt(len(w.binaryChunk)),
		ByteLength: jsonInt(len(data)),
	})
	w.binaryChunk = append(w.binaryChunk, data...)
	w.binaryChunk = append(w.binaryChunk, make([]byte, -len(data)&(alignment-1))...)
	return index
}
