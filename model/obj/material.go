package obj

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/mesh"
	"glimpse/model/text"
	"glimpse/scene"
)

// getScalar returns the first number of a statement, clamped to [0, maximum].
func (d *materialDef) getScalar(keyword string, defaultValue, maximum float32) float32 {
	if numbers := d.numbers[keyword]; numbers != nil {
		return mgl32.Clamp(numbers[0], 0, maximum)
	}
	return defaultValue
}

// getColor returns the components of a statement, clamped to [0, maximum]. One number stands for all three.
func (d *materialDef) getColor(keyword string, defaultValue, maximum float32) mgl32.Vec3 {
	first := d.getScalar(keyword, defaultValue, maximum)
	color := mgl32.Vec3{first, first, first}
	for i, number := range d.numbers[keyword] {
		color[i] = mgl32.Clamp(number, 0, maximum)
	}
	return color
}

func (d *materialDef) hasTexture(keyword string) bool { return d.textures[keyword].FileName != "" }

// convertMaterial maps the Phong statements, and the PBR extension's, to a metallic-roughness material. Colors are
// linear, and a texture replaces its factor, as in Blender, whose exporter writes a factor of 0.8 beside a texture.
func (r *reader) convertMaterial(def *materialDef) scene.Material {
	material := mesh.NewDefaultMaterial(true)
	if !def.hasTexture("map_kd") && r.total.colors == 0 {
		material.BaseColor = def.getColor("kd", 0.8, 1).Vec4(1)
	}
	material.BaseColor[3] = def.getOpacity()
	if material.BaseColor[3] < 1 {
		material.AlphaMode = scene.Blend
	}
	material.Emissive = def.getColor("ke", 0, math.MaxFloat32)
	if def.hasTexture("map_ke") && material.Emissive == (mgl32.Vec3{}) {
		material.Emissive = mgl32.Vec3{1, 1, 1}
	}

	material.Roughness = def.getScalar("pr", def.getPhongRoughness(), 1)
	material.Metallic = def.getScalar("pm", 0, 1)
	material.SheenColor = def.getColor("ps", 0, 1)
	material.SheenRoughness = 0.5
	material.Clearcoat = def.getScalar("pc", 0, 1)
	material.ClearcoatRoughness = def.getScalar("pcr", 0, 1)
	if def.hasTexture("map_ps") {
		material.SheenColor = mgl32.Vec3{1, 1, 1}
	}

	r.addTextures(&material, def)
	return material
}

// getOpacity ignores a value that makes the material invisible. Exporters disagree on whether "Tr" is the opacity or
// its complement, and some write "d 0" for a default.
func (d *materialDef) getOpacity() float32 {
	return cmp.Or(d.getScalar("d", 1-d.getScalar("tr", 0, 1), 1), 1)
}

// getPhongRoughness converts the specular exponent as Blender does, whose exporter writes most files.
func (d *materialDef) getPhongRoughness() float32 {
	const maxExponent, defaultExponent, minRoughness = 1000, 90, 0.1
	if d.getColor("ks", 1, 1) == (mgl32.Vec3{}) {
		return 1
	}
	exponent := d.getScalar("ns", defaultExponent, maxExponent)
	return max(minRoughness, 1-float32(math.Sqrt(float64(exponent)/maxExponent)))
}

func (r *reader) addTextures(material *scene.Material, def *materialDef) {
	textures := &material.Textures
	textures[scene.BaseColorMap] = r.newTexture(def, "map_kd")
	textures[scene.EmissiveMap] = r.newTexture(def, "map_ke")
	textures[scene.SpecularColorMap] = r.newTexture(def, "map_ks")
	textures[scene.SheenColorMap] = r.newTexture(def, "map_ps")

	if alpha := r.newTexture(def, "map_d"); alpha != nil {
		material.AlphaMode = scene.Blend
		color := textures[scene.BaseColorMap]
		if color == nil || color.Image != alpha.Image {
			textures[scene.BaseColorMap] = r.deriveTexture(importer.PackColorAndAlpha, color, alpha)
		}
	}

	roughness, metallic := r.newTexture(def, "map_pr"), r.newTexture(def, "map_pm")
	if roughness != nil {
		material.Roughness = 1
	}
	if metallic != nil {
		material.Metallic = 1
	}
	textures[scene.MetallicRoughnessMap] = r.deriveTexture(importer.PackRoughnessAndMetallic, roughness, metallic)

	// Exporters write both normal maps and height maps as "bump".
	for _, keyword := range []string{"norm", "map_bump", "bump"} {
		if def.hasTexture(keyword) {
			textures[scene.NormalMap] = r.deriveTexture(importer.ConvertBumpMap, r.newTexture(def, keyword), nil)
			material.NormalScale = getOption(def.textures[keyword], "-bm", 1)[0]
			break
		}
	}
}

// deriveTexture returns a texture with the mapping of first, or else of second, or nil if both are nil.
func (r *reader) deriveTexture(operation importer.ImageOperation, first, second *scene.Texture) *scene.Texture {
	if first == nil && second == nil {
		return nil
	}
	sources := [2]int{scene.None, scene.None}
	for i, source := range []*scene.Texture{first, second} {
		if source != nil {
			sources[i] = source.Image
		}
	}
	texture := *cmp.Or(first, second)
	texture.Image = r.document.AddDerivedImage(operation, sources)
	return &texture
}

// newTexture returns nil if def has no such statement.
func (r *reader) newTexture(def *materialDef, keyword string) *scene.Texture {
	if !def.hasTexture(keyword) {
		return nil
	}
	statement := def.textures[keyword]
	texture := scene.NewTexture(r.document.AddImageFile(def.libraryName, statement.FileName))
	if slices.Contains(statement.Options["-clamp"], "on") {
		texture.WrapS, texture.WrapT = scene.Clamp, scene.Clamp
	}
	// The options apply to coordinates whose origin is at the bottom, but the stored V is flipped.
	scale, offset := getOption(statement, "-s", 1), getOption(statement, "-o", 0)
	texture.Transform = mgl32.Mat3{scale[0], 0, 0, 0, scale[1], 0, offset[0], 1 - scale[1] - offset[1], 1}
	return texture
}

func getOption(statement format.MTLTexture, name string, defaultValue float32) mgl32.Vec3 {
	values := mgl32.Vec3{defaultValue, defaultValue, defaultValue}
	copy(values[:], readFiniteNumbers(text.Scanner{Data: []byte(strings.Join(statement.Options[name], " "))}))
	return values
}
