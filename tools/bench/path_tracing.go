package main

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"

	"glimpse/client"
	"glimpse/tools/internal/cycles"
)

const (
	environmentFile = "lightroom_14b.hdr"
	// cyclesSampleCount is the sample count at which Cycles sets the error to match.
	cyclesSampleCount = 64
)

var tracedSize = imageSize{width: 256, height: 256}

// tracedCamera is a camera of the render report.
type tracedCamera struct {
	Position [3]float64 `json:"position"`
	Target   [3]float64 `json:"target"`
	FOV      float64    `json:"fov"`
}

func (r *runner) runPathTracingSuite() {
	var benchmarks []benchmark
	for _, name := range []string{"Mixer.glb", "FlightHelmet.gltf", "BoomBoxWithAxes.gltf", "Suzanne.gltf"} {
		benchmarks = append(benchmarks, benchmark{
			name:    trimExtension(name),
			measure: func(result *row) error { return r.comparePathTracers(result, r.findModel(name)) },
		})
	}
	const method = "256x256, one environment. Error is the mean absolute difference in 255ths over opaque pixels. " +
		"Each renderer's noise is its error against its own converged image. Glimpse's time is over HTTP, at the " +
		"first sample count, in powers of two, whose noise is at most that of Cycles at 64 samples."
	r.runTable("Path tracing", method, benchmarks)
}

func (r *runner) comparePathTracers(result *row, modelPath string) error {
	if _, err := exec.LookPath("blender"); err != nil || modelPath == "" {
		return fmt.Errorf("blender or the model: %w", errMissingInput)
	}
	directoryName := filepath.Base(filepath.Dir(modelPath))
	environmentPath := filepath.Join(r.Models[0], "../reference/environments", environmentFile)
	environment, err := os.ReadFile(environmentPath)
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(r.getSceneRoot(), directoryName), os.DirFS(filepath.Dir(modelPath))); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(r.getSceneRoot(), environmentFile), environment, 0o600); err != nil {
		return err
	}

	return r.withServer(cached, func(s *server) error {
		comparison := tracerComparison{runner: r, server: s, modelPath: modelPath, environmentPath: environmentPath}
		comparison.request = object{
			"scene":    object{"path": filepath.Join(directoryName, filepath.Base(modelPath))},
			"lighting": object{"environment": object{"path": environmentFile}, "tone_map": "none"},
		}.withSize(tracedSize)
		return comparison.measure(result)
	})
}

// tracerComparison renders one view of one model with Glimpse and with Cycles.
type tracerComparison struct {
	runner          *runner
	server          *server
	request         object
	camera          tracedCamera
	modelPath       string
	environmentPath string
}

func (c *tracerComparison) measure(result *row) error {
	report, err := c.server.timeRender(client.JSON(c.request.withFields("output", object{"format": "json"}).toJSON()))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(report.output, &struct {
		Camera *tracedCamera `json:"camera"`
	}{Camera: &c.camera}); err != nil {
		return err
	}

	referenceSampleCount := c.runner.selectWorkload(1024, 256)
	cyclesReference, _, err := c.renderCycles(referenceSampleCount)
	if err != nil {
		return err
	}
	cyclesImage, cyclesMilliseconds, err := c.renderCycles(cyclesSampleCount)
	if err != nil {
		return err
	}
	reference, _, err := c.renderGlimpse(referenceSampleCount, false)
	if err != nil {
		return err
	}
	traced, _, err := c.renderGlimpse(256, true)
	if err != nil {
		return err
	}

	cyclesNoise := cycles.ComputeMeanError(cyclesImage, cyclesReference)
	result.addValue("Error against Cycles", cycles.ComputeMeanError(traced, cyclesReference))
	result.addValue("Cycles noise", cyclesNoise)
	result.addValue("Cycles ms", cyclesMilliseconds)
	return c.matchNoise(result, reference, cyclesNoise, cyclesMilliseconds)
}

func (c *tracerComparison) matchNoise(result *row, reference image.Image, maxNoise, cyclesMilliseconds float64) error {
	for sampleCount := 4; ; sampleCount *= 2 {
		traced, milliseconds, err := c.renderGlimpse(sampleCount, true)
		if err != nil {
			return err
		}
		if noise := cycles.ComputeMeanError(traced, reference); noise <= maxNoise || sampleCount >= 256 {
			result.addValue("Samples", float64(sampleCount))
			result.addValue("Noise", noise)
			result.addValue("Glimpse ms", milliseconds)
			result.addRatio("Speed-up", cyclesMilliseconds, milliseconds)
			return nil
		}
	}
}

// renderGlimpse seeds each sample count differently, so that no image shares samples with the reference.
func (c *tracerComparison) renderGlimpse(sampleCount int, denoise bool) (image.Image, float64, error) {
	request := c.request.withFields("path_tracing", object{"samples": sampleCount, "denoise": denoise})
	request["seed"] = sampleCount
	rendered, err := c.server.timeRender(client.JSON(request.toJSON()))
	if err != nil {
		return nil, 0, err
	}
	name := fmt.Sprintf("%s-glimpse-%d.png", trimExtension(filepath.Base(c.modelPath)), sampleCount)
	if err := c.runner.saveOutput(name, rendered.output); err != nil {
		return nil, 0, err
	}
	decoded, err := png.Decode(bytes.NewReader(rendered.output))
	return decoded, rendered.milliseconds, err
}

// renderCycles returns the image and the time of rendering, which excludes starting Blender and importing the model.
func (c *tracerComparison) renderCycles(sampleCount int) (image.Image, float64, error) {
	name := fmt.Sprintf("%s-cycles-%d.png", trimExtension(filepath.Base(c.modelPath)), sampleCount)
	outputPath := c.runner.getOutputPath(name)
	job := cycles.Job{
		ModelPath:       c.modelPath,
		EnvironmentPath: c.environmentPath,
		OutputPath:      outputPath,
		Size:            [2]int{tracedSize.width, tracedSize.height},
		Position:        c.camera.Position,
		Target:          c.camera.Target,
		FOV:             c.camera.FOV,
		SampleCount:     sampleCount,
	}
	stdout, err := c.runner.runProgram([]string{cycles.PathVariable}, job.BuildCommandLine(c.runner.PeersDir)...)
	if err != nil {
		return nil, 0, err
	}

	var timing struct {
		RenderMilliseconds float64 `json:"render_ms"`
	}
	line, _, _ := bytes.Cut(stdout[max(bytes.Index(stdout, []byte(`{"samples"`)), 0):], []byte("\n"))
	if err := json.Unmarshal(line, &timing); err != nil {
		return nil, 0, fmt.Errorf("reading the result of Cycles: %w", err)
	}
	data, err := os.ReadFile(outputPath)
	if err != nil {
		return nil, 0, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	return decoded, timing.RenderMilliseconds, err
}
