package threemf

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/model/mesh"
	"glimpse/scene"
)

var white = mgl32.Vec4{1, 1, 1, 1}

// propertyGroup is a resource whose properties triangles refer to by index.
type propertyGroup struct {
	properties []property
	texture    *scene.Texture   // of a <texture2dgroup>
	layers     []*propertyGroup // of <multiproperties>; an undefined group is nil
}

// property is the appearance of one corner.
type property struct {
	material materialKey
	color    mgl32.Vec4
	uv       mgl32.Vec2
}

// materialKey determines a material.
type materialKey struct {
	name      string
	baseColor mgl32.Vec4
	texture   *scene.Texture
	isBlended bool
}

var neutralProperty = property{material: materialKey{baseColor: mesh.NeutralColor}, color: white}

var wrapModes = map[string]scene.Wrap{"mirror": scene.Mirror, "clamp": scene.Clamp, "none": scene.Clamp}

// readProperty reads a texture, a property group or a property.
func (p *partParser) readProperty(name string, a *attributeReader) {
	current := property{material: materialKey{baseColor: white}, color: white}
	switch name {
	case "texture2d":
		p.textures[a.getIndex("id", absent)] = p.readTexture(a)
		return
	case "base":
		current.material.name = a.getString("name")
		current.material.baseColor = a.getColor("displaycolor")
		current.material.isBlended = current.material.baseColor[3] < 1
	case "color":
		current.color = a.getColor("color").Vec3().Vec4(1) // the specification uses alpha only to blend layers
	case "tex2coord":
		current.material.texture = p.group.texture
		current.uv = mgl32.Vec2{a.getFloat("u"), 1 - a.getFloat("v")}
	case "multi":
		current = p.group.getTopLayer(strings.Fields(a.getString("pindices")))
	case "composite":
		current = neutralProperty
	default:
		p.group = &propertyGroup{texture: p.textures[a.getIndex("texid", absent)]}
		for field := range strings.FieldsSeq(a.getString("pids")) {
			id, _ := strconv.Atoi(field) // no group has the ID 0
			p.group.layers = append(p.group.layers, p.groups[id])
		}
		p.groups[a.getIndex("id", absent)] = p.group
		return
	}
	p.group.properties = append(p.group.properties, current)
}

// getTopLayer approximates a stack of properties by the last one that exists. A missing index is 0.
func (g *propertyGroup) getTopLayer(indices []string) property {
	const maxLayerCount = 16
	top := neutralProperty
	for i, layer := range g.layers[:min(len(g.layers), maxLayerCount)] {
		index := 0
		if i < len(indices) {
			index, _ = strconv.Atoi(indices[i])
		}
		if layer != nil && index >= 0 && index < len(layer.properties) {
			top = layer.properties[index]
		}
	}
	return top
}

func (p *partParser) readTexture(a *attributeReader) *scene.Texture {
	path := a.getString("path")
	texture := scene.NewTexture(p.document.AddImage(func() (importer.EncodedImage, error) {
		file, err := p.readFile(path)
		return importer.EncodedImage{Label: apperr.QuoteNames([]string{path}), Data: file.Data}, err
	}))
	texture.WrapS = wrapModes[a.getString("tilestyleu")]
	texture.WrapT = wrapModes[a.getString("tilestylev")]
	texture.Nearest = a.getString("filter") == "nearest"
	return texture
}

// applyProperties sets the material and the corner attributes of the latest triangle.
func (p *partParser) applyProperties(groupID int, indices [3]int) error {
	corners := [3]property{neutralProperty, neutralProperty, neutralProperty}
	group := p.groups[groupID]
	if group != nil && slices.Max(indices[:]) < len(group.properties) {
		corners = [3]property{group.properties[indices[0]], group.properties[indices[1]], group.properties[indices[2]]}
	} else if groupID != absent {
		p.document.Session.Warnings.Addf("triangles refer to a color or a material that does not exist: used gray")
	}

	m := &p.object.mesh
	for i, corner := range corners {
		cornerIndex := len(m.Indices) - 3 + i
		appendCornerValue(&m.Colors, cornerIndex, corner.color, white)
		appendCornerValue(&m.UVs, cornerIndex, corner.uv, mgl32.Vec2{})
	}
	material, err := p.getMaterialIndex(corners[0].material)
	p.object.materials = append(p.object.materials, material)
	if m.Colors.Values != nil || m.UVs.Values != nil {
		const maxAttributeBytes = 3 * (4 + 16)
		p.pendingBytes += maxAttributeBytes
	}
	return err
}

// appendCornerValue leaves attribute absent until a value differs from defaultValue.
func appendCornerValue[T comparable](attribute *mesh.Attribute[T], corner int, value, defaultValue T) {
	if attribute.Values == nil {
		if value == defaultValue {
			return
		}
		attribute.Values = []T{defaultValue}
		attribute.Indices = make([]uint32, corner)
	}
	if attribute.Values[len(attribute.Values)-1] != value {
		attribute.Values = append(attribute.Values, value)
	}
	attribute.Indices = append(attribute.Indices, uint32(len(attribute.Values)-1))
}

func (r *reader) getMaterialIndex(key materialKey) (int32, error) {
	if index, ok := r.materialIndices[key]; ok {
		return index, nil
	}
	material := mesh.NewDefaultMaterial(false)
	material.Name = key.name
	material.BaseColor = key.baseColor
	material.Textures[scene.BaseColorMap] = key.texture
	if key.isBlended {
		material.AlphaMode = scene.Blend
	}
	r.materialIndices[key] = int32(r.document.AddMaterial(material))
	return r.materialIndices[key], r.document.Session.Budget.Reserve(mesh.MaterialBytes)
}
