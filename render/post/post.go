// Package post turns a frame's radiance and AOVs into output images: bloom, tone mapping, quantization, and readback
// in the pixel formats that encoders take.
package post

import (
	"image/color"
	"strconv"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
)

// OutputPassName labels quantization and readback in reports and metrics.
const OutputPassName = "pack"

// NewPasses returns the passes that lead from frame.Color and the AOVs to each of settings.Outputs. The palette, if
// not nil, lists the only colors of frame.Final.
func NewPasses(settings *frame.Settings, palette []color.NRGBA) []frame.Pass {
	passes := []frame.Pass{bloomPass, newToneMapPass(settings)}
	for index, output := range settings.Outputs {
		passes = append(passes, newOutputPass(index, output, Describe(settings, output, palette)))
	}
	return passes
}

// ListRoots returns the resources that must outlive the last pass.
func ListRoots(settings *frame.Settings) []graph.Resource {
	var roots []graph.Resource
	for index, output := range settings.Outputs {
		// An output that needs no conversion shares the memory of its source.
		roots = append(roots, getOutputHandle(index), getSourceHandle(output))
	}
	return roots
}

// GetOutputs returns the image of each of settings.Outputs from the store of an executed graph.
func GetOutputs(settings *frame.Settings, store *graph.Store) []Image {
	resources := store.Scope(graph.Declaration{Name: OutputPassName, Reads: ListRoots(settings)})
	images := make([]Image, len(settings.Outputs))
	for index := range images {
		images[index] = resources.Get(getOutputHandle(index))
	}
	return images
}

func getOutputHandle(index int) graph.Handle[Image] {
	return graph.NewHandle[Image]("output " + strconv.Itoa(index))
}

func getSourceHandle(output frame.Output) graph.Handle[*gpu.Image] {
	if output.AOV == frame.Final && output.IsFloat {
		return frame.Color
	}
	return output.AOV.GetSource().Image()
}

func newOutputPass(index int, output frame.Output, description Description) frame.Pass {
	source, target := getSourceHandle(output), getOutputHandle(index)
	return frame.Pass{
		Name:   OutputPassName,
		Phase:  graph.Output,
		Reads:  []graph.Resource{source},
		Writes: []graph.Resource{target},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			texels := resources.Get(source)
			if !output.IsFloat {
				texels = quantize(f, output, texels, description.backgroundPixel)
			}
			resources.Set(target, Image{
				Description:    description,
				device:         f.GPU,
				texels:         texels,
				activeRect:     f.ActiveRect,
				valueTransform: getValueTransform(f, output),
			})
		},
	}
}
