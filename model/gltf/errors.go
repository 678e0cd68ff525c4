package gltf

import (
	"errors"
	"fmt"

	"glimpse/internal/apperr"
)

// pathError is an error at a property path, such as meshes[2].primitives[0].indices. Each caller prepends its part of
// the path as the error propagates.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return e.path + ": " + e.err.Error() }

// withProperty prepends property to the path of err. It returns nil if err is nil.
func withProperty(property string, err error) error {
	if err == nil || property == "" {
		return err
	}
	if inner, ok := errors.AsType[*pathError](err); ok {
		return &pathError{path: property + "." + inner.path, err: inner.err}
	}
	return &pathError{path: property, err: err}
}

// withElement prepends array[index] to the path of err. It returns nil if err is nil.
func withElement[T ~int](array string, index T, err error) error {
	if err == nil {
		return nil
	}
	return withProperty(fmt.Sprintf("%s[%d]", array, index), err)
}

// flattenPath moves the path of err into its message, so that a caller starts a new path. Use it where the path begins
// at the top level of the document: "meshes[0].primitives[0].indices: accessors[1]: ...".
func flattenPath(err error) error {
	if inner, ok := errors.AsType[*pathError](err); ok {
		return apperr.WithFieldPath(inner.path, inner.err)
	}
	return err
}

// checkIndex checks that index, unless it is nil, is within the document's array of the given name and length.
func checkIndex(property string, index *jsonInt, array string, length int) error {
	if index == nil || int(*index) < length {
		return nil
	}
	return withProperty(property, apperr.Invalid("there is no %s[%d]: the file has %d", array, *index, length))
}
