package gltf

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"

	"glimpse/model/gltf/container"
	"glimpse/model/importer"
	"glimpse/scene"
)

// writer is the state of one call to Write.
type writer struct {
	doc          document
	binaryChunk  []byte
	accessors    map[sliceKey]jsonInt
	imageIndices map[int]jsonInt // index in the file by index in the model
	err          error           // the first error
}

// Write encodes model as a GLB. The output is deterministic. It omits pointer channels.
func Write(model *scene.Model) ([]byte, error) {
	w := &writer{accessors: map[sliceKey]jsonInt{}, imageIndices: map[int]jsonInt{}}
	w.buildDocument(model)

	// An extension is used if its name occurs as a key in the JSON.
	jsonText := w.marshal(&w.doc)
	for _, name := range supportedExtensions {
		if bytes.Contains(jsonText, []byte(`"`+name+`":`)) {
			w.doc.ExtensionsUsed = append(w.doc.ExtensionsUsed, name)
		}
	}
	if w.doc.ExtensionsUsed != nil {
		jsonText = w.marshal(&w.doc)
	}

	if w.err != nil {
		return nil, w.err
	}
	return container.EncodeGLB(jsonText, w.binaryChunk), nil
}

func (w *writer) buildDocument(model *scene.Model) {
	doc := &w.doc
	doc.Asset.Version = "2.0"
	doc.Asset.Generator = "Glimpse"
	doc.Scene = jsonInt(model.DefaultScene)
	doc.Scenes = mapSlice(model.Scenes, encodeScene)
	doc.Nodes = mapSlice(model.Nodes, w.encodeNode)
	doc.Meshes = mapSlice(model.Meshes, w.encodeMesh)
	doc.Skins = mapSlice(model.Skins, w.encodeSkin)
	doc.Animations = mapSlice(model.Clips, w.encodeClip)
	doc.Cameras = mapSlice(model.Cameras, encodeCamera)

	w.addImages(model.Images)
	doc.Materials = mapSlice(model.Materials, w.encodeMaterial)

	doc.Extensions.LightsPunctual.Lights = mapSlice(model.Lights, encodeLight)
	doc.Extensions.Variants.Variants = mapSlice(model.Variants, func(name *string) variantDef {
		return variantDef{Name: *name}
	})
	if len(w.binaryChunk) > 0 {
		doc.Buffers = []bufferDef{{ByteLength: jsonInt(len(w.binaryChunk))}}
	}
}

func (w *writer) marshal(value any) []byte {
	text, err := json.Marshal(value, json.Deterministic(true))
	w.err = cmp.Or(w.err, err)
	return text
}

func (w *writer) encodeExtras(extras scene.Extras) jsontext.Value {
	if extras == nil {
		return nil
	}
	return w.marshal(extras)
}

func encodeIndices(indices []int) []jsonInt {
	return mapSlice(indices, func(index *int) jsonInt { return jsonInt(*index) })
}

func encodeScene(src *scene.Scene) sceneDef {
	return sceneDef{Name: src.Name, Nodes: encodeIndices(src.Roots)}
}

func (w *writer) encodeNode(node *scene.Node) nodeDef {
	def := nodeDef{
		Name:     node.Name,
		Extras:   w.encodeExtras(node.Extras),
		Children: encodeIndices(node.Children),
		Mesh:     toOptionalIndex(node.Mesh),
		Skin:     toOptionalIndex(node.Skin),
		Camera:   toOptionalIndex(node.Camera),
		Matrix:   (*[16]float64)(node.Matrix),
		Weights:  node.Weights,
	}
	if node.Matrix == nil {
		def.Translation = omitDefault([3]float64(node.Translation), [3]float64{})
		def.Rotation = omitDefault(toXYZW(node.Rotation), [4]float64{0, 0, 0, 1})
		def.Scale = omitDefault([3]float64(node.Scale), [3]float64{1, 1, 1})
	}
	def.Extensions.LightsPunctual.Light = toOptionalIndex(node.Light)
	def.Extensions.Visibility.Visible = omitDefault(!node.Hidden, true)
	if len(node.Instances) > 0 {
		def.Extensions.Instancing.Attributes = w.encodeInstances(node.Instances)
	}
	return def
}

func (w *writer) encodeInstances(instances []scene.Transform) attributeMap {
	var translations, rotations, scales []float64
	for _, instance := range instances {
		rotation := toXYZW(instance.Rotation)
		translations = append(translations, instance.Translation[:]...)
		rotations = append(rotations, rotation[:]...)
		scales = append(scales, instance.Scale[:]...)
	}
	return attributeMap{
		"TRANSLATION": w.addFloats(toFloat32s(translations), 3),
		"ROTATION":    w.addFloats(toFloat32s(rotations), 4),
		"SCALE":       w.addFloats(toFloat32s(scales), 3),
	}
}

func (w *writer) encodeSkin(skin *scene.Skin) skinDef {
	matrices := toFloat32s(importer.CastSlice[float64](skin.InverseBind))
	return skinDef{Joints: encodeIndices(skin.Joints), InverseBindMatrices: new(w.addFloats(matrices, 16))}
}

func (w *writer) encodeClip(clip *scene.Clip) animationDef {
	def := animationDef{Name: clip.Name}
	for i, channel := range clip.Channels {
		componentCount := channel.Width()
		if channel.Property == scene.Weights {
			componentCount = 1
		}
		def.Channels = append(def.Channels, channelDef{
			Sampler: jsonInt(i),
			Target:  channelTargetDef{Node: toOptionalIndex(channel.Node), Path: targetPathNames[channel.Property]},
		})
		def.Samplers = append(def.Samplers, animationSamplerDef{
			Input:         w.addFloatsWithBounds(channel.Times, 1),
			Output:        w.addFloats(channel.Values, componentCount),
			Interpolation: interpolationNames[channel.Interpolation],
		})
	}
	return def
}

func encodeCamera(camera *scene.Camera) cameraDef {
	projection := projectionDef{ZNear: camera.Near, ZFar: camera.Far}
	if camera.Orthographic {
		projection.XMag = camera.Height / 2
		projection.YMag = camera.Height / 2
		return cameraDef{Name: camera.Name, Type: "orthographic", Orthographic: projection}
	}
	projection.YFov = camera.FOV
	return cameraDef{Name: camera.Name, Type: "perspective", Perspective: projection}
}

func encodeLight(light *scene.Light) lightDef {
	def := lightDef{
		Type:      lightTypeNames[light.Kind],
		Color:     (*[3]float64)(&light.Color),
		Intensity: &light.Intensity,
		Range:     light.Range,
	}
	if light.Kind == scene.Spot {
		def.Spot.InnerConeAngle = light.InnerCone
		def.Spot.OuterConeAngle = &light.OuterCone
	}
	return def
}
