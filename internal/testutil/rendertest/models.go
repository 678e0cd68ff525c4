package rendertest

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/pixel"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// NewMatteMaterial returns a rough dielectric with a linear base color.
func NewMatteMaterial(r, g, b float32) scene.Material {
	material := scene.NewMaterial("")
	material.BaseColor = mgl32.Vec4{r, g, b, 1}
	material.Metallic = 0
	return material
}

// NewUnlitMaterial returns a material of one linear color, which is blended if alpha is below 1.
func NewUnlitMaterial(r, g, b, alpha float32) scene.Material {
	material := NewMatteMaterial(r, g, b)
	material.Unlit = true
	material.BaseColor[3] = alpha
	if alpha < 1 {
		material.AlphaMode = scene.Blend
	}
	return material
}

// NewSingleMeshModel returns a model of one primitive at the origin.
func NewSingleMeshModel(primitive scene.Primitive, material scene.Material) *scene.Model {
	model := shape.NewModel()
	shape.Add(model, "shape", primitive, material, mgl64.Ident4())
	return model
}

// Part is one node of a test model.
type Part struct {
	Name      string // "part N" if empty
	Primitive scene.Primitive
	Material  scene.Material
	Transform mgl64.Mat4
}

// NewPart returns a part at the origin.
func NewPart(primitive scene.Primitive, material scene.Material) Part {
	return Part{Primitive: primitive, Material: material, Transform: mgl64.Ident4()}
}

// Transformed returns the part with transform applied after its own.
func (p Part) Transformed(transform mgl64.Mat4) Part {
	p.Transform = transform.Mul4(p.Transform)
	return p
}

// At returns the part translated by x, y and z.
func (p Part) At(x, y, z float64) Part { return p.Transformed(mgl64.Translate3D(x, y, z)) }

// NewModel returns a model with one node and one material for each of parts.
func NewModel(parts ...Part) *scene.Model {
	model := shape.NewModel()
	for index, part := range parts {
		if part.Name == "" {
			part.Name = fmt.Sprint("part ", index)
		}
		shape.Add(model, part.Name, part.Primitive, part.Material, part.Transform)
	}
	return model
}

// AddTexture sets a slot of the model's first material to an image whose texels colorAt returns.
func AddTexture(
	model *scene.Model, slot scene.Slot, width, height int, colorAt func(x, y int) color.NRGBA,
) *scene.Texture {
	texels := pixel.NewImage(nil, width, height)
	view := texels.NRGBA()
	for y := range height {
		for x := range width {
			view.SetNRGBA(x, y, colorAt(x, y))
		}
	}
	texture := scene.NewTexture(len(model.Images))
	model.Materials[0].Textures[slot] = texture
	model.Images = append(model.Images, texels)
	return texture
}

// AddSolidTexture is AddTexture with one color.
func AddSolidTexture(model *scene.Model, slot scene.Slot, width, height int, c color.NRGBA) *scene.Texture {
	return AddTexture(model, slot, width, height, func(_, _ int) color.NRGBA { return c })
}
