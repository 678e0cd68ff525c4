package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"glimpse/model/format"
)

// DiskBundle is a model and the files that it references, read from disk.
type DiskBundle struct {
	// Files has names relative to the deepest directory that contains them all.
	Files Bundle
	// Paths holds the path on disk of each of Files.
	Paths []string
	// Warnings names each reference that was not read because it is hidden or outside the root.
	Warnings []string
}

// Gather reads the file at modelPath and the files that it references. The model may be untrusted, so Gather reads
// only inside the first of roots that contains the model, or else inside the model's directory, also through symbolic
// links, and reads no hidden file. A missing reference is not an error here; model.Load reports it if the model needs
// the file.
func Gather(modelPath string, roots ...string) (DiskBundle, error) {
	findReferences := func(file File) []string { return format.FindReferences(file.Name, file.Data) }
	return GatherWith(findReferences, modelPath, roots...)
}

// GatherWith is Gather for a format whose references findReferences returns.
func GatherWith(findReferences func(File) []string, modelPath string, roots ...string) (DiskBundle, error) {
	directory, modelName := selectRoot(modelPath, roots)
	root, err := openDiskRoot(directory, modelName)
	if err != nil {
		return DiskBundle{}, err
	}
	defer root.root.Close()

	g := &gatherer{root: root, isAdded: map[string]bool{}}
	g.locator = Locator{Stat: g.statFile, List: root.listDirectory}
	if err := g.addFile(modelName); err != nil {
		return DiskBundle{}, err
	}

	for i := 0; i < len(g.bundle.Files); i++ {
		if file := g.bundle.Files[i]; i == 0 || format.IsMaterialLibrary(file.Name) {
			if err := g.addReferences(file.Name, findReferences(file)); err != nil {
				return DiskBundle{}, err
			}
		}
	}

	g.bundle.trimCommonDirectories()
	return g.bundle, nil
}

// gatherer is the state of one call of Gather.
type gatherer struct {
	root       *diskRoot
	locator    Locator
	bundle     DiskBundle
	isAdded    map[string]bool
	refusalErr error // set by statFile
}

func (g *gatherer) statFile(name string) (fs.FileInfo, error) {
	info, err := g.root.statFile(name)
	if errors.Is(err, errFileRefused) {
		g.refusalErr = err
	}
	return info, err
}

// locateFile is like Locator.Locate, and adds a warning if the file may exist but must not be read.
func (g *gatherer) locateFile(referrerName, uri string) (name string, found bool) {
	g.refusalErr = nil
	if name, found := g.locator.Locate(referrerName, uri); found {
		return name, true
	}

	if g.refusalErr != nil {
		g.bundle.Warnings = append(g.bundle.Warnings, g.refusalErr.Error())
	} else if strings.HasPrefix(path.Join(path.Dir(referrerName), toSlash(uri)), "../") {
		warning := fmt.Sprintf("%.200q is not read: it is outside %s (see --root)", uri, g.root.root.Name())
		g.bundle.Warnings = append(g.bundle.Warnings, warning)
	}
	return "", false
}

func (g *gatherer) addReferences(referrerName string, uris []string) error {
	for _, uri := range uris {
		if name, found := g.locateFile(referrerName, uri); found && !g.isAdded[name] {
			if err := g.addFile(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *gatherer) addFile(name string) error {
	g.isAdded[name] = true
	data, err := g.root.readFile(name)
	if err != nil {
		return err
	}
	g.bundle.Files = append(g.bundle.Files, File{Name: name, Data: data})
	g.bundle.Paths = append(g.bundle.Paths, filepath.Join(g.root.root.Name(), name))
	return nil
}

// selectRoot returns the directory that bounds the references of a model, and the model's path relative to it.
// It ignores empty roots.
func selectRoot(modelPath string, roots []string) (root, modelName string) {
	// Abs fails only without a working directory. Its empty result then fails in Rel.
	absoluteModelPath, _ := filepath.Abs(modelPath)
	for _, candidate := range roots {
		absoluteRoot, _ := filepath.Abs(candidate)
		relativePath, err := filepath.Rel(absoluteRoot, absoluteModelPath)
		if candidate != "" && err == nil && filepath.IsLocal(relativePath) {
			return absoluteRoot, filepath.ToSlash(relativePath)
		}
	}
	return filepath.Dir(absoluteModelPath), filepath.Base(modelPath)
}

// trimCommonDirectories removes the leading directories that all names share, so that the names do not depend on
// the root.
func (b *DiskBundle) trimCommonDirectories() {
	for {
		directory, _, isNested := strings.Cut(b.Files[0].Name, "/")
		prefix := directory + "/"
		isOutside := func(file File) bool { return !strings.HasPrefix(file.Name, prefix) }
		if !isNested || slices.ContainsFunc(b.Files, isOutside) {
			return
		}
		for i := range b.Files {
			b.Files[i].Name = strings.TrimPrefix(b.Files[i].Name, prefix)
		}
	}
}
