package gpuscene_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/limits"
	"glimpse/internal/testutil/gputest"
	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func newNoiseImage(width, height int) pixel.Image {
	noise := pixel.NewImage(nil, width, height)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range noise.Pix {
		noise.Pix[i] = byte(random.Uint32())
	}
	return noise
}

// newTexturedQuad returns a model whose material has its own copy of source in each of slots.
func newTexturedQuad(source pixel.Image, slots ...scene.Slot) *scene.Model {
	model := shape.NewModel()
	material := scene.NewMaterial("")
	for i, slot := range slots {
		model.Images = append(model.Images, source)
		material.Textures[slot] = scene.NewTexture(i)
	}
	shape.Add(model, "quad", shape.Quad(2, 2), material, mgl64.Ident4())
	return model
}

func uploadModel(t *testing.T, context *gpu.Context, source *scene.Model) *gpuscene.Scene {
	t.Helper()
	model := gpuscene.NewModel(context, source)
	model.LayOutImages()
	model.AdoptImages()
	if err := model.LayOutGeometry(); err != nil {
		t.Fatal(err)
	}

	placement := scene.Placement{Model: source, Variant: scene.None, Clip: scene.None, Transform: mgl64.Ident4()}
	layout, err := scene.NewLayout([]scene.Placement{placement}, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	deviceScene, err := gpuscene.NewScene(layout, []*gpuscene.Model{model})
	if err != nil {
		t.Fatal(err)
	}
	deviceScene.Upload(context)
	return deviceScene
}

func TestEnsureTextureMipmaps_BuildsOnlyRequestedSlots(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		source := newTexturedQuad(newNoiseImage(64, 64), scene.BaseColorMap, scene.NormalMap)
		deviceScene := uploadModel(t, context, source)
		expectLevelCounts := func(step string, expectedBaseColor, expectedNormal int) {
			t.Helper()
			baseColor, normal := len(deviceScene.ReadLevels(0, true)), len(deviceScene.ReadLevels(1, false))
			if baseColor != expectedBaseColor || normal != expectedNormal {
				t.Errorf("after %s: the base color and normal maps have %d and %d levels, expected %d and %d",
					step, baseColor, normal, expectedBaseColor, expectedNormal)
			}
		}

		expectLevelCounts("the upload", 1, 1)
		deviceScene.Opaque.EnsureTextureMipmaps(gpuscene.NewSlotMask(scene.BaseColorMap))
		expectLevelCounts("requesting the base color", 7, 1)
		deviceScene.Opaque.EnsureTextureMipmaps(gpuscene.AllSlots)
		expectLevelCounts("requesting all slots", 7, 7)
	})
}

func TestEnsureTextureMipmaps_SkipsSamplerWithoutMipmaps(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		source := newTexturedQuad(newNoiseImage(64, 64), scene.BaseColorMap)
		source.Materials[0].Textures[scene.BaseColorMap].NoMipmaps = true
		deviceScene := uploadModel(t, context, source)

		deviceScene.Opaque.EnsureTextureMipmaps(gpuscene.AllSlots)
		if actual := len(deviceScene.ReadLevels(0, true)); actual != 1 {
			t.Errorf("the image has %d levels, expected 1", actual)
		}
	})
}

func TestEnsureTextureMipmaps_LevelsAreBoxFiltered(t *testing.T) {
	sizes := []image.Point{{256, 256}, {192, 20}, {40, 64}, {16, 4}, {37, 51}, {1, 64}, {128, 1}}
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		for _, size := range sizes {
			for _, slot := range []scene.Slot{scene.BaseColorMap, scene.NormalMap} {
				source := newNoiseImage(size.X, size.Y)
				deviceScene := uploadModel(t, context, newTexturedQuad(source, slot))
				deviceScene.Opaque.EnsureTextureMipmaps(gpuscene.AllSlots)

				levels := deviceScene.ReadLevels(0, slot.SRGB())
				if !bytes.Equal(levels[0].Pix, source.Pix) {
					t.Errorf("size %v: level 0 differs from the source", size)
				}
				for index, level := range levels {
					expectBoxFiltered(t, source, level, index, slot.SRGB())
				}
			}
		}
	})
}

// expectBoxFiltered compares level with the block means of source, if the blocks tile source exactly.
func expectBoxFiltered(t *testing.T, source, level pixel.Image, levelIndex int, isSRGB bool) {
	t.Helper()
	blockSize := 1 << levelIndex
	if level.Width*blockSize != source.Width || level.Height*blockSize != source.Height {
		return
	}

	tolerance := 0.51*float64(levelIndex) + 1e-9 // each level rounds once
	for i, actual := range level.Pix {
		texel, channel := i/4, i%4
		origin := image.Pt(texel%level.Width, texel/level.Width).Mul(blockSize)
		gamma := 1.0
		if isSRGB && channel < 3 {
			gamma = 2
		}

		expected := computeBlockMean(source, origin, blockSize, channel, gamma)
		if math.Abs(float64(actual)-expected) > tolerance {
			t.Errorf("%d x %d, sRGB %t: byte %d of level %d is %d, expected %.2f",
				source.Width, source.Height, isSRGB, i, levelIndex, actual, expected)
			return
		}
	}
}

// computeBlockMean returns the power mean of one channel over a square block of source.
func computeBlockMean(source pixel.Image, origin image.Point, size, channel int, gamma float64) float64 {
	sum := 0.0
	for y := origin.Y; y < origin.Y+size; y++ {
		for x := origin.X; x < origin.X+size; x++ {
			sum += math.Pow(float64(source.Pix[4*(y*source.Width+x)+channel]), gamma)
		}
	}
	return math.Pow(sum/float64(size*size), 1/gamma)
}
