package engine

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"glimpse/codec"
	"glimpse/engine/effects"
	"glimpse/render/gpu"
	"glimpse/scene"
)

// precompileDelay leaves the start of the process to the first request.
const precompileDelay = 500 * time.Millisecond

// precompileCase is a small render whose only purpose is to compile the shaders that it uses. The passes therefore
// select the variants, and the tables of effects, material parameters and formats supply the cases.
type precompileCase struct {
	boxes   boxModel
	request string // JSON
}

// startPrecompiling renders the precompile cases in the background, until Close.
func (e *Engine) startPrecompiling() {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	e.stopPrecompiling = func() {
		cancel()
		<-done
	}
	go func() {
		defer close(done)
		select {
		case <-ctx.Done():
			return
		case <-time.After(precompileDelay):
		}

		if err := e.precompile(ctx, listPrecompileCases()); err != nil && ctx.Err() == nil {
			slog.Warn("precompiling shaders failed", "error", err)
		}
		e.releaseIdleMemory(ctx)
	}()
}

// releaseIdleMemory returns what precompiling leaves in the buffer pool and the heaps to the system.
func (e *Engine) releaseIdleMemory(ctx context.Context) {
	trim := gpu.Job{Run: func(device *gpu.Context) { device.Trim(true) }}
	if e.queue.Submit(gpu.WithIdlePriority(ctx), trim) == nil {
		gpu.ReleaseCompilerMemory()
		debug.FreeOSMemory()
	}
}

// precompile renders cases at idle priority, in order, and returns all of their errors.
func (e *Engine) precompile(ctx context.Context, cases []precompileCase) error {
	ctx = gpu.WithIdlePriority(ctx)
	internal := e.newInternalEngine()
	errs := make([]error, len(cases))
	var group errgroup.Group
	group.SetLimit(gpu.GetCompilerCount())
	for index, c := range cases {
		group.Go(func() error {
			if err := internal.renderCase(ctx, c); err != nil {
				errs[index] = fmt.Errorf("%+v: %w", c, err)
			}
			return nil
		})
	}
	_ = group.Wait()
	return errors.Join(errs...)
}

func (e *Engine) renderCase(ctx context.Context, c precompileCase) error {
	t := c.boxes.newTask()
	if err := json.Unmarshal([]byte(c.request), &t.Request); err != nil {
		return err
	}
	_, err := e.RenderToMemory(ctx, t)
	return err
}

// listPrecompileCases returns the cases, those that more requests depend on first.
func listPrecompileCases() []precompileCase {
	const defaults = `{}`
	textured := boxModel{textureCount: 2, hasHiddenBox: true}
	cases := []precompileCase{
		{boxes: boxModel{textureCount: 2, alphaMode: scene.Blend}, request: defaults},
		{boxes: boxModel{textureCount: 2, alphaMode: scene.Mask}, request: defaults},
		{boxes: boxModel{textureCount: 2, isMorphed: true}, request: defaults},
	}
	cases = append(cases, listEffectCases(textured)...)
	cases = append(cases, listExtensionCases(textured)...)
	for _, text := range slices.Concat(listFormatRequests(), optionRequests) {
		cases = append(cases, precompileCase{boxes: textured, request: text})
	}
	cases = append(cases, listEffectCases(boxModel{hasHiddenBox: true})...)
	return append(cases, listExtensionCases(boxModel{})...)
}

// optionRequests enables the options that add passes.
var optionRequests = []string{
	`{"lighting": {"ground_shadow": {"enabled": true}}, "output": {"background": "#ffffff"}}`,
	`{"lighting": {"ambient_occlusion": 0}}`,
	`{"lighting": {"punctual_lights": [{"type": "point", "position": [2, 3, 4]}]}}`,
	`{"output": {"stages": ["final", "depth", "normals", "ids"]}}`,
	`{"path_tracing": {"samples": 1}}`,
}

func listEffectCases(boxes boxModel) []precompileCase {
	var cases []precompileCase
	for _, descriptor := range effects.Descriptors {
		text := fmt.Sprintf(`{"effects": {%q: {}}}`, descriptor.Name)
		cases = append(cases, precompileCase{boxes: boxes, request: text})
	}
	return cases
}

// listExtensionCases returns a case for each material feature that a parameter enables.
func listExtensionCases(boxes boxModel) []precompileCase {
	var cases []precompileCase
	var listed scene.MaterialFeatures
	for _, parameter := range scene.MaterialParameters {
		if parameter.Enables && !listed.Contains(parameter.Feature) {
			listed |= parameter.Feature
			boxes.parameterName = parameter.Name
			cases = append(cases, precompileCase{boxes: boxes, request: `{}`})
		}
	}
	return cases
}

func listFormatRequests() []string {
	var requests []string
	for _, format := range codec.Formats {
		duration := ""
		if format.Animated {
			duration = `, "duration": 0.05`
		}
		requests = append(requests, fmt.Sprintf(`{"output": {"format": %q%s}}`, format.Name, duration))
	}
	return requests
}
