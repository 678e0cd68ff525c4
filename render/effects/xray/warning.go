package xray

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"glimpse/internal/apperr"
	"glimpse/render/gpu"
	"glimpse/scene"
)

// highlightFlag records whether any frame of a request has drawn a highlight, without waiting for the device.
type highlightFlag struct {
	device *gpu.Image  // one texel, which highlight.comp sets to 1
	host   *gpu.Buffer // a mapped copy
}

func newHighlightFlag(arena *gpu.Arena) highlightFlag {
	return highlightFlag{
		device: arena.Image(gpu.R32UI, image.Pt(1, 1)).Clear(),
		host:   arena.Readback(gpu.R32UI.Size),
	}
}

func (h highlightFlag) copyToHost() { h.host.CopyFrom(0, h.device.Buffer, gpu.R32UI.Size) }

// isSet is valid once the commands of copyToHost have completed.
func (h highlightFlag) isSet() bool { return h.host.Mapped[0] != 0 }

// checkHighlight returns a warning if no frame has drawn a highlight.
func (x *XRay) checkHighlight() (warning string, applies bool) {
	if x.highlightFlag.isSet() {
		return "", false
	}
	return x.explainMissingHighlight(), true
}

// explainMissingHighlight returns the warning for a request in which no frame has a highlight.
func (x *XRay) explainMissingHighlight() string {
	const prefix = "effects.xray: nothing is highlighted, because "
	first := x.plan.Settings.Views[0]
	pose := x.plan.PoseAt(first.Time).Pose
	var targetNames, otherNames []string
	for _, target := range x.targets.list {
		targetNames = append(targetNames, target.name)
	}
	for _, c := range listCandidates(pose, assemblies, maxProbedTargets, computeSurfaceArea) {
		if c.name != "" && x.targets.drawTargets[c.draws[0]] == scene.None && !slices.Contains(otherNames, c.name) {
			otherNames = append(otherNames, c.name)
		}
	}
	alternatives := ""
	if len(otherNames) > 0 {
		alternatives = ", or set targets to other objects, such as " + apperr.QuoteNames(otherNames)
	}

	quotedTargets := "the targets (" + apperr.QuoteNames(targetNames) + ")"
	switch {
	case len(targetNames) == 0 && len(pose.Layout.Draws) == 1:
		return prefix + "the scene is one object, which does not hide itself: add an occluder with scene.add, " +
			"and set targets to " + apperr.QuoteNames(listPartNames(pose.Layout))
	case len(targetNames) == 0 && len(otherNames) == 0:
		return prefix + "no whole object is hidden from the camera: add one with scene.add, or set targets to one of " +
			apperr.QuoteNames(listPartNames(pose.Layout))
	case len(targetNames) == 0:
		return prefix + "no whole object is hidden from the camera: move the camera" + alternatives
	case !slices.Contains(x.targets.drawTargets, scene.None):
		return prefix + quotedTargets + " are the whole scene, and a target does not hide itself: " +
			"add an occluder with scene.add, or select fewer targets"
	case x.hasGroup(func(group Group) bool { return group.IsRevealedByScan }):
		return prefix + quotedTargets + " are not hidden, or the scan has not reached them: " +
			"set a later time or move the camera" + alternatives
	default:
		return prefix + quotedTargets + " are in plain view or outside the image: move the camera" + alternatives
	}
}

// listPartNames returns a selector entry for each of the first few draws.
func listPartNames(layout *scene.Layout) []string {
	var names []string
	for index, draw := range layout.Draws[:min(len(layout.Draws), maxProbedTargets)] {
		object := layout.Objects[draw.Object]
		name := cmp.Or(layout.DrawMaterial(index).Name, object.Name, "#"+strconv.Itoa(object.Node))
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
