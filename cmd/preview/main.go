//go:build preview

// Command glimpse-preview plays a request file in a window, and reloads the file when it changes.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"

	"glimpse/cmd/preview/player"
	"glimpse/engine"
	"glimpse/internal/limits"
)

const cacheBytes = 2 << 30

const description = "Play a request in a window. Drag to orbit and scroll to zoom. " +
	"Space pauses, R resets the camera, C prints the camera, and Escape quits."

type previewCommand struct {
	Request    string `arg:"" type:"existingfile" help:"JSON request file. Its file and path sources are relative to its directory."`
	EffectsDir string `type:"existingdir" env:"GLIMPSE_EFFECTS_DIR" help:"Directory of custom effects, which are reloaded when a file changes."`
}

func main() {
	command := kong.Parse(&previewCommand{}, kong.Name("glimpse-preview"), kong.Description(description))
	command.FatalIfErrorf(command.Run())
}

func (c *previewCommand) Run() error {
	device, err := engine.BestDevice()
	if err != nil {
		return err
	}
	renderer, err := engine.Open(engine.Config{Device: device, Limits: limits.Default(), CacheBytes: cacheBytes})
	if err != nil {
		return err
	}
	defer renderer.Close()

	requestPlayer := &player.Player{Engine: renderer, RequestPath: c.Request, EffectsDirectory: c.EffectsDir}
	firstFrame, err := requestPlayer.RenderNextFrame(0)
	if err != nil {
		return err
	}
	w, err := openWindow(requestPlayer, firstFrame)
	if err != nil {
		return err
	}
	defer w.close()

	runEventLoop(w, requestPlayer)
	return nil
}

// runEventLoop renders and displays frames until the window is closed.
func runEventLoop(w *window, requestPlayer *player.Player) {
	fileName := filepath.Base(requestPlayer.RequestPath)
	previousStart := time.Now()
	for !w.ShouldClose() {
		start := time.Now()
		frame, err := requestPlayer.RenderNextFrame(start.Sub(previousStart))
		previousStart = start
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		if frame != nil {
			w.frame = frame
			w.SetTitle(fmt.Sprintf("%s · %.2f s · %d ms per frame",
				fileName, requestPlayer.Time(), time.Since(start).Milliseconds()))
		}

		w.present()
		w.processEvents(frame == nil)
	}
}
