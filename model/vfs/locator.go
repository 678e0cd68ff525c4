package vfs

import (
	"io/fs"
	"path"
	"strings"
)

// Locator finds the files that a model references in a directory tree. Paths are slash-separated and relative to the
// root of the tree.
type Locator struct {
	Stat func(name string) (fs.FileInfo, error)
	// List returns the names of the entries of directory, or nil if it cannot be read. It is called at most once for
	// each directory.
	List func(directory string) []string

	directories map[string]*nameIndex
}

// Locate returns the regular file that uri, which occurs in the file modelName, refers to. Each path element may match
// approximately. The last fallback is the file with the same base name in the model's directory.
func (l *Locator) Locate(modelName, uri string) (name string, found bool) {
	candidates := ListCandidatePaths(modelName, uri)
	fallback := path.Join(path.Dir(modelName), path.Base(candidates[0]))
	for _, candidate := range append(candidates, fallback) {
		if name, found := l.resolvePath(candidate); found {
			return name, true
		}
	}
	return "", false
}

func (l *Locator) resolvePath(name string) (resolved string, found bool) {
	resolved = "."
	var info fs.FileInfo
	for element := range strings.SplitSeq(name, "/") {
		var err error
		resolved, info, err = l.resolveElement(resolved, element)
		if err != nil {
			return "", false
		}
	}
	return resolved, info.Mode().IsRegular()
}

// resolveElement returns the path of the entry of directory that matches element exactly or approximately.
func (l *Locator) resolveElement(directory, element string) (string, fs.FileInfo, error) {
	name := path.Join(directory, element)
	if info, err := l.Stat(name); err == nil {
		return name, info, nil
	}

	match, err := l.getDirectoryIndex(directory).findName([]string{element})
	if err != nil {
		return "", nil, err
	}
	name = path.Join(directory, match)
	info, err := l.Stat(name)
	return name, info, err
}

func (l *Locator) getDirectoryIndex(directory string) *nameIndex {
	if l.directories == nil {
		l.directories = map[string]*nameIndex{}
	}
	if l.directories[directory] == nil {
		l.directories[directory] = newNameIndex(l.List(directory))
	}
	return l.directories[directory]
}
