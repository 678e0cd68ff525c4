package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

var errFileRefused = errors.New("is not read")

// diskRoot is a directory tree from which an untrusted model may read files.
type diskRoot struct {
	root *os.Root // its name is absolute and contains no symbolic link
	// modelName is relative to the root. The user chose it, so its elements may be hidden.
	modelName string
}

func openDiskRoot(directory, modelName string) (*diskRoot, error) {
	realDirectory, err := filepath.EvalSymlinks(directory)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(realDirectory)
	if err != nil {
		return nil, err
	}
	return &diskRoot{root: root, modelName: modelName}, nil
}

// resolveName returns the root-relative path of name without symbolic links. The error wraps errFileRefused if that
// path is outside the root or hidden. os.Root alone would follow a link to a hidden file, and would reject an absolute
// link that stays inside the root.
func (d *diskRoot) resolveName(name string) (string, error) {
	realPath, err := filepath.EvalSymlinks(filepath.Join(d.root.Name(), name))
	if err != nil {
		return "", err
	}
	resolved, err := filepath.Rel(d.root.Name(), realPath)
	if err != nil || !filepath.IsLocal(resolved) {
		return "", fmt.Errorf("%.200q %w: it links to a path outside %s (see --root)",
			name, errFileRefused, d.root.Name())
	}
	if d.isHidden(filepath.ToSlash(resolved)) {
		return "", fmt.Errorf("%.200q %w: it is hidden, or links to a hidden path", name, errFileRefused)
	}
	return resolved, nil
}

// isHidden reports whether name has an element that starts with a dot, other than the model and its ancestors.
func (d *diskRoot) isHidden(name string) bool {
	for ; name != "." && !strings.HasPrefix(d.modelName+"/", name+"/"); name = path.Dir(name) {
		if strings.HasPrefix(path.Base(name), ".") {
			return true
		}
	}
	return false
}

func (d *diskRoot) statFile(name string) (fs.FileInfo, error) {
	resolved, err := d.resolveName(name)
	if err != nil {
		return nil, err
	}
	return d.root.Stat(resolved)
}

// readFile reads a regular file. Reading a FIFO or a device could block forever.
func (d *diskRoot) readFile(name string) ([]byte, error) {
	resolved, err := d.resolveName(name)
	if err != nil {
		return nil, err
	}
	if info, err := d.root.Stat(resolved); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%.200q is not a regular file", name)
	}
	return d.root.ReadFile(resolved)
}

// listDirectory returns nil if directory cannot be read.
func (d *diskRoot) listDirectory(directory string) []string {
	resolved, err := d.resolveName(directory)
	if err != nil {
		return nil
	}
	file, err := d.root.Open(resolved)
	if err != nil {
		return nil
	}
	defer file.Close()
	names, _ := file.Readdirnames(0)
	return names
}
