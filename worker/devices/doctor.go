package devices

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"glimpse/engine"
	"glimpse/engine/task"
	"glimpse/internal/limits"
	"glimpse/render/effects/custom/manifest"
	"glimpse/request"
)

const (
	testFrameSize  = 512
	testCacheBytes = 1 << 30
)

// Diagnose renders a test frame on each device, and writes the results and any missing dependencies to output.
// It returns an error if no device works, or if requireGPU is set and no GPU works. A device works only if
// it also compiles customEffects.
//
// The drivers are loaded into this process, so if one crashes, its device is the last that was written.
func Diagnose(output io.Writer, requireGPU bool, customEffects []manifest.Effect) error {
	available, err := engine.Devices()
	if err != nil {
		fmt.Fprintln(output, err)
	}

	var working []engine.Device
	for _, device := range available {
		fmt.Fprintln(output, "Device", formatDevice(device))
		summary, err := renderTestFrame(device, customEffects)
		if err != nil {
			fmt.Fprintln(output, "  failed:", err)
			continue
		}
		fmt.Fprintln(output, "  ok:", summary)
		working = append(working, device)
	}
	for _, dependency := range findMissingDependencies(os.DirFS("/"), working) {
		fmt.Fprintln(output, "Missing:", dependency)
	}

	if len(working) == 0 {
		return errors.New("no device can render")
	}
	if slices.ContainsFunc(working, func(device engine.Device) bool { return !device.Software }) {
		return nil
	}
	if requireGPU {
		return errors.New("no GPU can render")
	}
	fmt.Fprintln(output, "No GPU can render, so Glimpse will use the CPU.")
	return nil
}

func renderTestFrame(device engine.Device, customEffects []manifest.Effect) (summary string, err error) {
	// Open runs a self-test, which fails if the device produces a blank image.
	e, err := engine.Open(engine.Config{Device: device, Limits: limits.Default(), CacheBytes: testCacheBytes})
	if err != nil {
		return "", err
	}
	defer e.Close()
	if err := e.InstallEffects(context.Background(), customEffects); err != nil {
		return "", err
	}

	var frame task.Task
	frame.Request.Scene.Sample = "shapes"
	frame.Request.Output = request.Output{Width: new(testFrameSize), Height: new(testFrameSize)}
	var startTime time.Time
	for range 2 { // The first render loads the scene and compiles shaders, so only the second is timed.
		startTime = time.Now()
		if _, err := e.RenderToMemory(context.Background(), frame); err != nil {
			return "", err
		}
	}
	elapsed := time.Since(startTime).Round(100 * time.Microsecond)

	renderer, _ := e.Renderer()
	return fmt.Sprintf("%s drew a %dx%d PNG in %v", renderer, testFrameSize, testFrameSize, elapsed), nil
}
