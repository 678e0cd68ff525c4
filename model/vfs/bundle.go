// Package vfs holds the files of one input in memory, and resolves the URIs in a model to those files.
package vfs

// File is one file of an input. Name is a slash-separated path.
type File struct {
	Name string
	Data []byte
}

// Bundle is all the files that one input may read. The first is the file that the request named (a model, a zip or
// an image); the others are the files that it may reference.
type Bundle []File
