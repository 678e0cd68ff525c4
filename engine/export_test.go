package engine

import (
	"context"

	"glimpse/render/gpu"
)

// GetCommandCounts returns the device's counts. No task may be running.
func (e *Engine) GetCommandCounts() gpu.CommandCounts { return e.device.GetCommandCounts() }

// Caps returns the properties that select the device's code paths. No task may be running while they are changed.
func (e *Engine) Caps() *gpu.Caps { return &e.device.Caps }

// Precompile does what Config.Precompile starts in the background, and returns the errors of its renders.
func (e *Engine) Precompile(ctx context.Context) error {
	return e.precompile(ctx, listPrecompileCases())
}

// WithCaps returns a configuration that selects the code paths of caps before any shader is compiled.
func (c Config) WithCaps(caps gpu.Caps) Config {
	c.caps = &caps
	return c
}

// CountCompilations returns the number of programs that have been compiled. No task may be running.
func (e *Engine) CountCompilations() int { return e.device.GetCommandCounts().Compilations }
