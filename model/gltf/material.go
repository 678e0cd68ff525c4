package gltf

import "glimpse/scene"

// readMaterials reads the materials and assigns them to primitives. Only used materials get textures, so that no other
// image is decoded. The default material, if a primitive needs it, follows those of the file.
func (r *reader) readMaterials() error {
	r.model.Variants = mapSlice(r.doc.Extensions.Variants.Variants, func(def *variantDef) string { return def.Name })

	defaultIndex := len(r.doc.Materials)
	isUsed := make([]bool, defaultIndex+1)
	for meshIndex, mesh := range r.doc.Meshes {
		for i := range mesh.Primitives {
			primitive := &r.model.Meshes[meshIndex].Primitives[i]
			r.assignMaterials(primitive, &mesh.Primitives[i])
			if !r.isMeshUsed[meshIndex] && primitive.Material != defaultIndex {
				continue
			}
			isUsed[primitive.Material] = true
			for _, material := range primitive.Variants {
				isUsed[material] = true
			}
		}
	}

	for i := range r.doc.Materials {
		material, err := r.readMaterial(i, isUsed[i])
		if err != nil {
			return err
		}
		r.model.Materials = append(r.model.Materials, material)
	}
	if isUsed[defaultIndex] {
		r.model.Materials = append(r.model.Materials, scene.NewMaterial(""))
	}
	return nil
}

// assignMaterials sets the material and the variants of primitive.
func (r *reader) assignMaterials(primitive *scene.Primitive, def *primitiveDef) {
	materialCount := len(r.doc.Materials)
	material := r.dropInvalidIndex(def.Material, "materials", materialCount)
	primitive.Material = int(valueOr(material, jsonInt(materialCount)))

	for _, mapping := range def.Extensions.Variants.Mappings {
		if r.dropInvalidIndex(&mapping.Material, "materials", materialCount) == nil {
			continue
		}
		if primitive.Variants == nil {
			primitive.Variants = map[int]int{}
		}
		for _, variant := range mapping.Variants {
			if r.dropInvalidIndex(&variant, "variants", len(r.model.Variants)) != nil {
				primitive.Variants[int(variant)] = int(mapping.Material)
			}
		}
	}
}

func (r *reader) readMaterial(index int, isUsed bool) (scene.Material, error) {
	def := &r.doc.Materials[index]
	if def.err != nil && isUsed {
		return scene.Material{}, withElement("materials", index, def.err)
	}
	alphaMode, err := parseEnum[scene.AlphaMode]("alphaMode", def.AlphaMode, alphaModeNames)
	if err != nil {
		r.session.Warnings.Addf("%v: used OPAQUE", withElement("materials", index, err))
	}
	material := scene.NewMaterial(def.Name)
	material.Extras = parseExtras(def.Extras)
	material.AlphaMode = alphaMode
	material.DoubleSided = def.DoubleSided
	material.Unlit = def.Extensions.Unlit != nil

	binder := &materialReader{reader: r, index: index, material: &material, isUsed: isUsed}
	def.bind(binder, &material)
	if binder.err != nil {
		return scene.Material{}, binder.err
	}

	if extension := def.Extensions.SpecularGlossiness; extension != nil {
		material.SpecularGlossiness = true
		material.Metallic = 0
		material.Roughness = 1 - unitRange.clamp(valueOr(extension.GlossinessFactor, 1))
	}
	emissiveStrength := nonNegativeRange.clamp(valueOr(def.Extensions.EmissiveStrength.Strength, 1))
	material.Emissive = material.Emissive.Mul(emissiveStrength)
	if material.AttenuationDistance == 0 {
		material.AttenuationDistance = infiniteDistance
	}
	return material, nil
}

// materialReader is the materialBinder that copies from the JSON.
type materialReader struct {
	reader   *reader
	index    int // of the material
	material *scene.Material
	isUsed   bool
	err      error // the first error
}

func (b *materialReader) bindScalar(property **float64, field *float32, defaultValue float64, bounds valueRange) {
	*field = bounds.clamp(valueOr(*property, defaultValue))
}

func (b *materialReader) bindRGB(property **[3]float64, field []float32, defaultValue float64, bounds valueRange) {
	for i, value := range valueOr(*property, [3]float64{defaultValue, defaultValue, defaultValue}) {
		field[i] = bounds.clamp(replaceNaN(value, defaultValue))
	}
}

func (b *materialReader) bindRGBA(property **[4]float64, field []float32) {
	for i, value := range valueOr(*property, [4]float64{1, 1, 1, 1}) {
		field[i] = unitRange.clamp(replaceNaN(value, 1))
	}
}

func (b *materialReader) bindTexture(path string, property **textureInfoDef, slot scene.Slot) {
	isSampled := b.isUsed && (!b.material.Unlit || slot == scene.BaseColorMap)
	if *property == nil || !isSampled || b.err != nil {
		return
	}
	texture, err := b.reader.readTexture(*property)
	b.material.Textures[slot] = texture
	b.err = b.reader.session.HandleTextureError(flattenPath(withElement("materials", b.index, withProperty(path, err))))
}
