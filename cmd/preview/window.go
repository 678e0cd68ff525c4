//go:build preview

package main

/*
#cgo pkg-config: gl
#include <GL/gl.h>

// drawImage draws top-down RGBA pixels in the center of the window. The window has its own context, possibly on
// another GPU than the engine's, so the pixels come from host memory.
static void drawImage(int windowWidth, int windowHeight, float scale, int width, int height, const void *pixels) {
	glViewport(0, 0, windowWidth, windowHeight);
	glClearColor(0.106, 0.118, 0.141, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	glEnable(GL_BLEND);
	glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

	// Unlike glRasterPos, glBitmap can move the raster position to the image's corner without it being clipped.
	glRasterPos2f(0, 0);
	glBitmap(0, 0, 0, 0, -scale * width / 2, scale * height / 2, 0);
	glPixelZoom(scale, -scale);
	glDrawPixels(width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
*/
import "C"

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"glimpse/cmd/preview/player"
	"glimpse/pixel"
)

const (
	orbitDegreesPerPixel = 0.3
	idleTimeoutSeconds   = 0.1
)

func init() {
	// GLFW must be called from the main thread.
	runtime.LockOSThread()
}

// window displays a player's frames and forwards input to it.
type window struct {
	*glfw.Window
	player           *player.Player
	frame            *pixel.Image
	cursorX, cursorY float64
}

func openWindow(requestPlayer *player.Player, firstFrame *pixel.Image) (*window, error) {
	// GLFW logs a missing display instead of returning an error.
	if os.Getenv("DISPLAY") == "" {
		return nil, errors.New("DISPLAY is not set: on a headless machine, use the server's playground")
	}
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	handle, err := glfw.CreateWindow(firstFrame.Width, firstFrame.Height, "Glimpse", nil, nil)
	if err != nil {
		glfw.Terminate()
		return nil, err
	}

	w := &window{Window: handle, player: requestPlayer, frame: firstFrame}
	w.MakeContextCurrent()
	glfw.SwapInterval(1)
	w.SetCursorPosCallback(w.handleCursorMove)
	w.SetKeyCallback(w.handleKey)
	w.SetScrollCallback(w.handleScroll)
	return w, nil
}

func (w *window) close() {
	glfw.Terminate()
}

func (w *window) handleCursorMove(_ *glfw.Window, x, y float64) {
	if w.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press {
		w.player.RotateCamera((w.cursorX-x)*orbitDegreesPerPixel, (y-w.cursorY)*orbitDegreesPerPixel)
	}
	w.cursorX, w.cursorY = x, y
}

func (w *window) handleScroll(_ *glfw.Window, _, verticalSteps float64) {
	w.player.ZoomCamera(verticalSteps)
}

func (w *window) handleKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	if action != glfw.Press {
		return
	}
	switch key {
	case glfw.KeyEscape:
		w.SetShouldClose(true)
	case glfw.KeySpace:
		w.player.Paused = !w.player.Paused
	case glfw.KeyR:
		w.player.ResetCamera()
	case glfw.KeyC:
		text, _ := json.Marshal(w.player.Camera()) // A camera has only finite numbers and strings.
		fmt.Printf("\"camera\": %s\n", text)
	}
}

// present displays the current frame, scaled to fit the window.
func (w *window) present() {
	width, height := w.GetFramebufferSize()
	scale := min(float64(width)/float64(w.frame.Width), float64(height)/float64(w.frame.Height))
	C.drawImage(C.int(width), C.int(height), C.float(scale),
		C.int(w.frame.Width), C.int(w.frame.Height), unsafe.Pointer(&w.frame.Pix[0]))
	w.SwapBuffers()
}

// processEvents runs the input callbacks. If isIdle is true, it waits up to idleTimeoutSeconds for an event.
func (w *window) processEvents(isIdle bool) {
	if isIdle {
		glfw.WaitEventsTimeout(idleTimeoutSeconds)
	} else {
		glfw.PollEvents()
	}
}
