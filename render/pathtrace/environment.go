package pathtrace

import (
	"fmt"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// environmentRows is the height of the equirectangular grid from which environment directions are sampled.
const environmentRows = 128

var (
	environmentRowsDefine = fmt.Sprint("ENVIRONMENT_ROWS ", environmentRows)

	rowCDFShader      = shaders.Load("pathtrace/environment_cdf.comp", environmentRowsDefine)
	marginalCDFShader = shaders.Load("pathtrace/environment_cdf.comp", environmentRowsDefine, "MARGINAL")
)

// environmentParameters are the inputs of pathtrace/environment_sampling.glsl.
type environmentParameters struct {
	EnvironmentCDF *gpu.Texture
	Environment    gpu.Bindings
}

// buildEnvironmentDistribution returns the inputs of pathtrace/environment_sampling.glsl, with memory from arena.
func buildEnvironmentDistribution(f *frame.Frame, arena *gpu.Arena) gpu.Bindings {
	const entryCount = environmentRows * (2*environmentRows + 1)
	bindings := gpu.Bind(environmentParameters{
		EnvironmentCDF: arena.Buffer(gpu.R32F.Size * entryCount).View(gpu.R32F),
		Environment:    f.EnvironmentBindings(),
	})
	f.GPU.Dispatch1D(rowCDFShader, environmentRows, bindings)
	f.GPU.Dispatch1D(marginalCDFShader, 1, bindings)
	return bindings
}
