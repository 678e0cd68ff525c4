package xray

import (
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

// activeTargets holds the draws of the targets that a frame highlights.
type activeTargets struct {
	draws *gpuscene.DrawList
	// layeredDraws is the subset with Style.ShowsAllLayers. It is nil if no group has that style.
	layeredDraws   *gpuscene.DrawList
	hasTransparent bool
}

func (x *XRay) newActiveTargets(arena *gpu.Arena, isActive func(targetIndex int32) bool) activeTargets {
	isActiveDraw := func(draw int) bool {
		return x.targets.drawTargets[draw] != scene.None && isActive(x.targets.drawTargets[draw])
	}
	active := activeTargets{draws: x.plan.Scene.NewDrawList(arena, isActiveDraw, true)}
	active.hasTransparent = slices.ContainsFunc(active.draws.Draws, x.isTransparent)

	if x.hasGroup(func(group Group) bool { return group.Style.ShowsAllLayers }) {
		isLayeredDraw := func(draw int) bool {
			return isActiveDraw(draw) && x.getGroup(x.targets.list[x.targets.drawTargets[draw]]).Style.ShowsAllLayers
		}
		active.layeredDraws = x.plan.Scene.NewDrawList(arena, isLayeredDraw, true)
	}
	return active
}

// getActiveTargets omits the targets that are not yet revealed in f, so that they do not cover other highlights.
func (x *XRay) getActiveTargets(f *frame.Frame) activeTargets {
	if !x.hasGroup(func(group Group) bool { return group.IsRevealedByScan }) {
		return x.allTargets
	}
	isRevealed := make([]bool, len(x.targets.list))
	for index, target := range x.targets.list {
		isRevealed[index] = x.isRevealed(f, target)
	}
	return x.newActiveTargets(f.Arena, func(index int32) bool { return isRevealed[index] })
}

func (x *XRay) isRevealed(f *frame.Frame, t target) bool {
	return !x.getGroup(t).IsRevealedByScan || x.settings.Scan.HasReached(f.Time, computeBounds(f.Pose.Pose, t.draws))
}

func (x *XRay) getGroup(t target) *Group { return &x.settings.Groups[t.groupIndex] }
