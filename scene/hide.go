package scene

import (
	"slices"

	"glimpse/internal/apperr"
)

// Without returns a layout that lacks the draws that selector matches. See [Layout.Select].
func (l *Layout) Without(selector []string) (*Layout, error) {
	isHidden, err := l.Select(selector)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(isHidden, true) {
		return l, nil
	}
	if !slices.Contains(isHidden, false) {
		return nil, apperr.Invalid("the selector matches everything in the scene, so there is nothing to draw")
	}
	filtered := l.filterDraws(l.Placements, func(draw int) bool { return !isHidden[draw] })
	return filtered, filtered.initialize()
}

// filterDraws returns an uninitialized layout of the draws that filter accepts. placements replaces l.Placements or a
// prefix of it.
func (l *Layout) filterDraws(placements []Placement, filter func(draw int) bool) *Layout {
	filtered := &Layout{Placements: placements, Warnings: l.Warnings, sceneNodes: l.sceneNodes}
	previousObject := None
	for index, draw := range l.Draws {
		if !filter(index) {
			continue
		}
		if draw.Object != previousObject {
			previousObject = draw.Object
			filtered.Objects = append(filtered.Objects, l.Objects[draw.Object])
			filtered.firstDraws = append(filtered.firstDraws, len(filtered.Draws))
		}
		draw.Object = len(filtered.Objects) - 1
		filtered.Draws = append(filtered.Draws, draw)
		filtered.triangleCount += draw.Primitive.Topology.Triangles(len(draw.Primitive.Indices))
	}
	filtered.firstDraws = append(filtered.firstDraws, len(filtered.Draws))
	return filtered
}
