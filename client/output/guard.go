package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"glimpse/client/models"
)

// Inputs lists the files that a command reads.
type Inputs struct {
	Models []models.Model
	Root   string   // as for models.Model.Read
	Paths  []string // the files other than Models and their references
}

// Guard prevents a command from replacing or deleting its own inputs. It is safe for concurrent use.
type Guard struct {
	mutex sync.Mutex
	// inputs is keyed by size and time, so that os.SameFile is called for few candidates. Paths cannot be compared,
	// because of symbolic links and case-insensitive file systems.
	inputs map[fileKey][]inputFile
}

type fileKey struct{ size, modificationTime int64 }

func newFileKey(info fs.FileInfo) fileKey {
	return fileKey{size: info.Size(), modificationTime: info.ModTime().UnixNano()}
}

type inputFile struct {
	info       fs.FileInfo
	readerName string // the model that reads the file, or "the request"
}

// NewGuard returns a guard for writes to outputPaths, or an error if one of reportPaths is an input or an output. It
// must be called before the first write. It reads every model to find its references, unless none of the paths exists
// in a directory that a model may read.
func NewGuard(inputs Inputs, outputPaths, reportPaths []string) (*Guard, error) {
	g := &Guard{inputs: map[fileKey][]inputFile{}}
	g.addInputs(inputs.Paths, "the request")
	if inputs.canReadAny(slices.Concat(outputPaths, reportPaths)) {
		g.addModels(inputs)
	}

	for _, reportPath := range reportPaths {
		if err := g.CheckNotInput(reportPath); err != nil {
			return nil, fmt.Errorf("--report: %w", err)
		}
		absolutePath := getAbsolutePath(reportPath)
		if slices.ContainsFunc(outputPaths, func(path string) bool { return getAbsolutePath(path) == absolutePath }) {
			return nil, fmt.Errorf("--report: %s is also an output", reportPath)
		}
	}
	return g, nil
}

func (g *Guard) addModels(inputs Inputs) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, model := range inputs.Models {
		group.Go(func() error {
			bundle, _ := model.Read(inputs.Root) // The error is reported when the model is processed.
			g.addInputs(append(bundle.Paths, model.Path), model.Path)
			return nil
		})
	}
	_ = group.Wait()
}

// canReadAny reports whether one of paths exists in a directory from which a model may read. It ignores letter
// case, as some file systems do.
func (inputs Inputs) canReadAny(paths []string) bool {
	directories := map[string]bool{inputs.Root: true}
	for _, model := range inputs.Models {
		directories[model.BaseDirectory] = true
	}
	delete(directories, "")

	realDirectories := directorySet{}
	for directory := range directories {
		realDirectory, _ := filepath.EvalSymlinks(getAbsolutePath(directory)) // A missing directory has no inputs.
		realDirectories[strings.ToLower(realDirectory)] = true
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		realPath, err := filepath.EvalSymlinks(getAbsolutePath(path))
		return err == nil && realDirectories.containsPath(strings.ToLower(realPath))
	})
}

func (g *Guard) addInputs(paths []string, readerName string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			key := newFileKey(info)
			g.inputs[key] = append(g.inputs[key], inputFile{info: info, readerName: readerName})
		}
	}
}

// CheckNotInput returns an error if the file at path is an input or, for a directory, if a file in its stamp is.
func (g *Guard) CheckNotInput(path string) error {
	info, _ := os.Stat(path) // A file that does not exist is not an input.
	if info != nil && info.IsDir() {
		stamp, _ := readStampFile(getStampPath(path))
		var errs []error
		for _, name := range stamp.FileNames {
			errs = append(errs, g.checkFileNotInput(filepath.Join(path, name)))
		}
		return errors.Join(errs...)
	}
	return g.checkFileNotInput(path)
}

func (g *Guard) checkFileNotInput(path string) error {
	info, _ := os.Stat(path)
	if info == nil {
		return nil
	}

	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, input := range g.inputs[newFileKey(info)] {
		if os.SameFile(input.info, info) {
			return fmt.Errorf("%s is an input of %s: choose another output path", path, input.readerName)
		}
	}
	return nil
}

// CheckOutput returns an error if the file at outputPath is an input or, unless canReplaceAny is set, if this program
// did not create it.
func (g *Guard) CheckOutput(outputPath string, canReplaceAny bool) error {
	if err := g.CheckNotInput(outputPath); err != nil {
		return err
	}
	if _, err := os.Lstat(outputPath); canReplaceAny || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, err := os.Lstat(getStampPath(outputPath)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists and has no stamp in %s/, so it is not an earlier output: "+
			"choose another directory with -o, or replace it with --force", outputPath, stampDirectoryName)
	}
	return nil
}
