package gif_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	stdgif "image/gif"
	"os"
	"slices"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/gif"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

var (
	size        = image.Pt(131, 77)
	baseOptions = encoding.Options{Width: size.X, Height: size.Y, FrameCount: 15, FPS: 30}
)

func encode(t *testing.T, options encoding.Options, getFrame func(int) pixel.Image) []byte {
	return encodetest.Must(os.ReadFile(encodetest.EncodeToFile(t, gif.NewEncoder(options), getFrame)))
}

// decode returns the file's structure, and each frame as a viewer shows it.
func decode(data []byte) (file *stdgif.GIF, frames []*image.NRGBA) {
	file = encodetest.Must(stdgif.DecodeAll(bytes.NewReader(data)))
	canvas := image.NewNRGBA(image.Rect(0, 0, file.Config.Width, file.Config.Height))
	for index, stored := range file.Image {
		draw.Draw(canvas, stored.Rect, stored, stored.Rect.Min, draw.Over)
		frames = append(frames, &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect})
		if file.Disposal[index] == stdgif.DisposalBackground {
			draw.Draw(canvas, stored.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return file, frames
}

func TestGIF_MatchesSourceFrames(t *testing.T) {
	for _, background := range []color.NRGBA{{R: 27, G: 30, B: 36, A: 255}, {}} {
		options := baseOptions
		options.Alpha = background.A == 0
		getFrame := encodetest.NewMovingSphere(size, options.FrameCount, background)
		file, frames := decode(encode(t, options, getFrame))
		if len(frames) != options.FrameCount || file.LoopCount != 0 || !slices.Equal(file.Delay[:3], []int{3, 4, 3}) {
			t.Fatalf("%d frames with loop count %d and delays %v", len(frames), file.LoopCount, file.Delay)
		}
		for index, frame := range frames {
			psnr := encodetest.ComputePSNR(frame, getFrame(index).NRGBA())
			if corner := frame.NRGBAAt(0, 0); psnr < 45 || corner != background {
				t.Errorf("frame %d has %.1f dB and the background %v, expected %v", index, psnr, corner, background)
			}
		}
		if rect := file.Image[1].Rect; rect.Dx() > size.X/2 {
			t.Errorf("frame 1 covers %v, expected only the sphere", rect)
		}
	}
}

func TestGIF_DitherPreservesMeansAndIsStable(t *testing.T) {
	options := baseOptions
	options.Width, options.Height, options.FrameCount = 256, 256, 2
	pix, _ := encodetest.NewGradient(options.Width, options.Height)
	gradient := pixel.NewImage(pix, options.Width, options.Height)
	file, frames := decode(encode(t, options, func(int) pixel.Image { return gradient }))
	if rect := file.Image[1].Rect; rect.Size() != image.Pt(1, 1) {
		t.Errorf("a repeated frame covers %v, expected one pixel", rect)
	}

	// The palette has a spacing of about 9 levels, so the nearest colors alone reach 42 dB.
	if psnr := encodetest.ComputePSNR(averageBlocks(frames[1]), averageBlocks(gradient.NRGBA())); psnr < 45 {
		t.Errorf("the means of 4 by 4 blocks have %.1f dB, expected at least 45", psnr)
	}
}

func averageBlocks(im *image.NRGBA) image.Image {
	means := image.NewNRGBA(image.Rectangle{Max: im.Rect.Size().Div(4)})
	for offset := range means.Pix {
		x, y, channel := offset%means.Stride/4, offset/means.Stride, offset%4
		sum := 0
		for i := range 16 {
			sum += int(im.Pix[im.PixOffset(4*x+i%4, 4*y+i/4)+channel])
		}
		means.Pix[offset] = byte((sum + 8) / 16)
	}
	return means
}

func TestGIF_PaletteIsExact(t *testing.T) {
	colors := []color.NRGBA{{R: 51, G: 51, B: 25, A: 255}, {R: 51, G: 51, B: 26, A: 255}, {}}
	for _, colorCount := range []int{2, 3} {
		options := baseOptions
		options.Palette, options.Alpha = colors[:colorCount], colorCount == 3
		getFrame := func(index int) pixel.Image {
			im := pixel.NewImage(nil, size.X, size.Y)
			for i := range size.X * size.Y {
				im.NRGBA().SetNRGBA(i%size.X, i/size.X, colors[(i*i/7+i/50%3*index)%colorCount])
			}
			return im
		}
		_, frames := decode(encode(t, options, getFrame))
		for index := range options.FrameCount {
			encodetest.ExpectSamePixels(t, frames[index], getFrame(index).NRGBA())
		}
	}
}

func TestGIF_FullyTransparent(t *testing.T) {
	options := baseOptions
	options.Alpha = true
	blank := pixel.NewImage(nil, size.X, size.Y)
	_, frames := decode(encode(t, options, func(int) pixel.Image { return blank }))
	encodetest.ExpectSamePixels(t, frames[options.FrameCount-1], blank.NRGBA())
}

func TestGIF_IndependentOfCoreCount(t *testing.T) {
	options := baseOptions
	options.FrameCount = 50
	getFrame := encodetest.NewMovingSphere(size, options.FrameCount, encodetest.LightGray)
	encodetest.SetCoreCount(t, 1)
	expected := encode(t, options, getFrame)
	encodetest.SetCoreCount(t, 8)
	if !bytes.Equal(encode(t, options, getFrame), expected) {
		t.Error("the file differs between 1 and 8 cores")
	}
}
