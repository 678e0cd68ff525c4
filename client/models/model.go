// Package models finds and reads the local model files that a command processes.
package models

import (
	"path/filepath"
	"strings"

	"glimpse/model/vfs"
)

// Model is a model file on disk. The zero value stands for the scene that a request specifies itself.
type Model struct {
	Path string
	// BaseDirectory is the directory that was searched, or else the model's own directory.
	BaseDirectory string
}

// NewModel returns the model at a path that the user named.
func NewModel(path string) Model {
	return Model{Path: path, BaseDirectory: filepath.Dir(path)}
}

// GetRelativePath returns Path relative to BaseDirectory.
func (m Model) GetRelativePath() string {
	relativePath, _ := filepath.Rel(m.BaseDirectory, m.Path) // Path is inside BaseDirectory.
	return relativePath
}

// GetRelativeStem returns the relative path without its extension.
func (m Model) GetRelativeStem() string {
	return strings.TrimSuffix(m.GetRelativePath(), filepath.Ext(m.Path))
}

// Read reads the model and the files that it references. These must be inside root if that contains the model, and
// otherwise inside BaseDirectory. root may be empty.
func (m Model) Read(root string) (vfs.DiskBundle, error) {
	if m.Path == "" {
		return vfs.DiskBundle{}, nil
	}
	return Gather(m.Path, root, m.BaseDirectory)
}
