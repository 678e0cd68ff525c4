package scanner

import (
	"regexp"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/scene"
)

// Surface is the type of ground that a draw represents. The values are those of surface.glsl.
type Surface uint32

// The surface types.
const (
	SurfaceGround Surface = iota
	SurfaceSlippery
	SurfaceWater
	SurfaceFoliage
)

// String returns the surface's name in extras.surface and in the report.
func (s Surface) String() string { return [...]string{"ground", "slippery", "water", "foliage"}[s] }

var (
	// surfacesByPrecedence is in ascending order, so that "lake ice" is slippery.
	surfacesByPrecedence = []Surface{SurfaceFoliage, SurfaceWater, SurfaceSlippery, SurfaceGround}

	surfaceKeywords = map[Surface][]string{
		SurfaceSlippery: {"ice", "slippery"},
		SurfaceWater:    {"water", "river", "lake", "sea", "ocean"},
		SurfaceFoliage:  {"grass", "bush", "bushes", "foliage"},
	}
	// notWaterKeywords exclude names such as "river bed" and "sea wall".
	notWaterKeywords = []string{
		"bed", "floor", "bottom", "bank", "shore", "rock", "rocks", "stone", "stones", "wall", "bridge",
	}
	// wordPattern splits at anything but a letter, and before a capital: "DeepWater_01" has two words.
	wordPattern = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
)

// AssignSurfaces returns the surface of each draw. Selectors override extras.surface, which overrides keywords in
// names. A surface whose selector is not nil is assigned only by that selector.
func AssignSurfaces(layout *scene.Layout, selectors map[Surface][]string) ([]Surface, error) {
	surfaces := make([]Surface, len(layout.Draws))
	assign := func(surface Surface, isSelected []bool) {
		for draw := range isSelected {
			if isSelected[draw] {
				surfaces[draw] = surface
			}
		}
	}

	for _, surface := range surfacesByPrecedence {
		if selectors[surface] == nil && surface != SurfaceGround {
			assign(surface, layout.Match(surface.matchesName))
		}
	}
	for _, surface := range surfacesByPrecedence {
		if selectors[surface] == nil {
			assign(surface, layout.Match(surface.matchesExtras))
		}
	}
	for _, surface := range surfacesByPrecedence {
		isSelected, err := layout.Select(selectors[surface])
		if err != nil {
			return nil, apperr.WithFieldPath(surface.String(), err)
		}
		assign(surface, isSelected)
	}
	return surfaces, nil
}

func (s Surface) matchesName(name string, _ scene.Extras) bool {
	words := wordPattern.FindAllString(name, -1)
	containsAny := func(keywords []string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains(keywords, strings.ToLower(word))
		})
	}
	return containsAny(surfaceKeywords[s]) && (s != SurfaceWater || !containsAny(notWaterKeywords))
}

func (s Surface) matchesExtras(_ string, extras scene.Extras) bool {
	value, _ := extras["surface"].(string)
	return strings.EqualFold(value, s.String())
}

// captureLayer returns the surface whose layer of the overhead capture contains s.
func (s Surface) captureLayer() Surface {
	if s == SurfaceSlippery {
		return SurfaceGround
	}
	return s
}
