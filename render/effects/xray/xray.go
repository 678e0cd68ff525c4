// Package xray draws the occluded parts of selected objects over their occluders, following Daniel Ilett's "stealth
// vision" tutorial.
package xray

import (
	"embed"
	"slices"

	"glimpse/internal/apperr"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

//go:embed *.comp *.glsl
var files embed.FS

// XRay is the effect for one request.
type XRay struct {
	plan     *frame.Plan
	settings Settings
	targets  targetSet

	// Prepare sets these.
	drawTargetsView *gpu.Texture
	solidDraws      *gpuscene.DrawList // the draws that are not transparent, including targets
	allTargets      activeTargets
	highlightFlag   highlightFlag

	measurements [][]Visibility // by frame and target
}

// New resolves the targets of settings.
func New(plan *frame.Plan, settings Settings) (*XRay, error) {
	targets, err := findTargets(plan.Scene.Layout, settings.Groups)
	if err != nil {
		return nil, err
	}
	if len(targets.emptyGroups) > 0 && len(targets.list) > 0 {
		plan.Warn("effects.xray: %s: selects nothing that is not in an earlier group",
			apperr.QuoteNames(targets.emptyGroups))
	}
	return &XRay{
		targets:      targets,
		plan:         plan,
		settings:     settings,
		measurements: make([][]Visibility, len(plan.Settings.Views)),
	}, nil
}

// Prepare chooses the automatic target, and returns the passes of each frame.
func (x *XRay) Prepare(first *frame.Frame) []frame.Pass {
	arena := first.Plan.RequestArena
	x.solidDraws = first.Scene.Opaque
	if x.solidDraws.HasTransmission {
		x.solidDraws = first.Scene.NewDrawList(arena, func(draw int) bool { return !x.isTransparent(draw) }, false)
	}
	x.chooseAutomaticTarget(first)
	x.highlightFlag = newHighlightFlag(arena)
	x.drawTargetsView = arena.BufferOf(gpu.Bytes(x.targets.drawTargets)).View(gpu.R32UI)
	x.allTargets = x.newActiveTargets(arena, func(int32) bool { return true })

	passes := x.newHighlightPasses()
	if first.Settings.HasOutput(occluderDepthAOV) {
		passes = append(passes, newOccluderDepthPass(x.newOccluderList(arena)))
	}
	if first.Settings.CollectReport {
		passes = append(passes, x.newReportPass(x.newOccluderList(arena)))
	}
	return passes
}

func (x *XRay) hasGroup(predicate func(Group) bool) bool {
	return slices.ContainsFunc(x.settings.Groups, predicate)
}

// maxOpaqueTransmission is the transmission above which a surface occludes nothing.
const maxOpaqueTransmission = 0.5

// isTransparent reports whether a material occludes nothing.
func isTransparent(material *scene.Material) bool {
	return material.AlphaMode == scene.Blend || material.Transmission > maxOpaqueTransmission
}

// isTransparent reports whether a draw occludes nothing. A blended material whose alpha is always 1 is drawn as opaque.
func (x *XRay) isTransparent(index int) bool {
	draw := &x.plan.Scene.Draws[index]
	return draw.AlphaMode == scene.Blend || draw.Material.Transmission > maxOpaqueTransmission
}

// newOccluderList returns the draws that can occlude a target.
func (x *XRay) newOccluderList(arena *gpu.Arena) *gpuscene.DrawList {
	isOccluder := func(draw int) bool { return x.targets.drawTargets[draw] == scene.None && !x.isTransparent(draw) }
	return x.plan.Scene.NewDrawList(arena, isOccluder, false)
}
