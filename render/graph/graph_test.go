package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimpse/render/graph"
)

var (
	shadow = graph.NewHandle[int]("shadow")
	color  = graph.NewHandle[int]("color")
	final  = graph.NewHandle[int]("final")
	depth  = graph.NewHandle[int]("depth")
)

type resources = []graph.Resource

// newPasses returns a small frame's passes, deliberately out of phase order.
func newPasses() []graph.Declaration {
	return []graph.Declaration{
		{Name: "tone_map", Phase: graph.ToneMap, Reads: resources{color}, Writes: resources{final}},
		{Name: "shade", Phase: graph.Tiled, Reads: resources{shadow}, Writes: resources{color}},
		{Name: "overlay", Phase: graph.AfterOpaque, Reads: resources{color}, Writes: resources{color}},
		{Name: "shadow", Phase: graph.Prepass, Writes: resources{shadow}},
		{Name: "depth", Phase: graph.ToneMap, Writes: resources{depth}},
	}
}

func TestCompile_OrdersAndCullsPasses(t *testing.T) {
	unlit := graph.Declaration{Name: "unlit", Phase: graph.Lighting, Writes: resources{color}}
	report := graph.Declaration{Name: "report", Phase: graph.Output, HasSideEffects: true}
	for _, test := range []struct {
		extraPasses []graph.Declaration
		roots       resources
		expected    string
	}{
		{roots: resources{final}, expected: "shadow shade overlay tone_map"},
		{roots: resources{depth}, expected: "depth"},
		{roots: resources{depth, final}, expected: "shadow shade overlay tone_map depth"},
		{extraPasses: []graph.Declaration{unlit}, roots: resources{final}, expected: "unlit overlay tone_map"},
		{extraPasses: []graph.Declaration{report}, roots: resources{depth}, expected: "depth report"},
	} {
		steps, err := graph.Compile(append(newPasses(), test.extraPasses...), test.roots...)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, step := range steps {
			names = append(names, step.Pass.Name)
		}
		if actual := strings.Join(names, " "); actual != test.expected {
			t.Errorf("roots %v: passes are %q, expected %q", test.roots, actual, test.expected)
		}
	}
}

func TestCompile_RejectsMissingProducer(t *testing.T) {
	_, err := graph.Compile(newPasses()[:3], final)
	if err == nil || !strings.Contains(err.Error(), `pass shade reads "shadow"`) {
		t.Errorf("without the shadow pass the error is %v", err)
	}
	if _, err := graph.Compile(newPasses(), graph.NewHandle[string]("final")); err == nil {
		t.Error("a root of another type matched the handle of the same name")
	}
}

func TestStore_ReleasesAfterLastReader(t *testing.T) {
	steps, err := graph.Compile(newPasses(), final)
	if err != nil {
		t.Fatal(err)
	}
	var events []string
	store := graph.NewStore(func(value any) { events = append(events, fmt.Sprint("release ", value)) })
	for index, step := range steps {
		events = append(events, step.Pass.Name)
		store.Scope(step.Pass).Set(step.Pass.Writes[0].(graph.Handle[int]), index)
		store.Release(step.LastUses)
	}
	expected := []string{"shadow", "shade", "release 0", "overlay", "tone_map", "release 2"}
	if !slices.Equal(events, expected) {
		t.Errorf("events are %q, expected %q", events, expected)
	}
}

func TestScope_RejectsUndeclaredAccess(t *testing.T) {
	store := graph.NewStore(func(any) {})
	store.Scope(graph.Declaration{Writes: resources{depth}}).Set(depth, 1)
	scope := store.Scope(graph.Declaration{Name: "shade", Reads: resources{shadow}})
	for expected, access := range map[string]func(){
		`reads "depth" without declaring it`:   func() { scope.Get(depth) },
		`writes "shadow" without declaring it`: func() { scope.Set(shadow, 1) },
		`reads "shadow" before it is set`:      func() { scope.Get(shadow) },
	} {
		t.Run(expected, func(t *testing.T) {
			defer func() {
				if actual := fmt.Sprint(recover()); !strings.Contains(actual, expected) {
					t.Errorf("the panic value is %q", actual)
				}
			}()
			access()
		})
	}
}
