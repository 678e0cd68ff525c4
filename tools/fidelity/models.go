package main

import (
	"context"
	_ "embed"
	"encoding/json/v2"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"glimpse/engine"
	"glimpse/tools/internal/cycles"
)

const referenceSampleCount = 384

// modelScenarios holds views of real models. The time of an animated one is frame 1, at which Blender poses it.
//
//go:embed model_scenarios.json
var modelScenarios []byte

// modelScenario is an element of modelScenarios.
type modelScenario struct {
	scenario
	// IsHeldOut marks a model that is only measured, and never used to choose a technique or a constant.
	IsHeldOut bool `json:"isHeldOut"`
}

// printModelErrors prints the error against Cycles on real models, with a separate table for those that are held out.
func (c *fidelityCommand) printModelErrors(ctx context.Context, renderer *engine.Engine) error {
	var all []modelScenario
	if err := json.Unmarshal(modelScenarios, &all); err != nil {
		return err
	}
	groups := map[bool][]scenario{}
	for _, s := range all {
		groups[s.IsHeldOut] = append(groups[s.IsHeldOut], s.scenario)
	}
	if err := c.printErrorTable(ctx, renderer, "Model", groups[false]); err != nil {
		return err
	}
	return c.printErrorTable(ctx, renderer, "Held-out model", groups[true])
}

// printErrorTable prints the error of each scenario, without and with ambient occlusion.
func (c *fidelityCommand) printErrorTable(
	ctx context.Context, renderer *engine.Engine, heading string, scenarios []scenario,
) error {
	fmt.Printf("\n| %s | Error, ambient_occlusion 0 | Error, ambient_occlusion 1 |\n|---|---|---|\n", heading)
	var means [2]float64
	for _, s := range scenarios {
		reference, err := c.loadCyclesReference(ctx, s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		var differences [2]float64
		for strength := range differences {
			modelLook := look{ambientOcclusion: float64(strength), toneMap: "none"}
			rendered, err := s.render(ctx, renderer, c.Corpus, modelLook)
			if err != nil {
				return fmt.Errorf("%s: %w", s.Name, err)
			}
			differences[strength] = cycles.ComputeMeanError(rendered, reference)
			means[strength] += differences[strength] / float64(len(scenarios))
		}
		fmt.Printf("| %s | %.1f | %.1f |\n", s.Name, differences[0], differences[1])
	}
	fmt.Printf("| Mean | %.1f | %.1f |\n", means[0], means[1])
	return nil
}

// loadCyclesReference returns the scenario's cached reference, which it first renders if it is missing.
func (c *fidelityCommand) loadCyclesReference(ctx context.Context, s scenario) (*image.NRGBA, error) {
	path := filepath.Join(c.CyclesDir, s.Name+".png")
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		job := cycles.Job{
			ModelPath:       filepath.Join(c.Corpus, s.Model),
			EnvironmentPath: filepath.Join(c.Corpus, s.Environment),
			OutputPath:      path,
			Size:            s.ImageSize,
			Position:        s.Eye,
			Target:          s.Target,
			FOV:             s.VerticalFOVDegrees,
			SampleCount:     referenceSampleCount,
		}
		args := job.BuildCommandLine(c.PeersDir)
		command := exec.CommandContext(ctx, args[0], args[1:]...)
		command.Env = append(os.Environ(), cycles.PathVariable)
		if output, err := command.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("running blender: %w: %s", err, output)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decodeImage(data)
}
