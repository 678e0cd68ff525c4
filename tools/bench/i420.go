package main

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"glimpse/internal/parallel"
)

const (
	pipeBufferBytes      = 1 << 20
	minChromaRowsPerTask = 24
)

// convertFrames converts a stream of RGBA frames to I420. It replaces ffmpeg between a peer and vpxenc, which reads
// only YUV. To avoid slowing the peer, it reads each frame while it converts and writes the previous one.
func convertFrames(output, input *os.File, size imageSize) error {
	for _, pipe := range []*os.File{input, output} {
		_, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, pipeBufferBytes) // This only affects speed.
	}
	currentFrame := make([]byte, 4*size.pixelCount())
	nextFrame := make([]byte, 4*size.pixelCount())
	yuv := make([]byte, size.pixelCount()*3/2)

	var writer errgroup.Group
	for {
		_, readErr := io.ReadFull(input, nextFrame)
		if err := writer.Wait(); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}

		currentFrame, nextFrame = nextFrame, currentFrame
		writer.Go(func() error {
			convertToI420(yuv, currentFrame, size)
			_, err := output.Write(yuv)
			return err
		})
	}
}

// convertToI420 converts bottom-up RGBA with even dimensions to limited-range BT.601, which is ffmpeg's default.
func convertToI420(yuv, rgba []byte, size imageSize) {
	lumaSize := size.pixelCount()
	cbPlane := yuv[lumaSize:]
	crPlane := cbPlane[lumaSize/4:]

	parallel.For(size.height/2, minChromaRowsPerTask, func(startRow, endRow int) {
		for chromaY := startRow; chromaY < endRow; chromaY++ {
			for chromaX := range size.width / 2 {
				var redSum, greenSum, blueSum int
				for corner := range 4 {
					x := 2*chromaX + corner&1
					y := 2*chromaY + corner>>1
					pixel := rgba[4*((size.height-1-y)*size.width+x):][:3]
					red, green, blue := int(pixel[0]), int(pixel[1]), int(pixel[2])

					yuv[y*size.width+x] = byte(16 + (66*red+129*green+25*blue+128)>>8)
					redSum += red
					greenSum += green
					blueSum += blue
				}

				index := chromaY*size.width/2 + chromaX
				cbPlane[index] = byte(128 + (112*blueSum-38*redSum-74*greenSum+512)>>10)
				crPlane[index] = byte(128 + (112*redSum-94*greenSum-18*blueSum+512)>>10)
			}
		}
	})
}
