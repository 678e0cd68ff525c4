// Package frame defines what a render pass works with: the Settings of a request, the Plan that its frames share, and
// the Frame that is being drawn.
package frame

import (
	"fmt"
	"slices"
	"sync"

	"glimpse/internal/memory"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/lighting"
)

// Plan is the state that all frames of one request share.
type Plan struct {
	Settings    *Settings
	Scene       *Scene
	Environment *lighting.Environment
	// PoseAt returns the scene's pose at a time in seconds.
	PoseAt func(time float64) *gpuscene.Pose
	// RequestArena holds device memory until the request ends.
	RequestArena *gpu.Arena
	// ReportProgress, if not nil, receives the percentage of a path-traced frame that has been submitted.
	ReportProgress func(percent int)
	// Memory is where an effect or integrator reserves what it needs beyond its frames, before drawing starts.
	Memory *memory.Account

	shadowFitOnce sync.Once
	shadowFit     shadowFit

	depthRangeOnce sync.Once
	depthRange     DepthRange

	warningsMutex    sync.Mutex
	warnings         []string
	deferredWarnings []func() (warning string, applies bool)
}

// Warn records a message about input that was ignored or repaired. Duplicates are dropped.
func (p *Plan) Warn(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	p.warningsMutex.Lock()
	defer p.warningsMutex.Unlock()
	if !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

// WarnAfterDrawing records a warning that depends on the results of the frames. Warnings calls check.
func (p *Plan) WarnAfterDrawing(check func() (warning string, applies bool)) {
	p.warningsMutex.Lock()
	defer p.warningsMutex.Unlock()
	p.deferredWarnings = append(p.deferredWarnings, check)
}

// Warnings returns the messages of Warn and WarnAfterDrawing. The device must have completed every frame.
func (p *Plan) Warnings() []string {
	p.warningsMutex.Lock()
	defer p.warningsMutex.Unlock()
	warnings := slices.Clone(p.warnings)
	for _, check := range p.deferredWarnings {
		if warning, applies := check(); applies {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// DepthRange returns the distances from the camera's plane, in world units, between which the scene lies in every
// view. Quantized depth is relative to them.
func (p *Plan) DepthRange() (near, far float64) {
	p.depthRangeOnce.Do(func() { p.depthRange.Near, p.depthRange.Far = p.computeDepthRange() })
	return p.depthRange.Near, p.depthRange.Far
}

func (p *Plan) computeDepthRange() (near, far float64) {
	if explicit := p.Settings.DepthRange; explicit.Far > 0 {
		return explicit.Near, explicit.Far
	}
	views, bounds := p.Settings.Views, p.Settings.Bounds
	near, far = views[0].Camera.DepthRange(bounds)
	for _, view := range views[1:] {
		viewNear, viewFar := view.Camera.DepthRange(bounds)
		near, far = min(near, viewNear), max(far, viewFar)
	}
	// The padding keeps the nearest surface from quantizing to 0, which means no surface.
	padding := 1e-3 / p.Scene.Space.Scale
	return max(near-padding, 0), max(far, 0) + padding
}
