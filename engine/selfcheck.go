package engine

import (
	"bytes"
	"context"
	"errors"
	"image/png"

	"glimpse/request"
)

// runSelfTest renders boxes with zero, one and two textures. That compiles the shaders of most requests, and detects a
// driver that reports success but draws nothing.
func (e *Engine) runSelfTest() error {
	for textureCount, background := range []string{request.Transparent, "#000000", request.Transparent} {
		t := boxModel{textureCount: textureCount}.newTask()
		t.Request.Output.Background = background
		result, err := e.RenderToMemory(context.Background(), t)
		if err != nil {
			return err
		}
		image, err := png.Decode(bytes.NewReader(result.Body))
		if err != nil {
			return err
		}
		center := image.Bounds().Max.Div(2)
		if image.At(center.X, center.Y) == image.At(0, 0) {
			return errors.New("the image is blank")
		}
	}
	return nil
}
