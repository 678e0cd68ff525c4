package lighting

import (
	"image"

	"glimpse/render/gpu"
)

// blurParameters are the inputs of one axis of a separable blur.
type blurParameters struct {
	Source *gpu.Image
	Target *gpu.Image
	Axis   image.Point
}

// listBlurAxes returns the passes that blur target along x into temporary, and along y back into target.
func listBlurAxes(target, temporary *gpu.Image) []blurParameters {
	return []blurParameters{
		{Source: target, Target: temporary, Axis: image.Pt(1, 0)},
		{Source: temporary, Target: target, Axis: image.Pt(0, 1)},
	}
}

// blurInPlace applies shader to target along x and then along y.
func blurInPlace(arena *gpu.Arena, shader *gpu.Shader, target *gpu.Image) {
	temporary := arena.Image(target.Format, target.Size)
	defer arena.ReleaseBuffers(temporary.Buffer)

	for _, parameters := range listBlurAxes(target, temporary) {
		arena.Context.Dispatch2D(shader, target.Size, gpu.BindStrict(parameters))
	}
}
