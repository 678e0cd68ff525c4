package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/model/format"
	"glimpse/model/vfs"
)

// readModel copies a model under the scene root and the files that it refers to into buffer. If previous is not
// nil, its references are used and the model is not parsed.
func (r *Resolver) readModel(
	name string, previous *manifest, buffer *memfile.Buffer,
) (*manifest, []memfile.Entry, error) {
	root, err := os.OpenRoot(r.config.SceneRoot)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()

	reader := &directoryReader{resolver: r, root: root, buffer: buffer, versions: map[string]string{}}
	if err := reader.copyFile(name); err != nil {
		return nil, nil, err
	}
	if previous != nil {
		err = reader.copyNewFiles(previous.references)
	} else {
		err = reader.copyReferences()
	}
	if err != nil {
		return nil, nil, err
	}

	current := &manifest{versions: reader.versions}
	for _, file := range reader.files[1:] {
		current.references = append(current.references, file.Name)
	}
	current.cacheKey = computeCacheKey(reader.files)
	return current, getEntries(reader.files), nil
}

// directoryReader copies files into a buffer. os.Root confines it to the scene root, even through symbolic links.
type directoryReader struct {
	resolver *Resolver
	root     *os.Root
	buffer   *memfile.Buffer
	files    []File            // the model first
	versions map[string]string // see manifest.versions
}

func (d *directoryReader) copyFile(name string) error {
	handle, err := d.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // opening a named pipe would block
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return apperr.New(apperr.NotFound, "there is no file %.200q under --scene-root", name)
	}
	if err != nil {
		return apperr.New(apperr.Forbidden, "%.200q cannot be read under --scene-root: %v", name, errors.Unwrap(err))
	}
	defer handle.Close()

	info, err := handle.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return apperr.Invalid("%.200q is not a file: expected a model, a .zip or an .hdr", name)
	}

	version := getFileVersion(info)
	file, err := d.resolver.readWithinLimit(d.buffer, handle, info.Size(), func(content io.Reader) (File, error) {
		entry, err := d.buffer.Add(name, content)
		return File{Entry: entry, Version: version}, err
	})
	if err != nil {
		return err
	}
	d.files = append(d.files, file)
	d.versions[name] = version
	return nil
}

// copyNewFiles skips the files that are already copied.
func (d *directoryReader) copyNewFiles(names []string) error {
	for _, name := range names {
		if _, isCopied := d.versions[name]; isCopied {
			continue
		}
		if len(d.files) > maxFileCount {
			return errTooManyFiles
		}
		if err := d.copyFile(name); err != nil {
			return err
		}
	}
	return nil
}

// copyReferences copies the existing files that the model and its material libraries refer to. The loader reports
// missing files.
func (d *directoryReader) copyReferences() error {
	locator := vfs.Locator{Stat: d.root.Stat, List: d.listDirectory}
	for i := 0; i < len(d.files); i++ {
		referrer := d.files[i]
		if i > 0 && !format.IsMaterialLibrary(referrer.Name) {
			continue
		}
		uris, err := findReferences(d.buffer, referrer.Name, referrer.Entry)
		if err != nil {
			return err
		}

		var paths []string
		for _, uri := range uris {
			if path, ok := locator.Locate(referrer.Name, uri); ok {
				paths = append(paths, path)
			}
		}
		if err := d.copyNewFiles(paths); err != nil {
			return err
		}
	}
	return nil
}

// listDirectory also records the directory's version, because a file that is added later can be a better match.
func (d *directoryReader) listDirectory(name string) []string {
	directory, err := d.root.OpenFile(name, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil
	}
	defer directory.Close()

	if info, err := directory.Stat(); err == nil {
		d.versions[name] = getFileVersion(info)
	}
	names, _ := directory.Readdirnames(0) // a partial listing is still usable
	return names
}
