package scene

import (
	"maps"
	"math"
	"slices"

	"glimpse/pixel"
)

const (
	// TextureSampleCount is the number of points at which each image is sampled.
	TextureSampleCount = 4096
	// MaxSampledImages bounds the size of TextureSamples, because even an image of one texel yields 16 KiB.
	MaxSampledImages = 2048

	rgbaChannelCount = 4
)

// TextureSamples describes the textures of a model independently of their encoding and resolution, so that two versions
// of the model can be compared.
type TextureSamples struct {
	Images    [][]byte          `json:"images" doc:"For each image, its 8-bit RGBA values at the same 4,096 texture coordinates."`
	Materials []MaterialSamples `json:"materials" doc:"The materials that are drawn, in any variant."`
}

// MaterialSamples lists the textured parameters of a material.
type MaterialSamples struct {
	Name       string              `json:"name"`
	Index      int                 `json:"index" doc:"Index of the material in the file."`
	Parameters []TexturedParameter `json:"parameters"`
}

// TexturedParameter is a channel of an image that affects a material.
type TexturedParameter struct {
	Name    string  `json:"name" doc:"Name of the parameter, such as roughness or normal. A vector has an entry for each channel."`
	Image   int     `json:"image" doc:"Index in images."`
	Channel int     `json:"channel" doc:"Index of the channel, from 0 for red to 3 for alpha."`
	Factor  float32 `json:"factor" doc:"Factor that the material applies to the encoded values, clamped to the range from -1 to 1."`
}

// SampleTextures returns the samples of the materials at materialIndices, or nil if they use more than MaxSampledImages
// images. The images of the model must have their pixels.
func (m *Model) SampleTextures(materialIndices []int) *TextureSamples {
	samples := &TextureSamples{}
	sampleIndexByImage := map[int]int{}
	for _, materialIndex := range materialIndices {
		material := &m.Materials[materialIndex]
		parameters := material.listTexturedParameters()
		for i, parameter := range parameters {
			if _, isSampled := sampleIndexByImage[parameter.Image]; !isSampled {
				if len(samples.Images) == MaxSampledImages {
					return nil
				}
				sampleIndexByImage[parameter.Image] = len(samples.Images)
				samples.Images = append(samples.Images, sampleImage(m.Images[parameter.Image]))
			}
			parameters[i].Image = sampleIndexByImage[parameter.Image]
		}
		samples.Materials = append(samples.Materials,
			MaterialSamples{Name: material.Name, Index: materialIndex, Parameters: parameters})
	}
	return samples
}

// ListDrawnMaterials returns the sorted indices of the materials with which a placement is drawn in any variant.
func (l *Layout) ListDrawnMaterials(placement int) []int {
	var materialIndices []int
	isListed := map[*Primitive]bool{}
	for _, draw := range l.Draws {
		if primitive := draw.Primitive; l.Objects[draw.Object].Placement == placement && !isListed[primitive] {
			isListed[primitive] = true
			materialIndices = append(materialIndices, primitive.Material)
			materialIndices = slices.AppendSeq(materialIndices, maps.Values(primitive.Variants))
		}
	}
	slices.Sort(materialIndices)
	return slices.Compact(materialIndices)
}

// sampleImage filters image bilinearly at the points of the R2 sequence (Martin Roberts, 2018), which unlike a grid
// does not alias with a periodic texture.
func sampleImage(image pixel.Image) []byte {
	const plasticRatio = 1.324717957244746
	samples := make([]byte, 0, rgbaChannelCount*TextureSampleCount)
	for i := range TextureSampleCount {
		left, right, weightX := findAdjacentTexels(0.5+float64(i)/plasticRatio, image.Width)
		top, bottom, weightY := findAdjacentTexels(0.5+float64(i)/(plasticRatio*plasticRatio), image.Height)
		for channel := range rgbaChannelCount {
			filterRow := func(row []byte) float64 {
				return (1-weightX)*float64(row[rgbaChannelCount*left+channel]) +
					weightX*float64(row[rgbaChannelCount*right+channel])
			}
			value := (1-weightY)*filterRow(image.Row(top)) + weightY*filterRow(image.Row(bottom))
			samples = append(samples, byte(math.Round(value)))
		}
	}
	return samples
}

// findAdjacentTexels returns the texels on either side of the fractional part of coordinate, and the second's weight.
func findAdjacentTexels(coordinate float64, texelCount int) (first, second int, weight float64) {
	position := max(math.Mod(coordinate, 1)*float64(texelCount)-0.5, 0)
	first = int(position)
	return first, min(first+1, texelCount-1), position - float64(first)
}
