// Package scanner draws the terrain scan of Death Stranding, following Sichen Liu, "Recreating Death Stranding Odradek
// Terrain Scanner in Unity". A wave of rings expands over the scene, and a grid of icons shows the danger level of the
// ground, which is classified from an overhead capture.
package scanner

import (
	"embed"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/scene"
)

// MaxLengthRatio is the largest factor between a length and the size of the scene, in either direction, that the
// shaders can represent.
const MaxLengthRatio = 1e6

//go:embed *.comp *.glsl
var files embed.FS

// Scanner is the scan of one request.
type Scanner struct {
	plan     *frame.Plan
	settings Settings

	// The inputs of the overhead capture. They are zero if no output needs it.
	grid          grid
	isOverGrid    []bool  // by draw
	ceilingHeight float64 // +Inf if nothing covers the origin

	iconRecords []iconRecord // read back by Prepare if a report is requested
}

// New returns the scan that settings describe. It fails if the icon grid is too large.
func New(plan *frame.Plan, settings Settings) (*Scanner, error) {
	s := &Scanner{plan: plan, settings: settings}
	if !settings.Icons.IsEnabled && !plan.Settings.CollectReport && !hasStageOutput(plan.Settings, captureStages) {
		return s, nil
	}

	grid, err := newGrid(settings.Sector, settings.Icons.DangerRadius, settings.Icons.Spacing)
	if err != nil {
		return nil, err
	}
	ground := NewGroundQuery(plan, settings.Surfaces)
	s.grid = grid
	s.isOverGrid = s.selectDrawsOverGrid(ground)
	s.ceilingHeight = ground.findCeilingHeight(settings.Sector, grid.spacing)
	return s, nil
}

// HasReached reports whether the wavefront has met, by time, a part of box that is inside the sector. The box is in
// world space.
func (s *Scanner) HasReached(time float64, box scene.Box) bool {
	return time > 0 && !box.Empty() && s.settings.Sector.distanceTo(box) <= s.settings.frontRadiusAt(time)
}

// Prepare captures and classifies the ground if an output needs it, and returns the passes of each frame.
func (s *Scanner) Prepare(first *frame.Frame) []frame.Pass {
	passes := append(s.newWavePasses(), s.newDepthPass(first))

	var capture gpu.Bindings
	if hasStageOutput(first.Settings, captureStages) {
		capture = s.drawCapture(first, first.Plan.RequestArena)
		passes = append(passes, s.newCaptureStagePasses(capture)...)
	} else if len(s.grid.cells) > 0 {
		capture = s.drawCapture(first, first.Arena)
	}

	var icons *gpu.Buffer
	if len(s.grid.cells) > 0 {
		icons = s.classifyGround(first, capture)
		if first.Settings.CollectReport {
			s.iconRecords = make([]iconRecord, len(s.grid.cells))
			icons.Read(gpu.Bytes(s.iconRecords))
		}
	}
	return append(passes, s.newIconPasses(first, icons)...)
}

// toSceneLength converts a world length to scene space, clamped so that it is a safe float32 divisor.
func (s *Scanner) toSceneLength(length float64) float64 {
	return min(max(length*s.plan.Scene.Space.Scale, 1e-3/MaxLengthRatio), 10*MaxLengthRatio)
}
