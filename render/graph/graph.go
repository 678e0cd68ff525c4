// Package graph orders the passes of a frame, culls those that no output needs, and confines each pass to the
// resources that it declares. It makes no GL call. The design follows Yuriy O'Donnell, "FrameGraph: Extensible
// Rendering Architecture in Frostbite" (2017).
package graph

import (
	"cmp"
	"fmt"
	"slices"
)

// Phase orders passes. Passes of the same phase keep the order in which they are given to Compile.
type Phase int

// The phases of a frame, in execution order. The After and Before phases are insertion points for effects.
const (
	Prepass       Phase = iota // shadow maps and other inputs of shading
	Tiled                      // passes that share the camera's rasterization, tile by tile
	Lighting                   // full-frame additions to the scene's lighting
	AfterLighting              // replacements of the lit scene
	AfterOpaque                // overlays that later effects treat as part of the scene
	BeforeToneMap              // the last changes to linear color
	Bloom
	ToneMap
	AfterToneMap // changes to the 8-bit image
	Output       // conversion to each output's pixel format
)

// Declaration describes a pass to the graph. A pass that modifies a resource lists it in both Reads and Writes.
// A pass that lists it only in Writes replaces it, which makes earlier writers unnecessary.
type Declaration struct {
	Name   string // the label in reports and metrics
	Phase  Phase
	Reads  []Resource
	Writes []Resource
	// HasSideEffects keeps the pass even if nothing reads what it writes.
	HasSideEffects bool
}

// Declare returns d. A type that embeds a Declaration therefore implements Pass.
func (d Declaration) Declare() Declaration { return d }

// Pass is anything that Compile can schedule.
type Pass interface{ Declare() Declaration }

// Step is a scheduled pass.
type Step[P Pass] struct {
	Pass P
	// LastUses lists the resources of Pass that are not roots and that no later step needs.
	LastUses []Resource
}

// Compile returns the passes that roots depend on, in execution order. It fails if one of them reads a resource that
// no earlier pass writes, or if no pass writes a root.
func Compile[P Pass](passes []P, roots ...Resource) ([]Step[P], error) {
	sorted := slices.SortedStableFunc(slices.Values(passes), func(a, b P) int {
		return cmp.Compare(a.Declare().Phase, b.Declare().Phase)
	})

	// readers maps each resource whose current value is needed to the name of a pass that needs it.
	readers := map[Resource]string{}
	for _, root := range roots {
		readers[root] = "the output"
	}
	isNeeded := func(resource Resource) bool {
		_, ok := readers[resource]
		return ok
	}

	var steps []Step[P]
	for _, pass := range slices.Backward(sorted) {
		declaration := pass.Declare()
		if !declaration.HasSideEffects && !slices.ContainsFunc(declaration.Writes, isNeeded) {
			continue
		}
		lastUses := slices.DeleteFunc(slices.Concat(declaration.Reads, declaration.Writes), isNeeded)
		steps = append(steps, Step[P]{Pass: pass, LastUses: lastUses})
		for _, resource := range declaration.Writes {
			delete(readers, resource)
		}
		for _, resource := range declaration.Reads {
			readers[resource] = "pass " + declaration.Name
		}
	}
	for resource, reader := range readers {
		return nil, fmt.Errorf("render graph: %s reads %q, which no earlier pass writes", reader, resource)
	}
	slices.Reverse(steps)
	return steps, nil
}
