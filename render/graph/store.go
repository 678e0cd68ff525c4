package graph

import (
	"fmt"
	"slices"
)

// Store holds the values of one frame's resources.
type Store struct {
	values  map[Resource]any
	release func(value any)
}

// NewStore returns an empty store. It calls release with each value after that value's last use.
func NewStore(release func(value any)) *Store {
	return &Store{values: map[Resource]any{}, release: release}
}

// Release removes resources from the store. The caller passes Step.LastUses after it has executed the step.
func (s *Store) Release(resources []Resource) {
	for _, resource := range resources {
		if value, ok := s.values[resource]; ok {
			delete(s.values, resource)
			s.release(value)
		}
	}
}

// Scope returns the view of the store that pass may use.
func (s *Store) Scope(pass Pass) Scope {
	return Scope{store: s, declaration: pass.Declare()}
}

// Scope gives a pass access to the resources that it declared. Any other access is a programming error, and panics.
type Scope struct {
	store       *Store
	declaration Declaration
}

// Get returns the value of a resource that the pass reads or has written.
func (s Scope) Get[T any](handle Handle[T]) T {
	resource := Resource(handle)
	if !slices.Contains(s.declaration.Reads, resource) && !slices.Contains(s.declaration.Writes, resource) {
		panic(fmt.Errorf("render graph: pass %s reads %q without declaring it", s.declaration.Name, handle))
	}
	value, ok := s.store.values[resource]
	if !ok {
		panic(fmt.Errorf("render graph: pass %s reads %q before it is set", s.declaration.Name, handle))
	}
	return value.(T)
}

// Set stores the value of a resource that the pass writes, and returns value.
func (s Scope) Set[T any](handle Handle[T], value T) T {
	if !slices.Contains(s.declaration.Writes, Resource(handle)) {
		panic(fmt.Errorf("render graph: pass %s writes %q without declaring it", s.declaration.Name, handle))
	}
	s.store.values[handle] = value
	return value
}
