package scene

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"glimpse/internal/apperr"
)

// Predicate tests the name and extras of a node, mesh, material or placement.
type Predicate = func(name string, extras Extras) bool

// Select reports for each draw whether any entry of selector matches it. An entry is one of:
//
//   - a node index in the main model, such as "#2";
//   - a glob, with * and ?, on the names of nodes, meshes, materials and placements;
//   - "extras.KEY" or "extras.KEY=value";
//   - "@lines" or "@points", for all primitives of that topology, if there are any.
//
// An entry that matches a node also matches its descendants. Any other entry that matches no draw is an error.
func (l *Layout) Select(selector []string) ([]bool, error) {
	selected := make([]bool, len(l.Draws))
	for _, entry := range selector {
		matched, err := l.matchEntry(entry)
		if err != nil {
			return nil, err
		}
		for draw := range selected {
			selected[draw] = selected[draw] || matched[draw]
		}
	}
	return selected, nil
}

var topologiesByKeyword = map[string]Topology{"@lines": Lines, "@points": Points}

func (l *Layout) matchEntry(entry string) ([]bool, error) {
	if topology, ok := topologiesByKeyword[entry]; ok {
		matched := make([]bool, len(l.Draws))
		for i, draw := range l.Draws {
			matched[i] = draw.Primitive.Topology == topology
		}
		return matched, nil
	}

	mainNode, _ := parseIndex(entry)
	matched := l.matchDraws(Matcher(entry), mainNode)
	if !slices.Contains(matched, true) {
		return nil, l.newNoMatchError(entry)
	}
	return matched, nil
}

// Match reports for each draw whether its material, mesh, node, an ancestor node or its placement satisfies predicate.
func (l *Layout) Match(predicate Predicate) []bool {
	return l.matchDraws(predicate, None)
}

// matchDraws is Match, and also matches mainNode, which is a node of the main model or None.
func (l *Layout) matchDraws(predicate Predicate, mainNode int) []bool {
	placementMatches := make([]modelMatches, len(l.Placements))
	for i := range l.Placements {
		placementMatches[i] = l.matchPlacement(i, predicate, mainNode)
	}

	matched := make([]bool, len(l.Draws))
	for i, draw := range l.Draws {
		object := &l.Objects[draw.Object]
		mesh := l.objectModel(draw.Object).Nodes[object.Node].Mesh
		matches := &placementMatches[object.Placement]
		matched[i] = matches.nodes[object.Node] || matches.meshes[mesh] || matches.materials[draw.Material]
	}
	return matched
}

// modelMatches records which nodes, meshes and materials of a model match.
type modelMatches struct {
	nodes, meshes, materials []bool
}

func (l *Layout) matchPlacement(placementIndex int, predicate Predicate, mainNode int) modelMatches {
	placement := &l.Placements[placementIndex]
	model := placement.Model
	matches := modelMatches{
		nodes:     make([]bool, len(model.Nodes)),
		meshes:    make([]bool, len(model.Meshes)),
		materials: make([]bool, len(model.Materials)),
	}

	matchesAll := placement.Name != "" && predicate(placement.Name, nil)
	for _, index := range l.sceneNodes[placementIndex] {
		node := &model.Nodes[index]
		isMainNode := placementIndex == mainPlacement && index == mainNode
		if matchesAll || matches.nodes[index] || isMainNode || predicate(node.Name, node.Extras) {
			matches.nodes[index] = true
			for _, child := range node.Children {
				matches.nodes[child] = true
			}
		}
	}

	for i := range model.Meshes {
		matches.meshes[i] = predicate(model.Meshes[i].Name, model.Meshes[i].Extras)
	}
	for i := range model.Materials {
		matches.materials[i] = predicate(model.Materials[i].Name, model.Materials[i].Extras)
	}
	return matches
}

// Matcher returns the predicate for one entry of a selector. See [Layout.Select].
func Matcher(entry string) Predicate {
	property, ok := strings.CutPrefix(entry, "extras.")
	if !ok {
		return newGlobPredicate(entry)
	}

	key, value, hasValue := strings.Cut(property, "=")
	return func(name string, extras Extras) bool {
		if name == entry {
			return true
		}
		if hasValue {
			return extras.hasValue(key, value)
		}
		return extras.Has(key)
	}
}

// newGlobPredicate returns a predicate on names. It matches nothing if glob is empty or is not valid UTF-8.
func newGlobPredicate(glob string) Predicate {
	pattern := regexp.QuoteMeta(normalizeName(glob))
	pattern = strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(pattern)
	expression, err := regexp.Compile(`(?s)^` + pattern + `$`)
	if glob == "" || err != nil {
		return func(string, Extras) bool { return false }
	}
	return func(name string, _ Extras) bool { return expression.MatchString(normalizeName(name)) }
}

// Has reports whether key has a value other than false, 0, "" or null.
func (e Extras) Has(key string) bool {
	value := e[key]
	return value != nil && value != false && value != 0.0 && value != ""
}

// hasValue reports whether the value of key equals text. A number is compared numerically.
func (e Extras) hasValue(key, text string) bool {
	if number, ok := e[key].(float64); ok {
		parsed, err := strconv.ParseFloat(text, 64)
		return err == nil && parsed == number
	}
	return e[key] != nil && fmt.Sprint(e[key]) == text
}

func (l *Layout) newNoMatchError(entry string) error {
	var names []string
	l.Match(func(name string, _ Extras) bool {
		names = append(names, name)
		return false
	})
	suggestions := formatSuggestions(entry, names)
	return apperr.Invalid("%.80q selects nothing that is drawn: the scene has %s", entry, suggestions)
}
