package lighting

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

var rgb9e5Shader = shaders.From(os.DirFS("testdata"), "rgb9e5.comp")

func TestRGB9E5_KeepsNineBitsOfLargestChannel(t *testing.T) {
	const colorCount, maxValue = 1024, 65408
	// The fourth color rounds up into the next exponent.
	colors := []mgl32.Vec4{{}, {1, 1, 1}, {1e9, maxValue, 0}, {1.9999, 1, 0.5}, {1e-9, 0, 0}}
	random := rand.New(rand.NewPCG(1, 2))
	for len(colors) < colorCount {
		color := mgl32.Vec4{random.Float32(), random.Float32(), random.Float32()}
		colors = append(colors, color.Mul(float32(math.Exp2(32*random.Float64()-16))))
	}

	decoded := make([]mgl32.Vec4, colorCount)
	gputest.RunWithCaps(t, gpu.HardwareCaps(), func(_ *testing.T, c *gpu.Context) {
		arena := c.NewArena()
		results := arena.Image(gpu.RGBA32F, image.Pt(colorCount, 1)).Buffer
		c.Dispatch1D(rgb9e5Shader, colorCount, gpu.Bindings{
			"colors":  arena.BufferOf(gpu.Bytes(colors)).View(gpu.RGBA32F),
			"results": results.View(gpu.RGBA32F),
		})
		results.Read(gpu.Bytes(decoded))
	})

	for index, color := range colors {
		tolerance := max(min(max(color.X(), color.Y(), color.Z()), maxValue)/511, 0x1p-25)
		for channel := range 3 {
			if mgl32.Abs(decoded[index][channel]-min(color[channel], maxValue)) > tolerance {
				t.Fatalf("%v decodes as %v", color, decoded[index])
			}
		}
	}
}
