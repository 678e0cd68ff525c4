package graph

import "fmt"

// Resource identifies a value that passes exchange. Every Handle is a Resource.
type Resource interface {
	fmt.Stringer
	isResource()
}

// Handle identifies a resource of type T. Handles with the same type and name are equal.
type Handle[T any] struct{ name string }

// NewHandle returns the handle of the resource of type T called name.
func NewHandle[T any](name string) Handle[T] { return Handle[T]{name: name} }

// String returns the resource's name.
func (h Handle[T]) String() string { return h.name }

func (Handle[T]) isResource() {}
