package gltf

import "glimpse/model/gltf/draco"

func (r *reader) decodeDracoMesh(def *dracoDef) (*draco.Mesh, error) {
	data, err := r.getBufferView(def.BufferView)
	if err != nil {
		return nil, err
	}
	return draco.Decode(data, r.session.Limits)
}

// findDracoAttribute returns the ID of the named attribute in the primitive's Draco mesh.
func (p *primitiveReader) findDracoAttribute(name string) (id jsonInt, found bool) {
	if p.dracoMesh == nil {
		return 0, false
	}
	id, found = p.def.Extensions.Draco.Attributes[name]
	return id, found
}

func (p *primitiveReader) readDracoIndices() (indexList, error) {
	if err := p.session.Budget.Reserve(3 * decodedComponentSize * p.dracoMesh.TriangleCount); err != nil {
		return indexList{}, err
	}
	return convertToList(modeTriangles, p.dracoMesh.ReadIndices(), p.session.Budget)
}

// readDracoFloats takes the element count and type from the Draco mesh, because encoders often leave stale values in
// the accessor.
func (p *primitiveReader) readDracoFloats(id, accessor jsonInt, format accessorFormat) ([]float32, error) {
	attribute, err := p.dracoMesh.ReadAttribute(int(id))
	if err != nil {
		return nil, err
	}
	if err := checkIndex("", &accessor, "accessors", len(p.doc.Accessors)); err != nil {
		return nil, err
	}

	elements := elementArray{
		data:           attribute.Data,
		count:          p.dracoMesh.VertexCount,
		componentCount: attribute.ComponentCount,
		componentType:  jsonInt(attribute.ComponentType),
		normalized:     p.doc.Accessors[accessor].Normalized,
	}
	elements.stride = elements.getElementSize()
	if err := checkElementType[float32](elements, format); err != nil {
		return nil, err
	}

	values, err := decodeElements[float32](elements, format, p.session.Budget)
	if err != nil {
		return nil, err
	}
	return values, p.handleNonFinite(values, format)
}
