package xray

import (
	"slices"

	"glimpse/internal/apperr"
	"glimpse/scene"
)

const (
	// extrasKey marks a default target in a node's extras.
	extrasKey = "xray"
	// maxSelectorEntries limits the cost of matching each entry against every name in the scene.
	maxSelectorEntries = 4096
)

// target is a set of draws that is revealed, patterned and reported as a unit.
type target struct {
	name       string
	groupIndex int
	draws      []int // in ascending order
}

// targetKey identifies a target within a group. An index that does not apply is scene.None.
type targetKey struct{ placement, node, object int }

func computeBounds(pose *scene.Pose, draws []int) scene.Box {
	bounds := scene.EmptyBox()
	for _, draw := range draws {
		bounds = bounds.Union(pose.DrawBounds(draw))
	}
	return bounds
}

// targetSet holds the targets of all groups.
type targetSet struct {
	list        []target
	drawTargets []int32 // the index in list of each draw, or scene.None
	// emptyGroups holds the field paths of the selectors that add no target.
	emptyGroups []string
	// isSkinnedDefault is set if a group without a selector has selected the skinned meshes.
	isSkinnedDefault bool
}

func newSingleTargetSet(layout *scene.Layout, t target) targetSet {
	set := targetSet{list: []target{t}, drawTargets: slices.Repeat([]int32{scene.None}, len(layout.Draws))}
	for _, draw := range t.draws {
		set.drawTargets[draw] = 0
	}
	return set
}

// findTargets assigns each draw to the first group that selects it. The result may have no target.
func findTargets(layout *scene.Layout, groups []Group) (targetSet, error) {
	entryCount := 0
	for _, group := range groups {
		entryCount += len(group.Selector)
	}
	if entryCount > maxSelectorEntries {
		return targetSet{}, apperr.Invalid("groups: the selectors have %d entries in total, and the maximum is %d; "+
			"match several names with * or extras.KEY", entryCount, maxSelectorEntries)
	}

	set := targetSet{drawTargets: slices.Repeat([]int32{scene.None}, len(layout.Draws))}
	skeletonRoots := findSkeletonRoots(layout)
	for index, group := range groups {
		isSelected, err := set.selectDraws(layout, group.Selector, skeletonRoots)
		if err != nil {
			return targetSet{}, apperr.WithFieldPath(group.SelectorFieldPath, err)
		}
		previousCount := len(set.list)
		set.addTargets(index, isSelected, newTargetGrouper(layout, group.Selector, skeletonRoots))
		if len(set.list) == previousCount {
			set.emptyGroups = append(set.emptyGroups, group.SelectorFieldPath)
		}
	}
	return set, nil
}

// selectDraws applies selector. If that is empty it selects by extrasKey, or else skinned meshes and their attachments.
func (s *targetSet) selectDraws(layout *scene.Layout, selector []string, skeletonRoots []int) ([]bool, error) {
	if len(selector) > 0 {
		return layout.Select(selector)
	}
	isSelected := layout.Match(func(_ string, extras scene.Extras) bool { return extras.Has(extrasKey) })
	if slices.Contains(isSelected, true) {
		return isSelected, nil
	}
	for index, draw := range layout.Draws {
		isSelected[index] = skeletonRoots[draw.Object] != scene.None
	}
	s.isSkinnedDefault = slices.Contains(isSelected, true)
	return isSelected, nil
}

// addTargets adds the selected draws that are not yet in a target.
func (s *targetSet) addTargets(groupIndex int, isSelected []bool, grouper targetGrouper) {
	indicesByKey := map[targetKey]int32{}
	for drawIndex, draw := range grouper.layout.Draws {
		if !isSelected[drawIndex] || s.drawTargets[drawIndex] != scene.None {
			continue
		}
		key, name := grouper.identifyTarget(draw.Object)
		index, exists := indicesByKey[key]
		if !exists {
			index = int32(len(s.list))
			indicesByKey[key] = index
			s.list = append(s.list, target{name: name, groupIndex: groupIndex})
		}
		s.drawTargets[drawIndex] = index
		s.list[index].draws = append(s.list[index].draws, drawIndex)
	}
}
