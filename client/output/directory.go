package output

import (
	"archive/zip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// SaveDirectory is Save for a zip archive, whose files it extracts into directory in order. It replaces or deletes
// only the files that the directory's stamp lists or, if canReplaceAny is set, replaces any that is not an input.
func (g *Guard) SaveDirectory(
	directory string, content io.Reader, canReplaceAny bool, stamp *Stamp, startTime time.Time,
) error {
	temporaryDirectory := filepath.Dir(getStampPath(directory))
	if err := os.MkdirAll(temporaryDirectory, 0o777); err != nil {
		return err
	}
	spool, err := os.CreateTemp(temporaryDirectory, "*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	size, err := io.Copy(spool, content)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(spool, size)
	if err != nil {
		return fmt.Errorf("reading the server's zip archive: %w", err)
	}

	stamp.FileNames = nil
	for _, file := range archive.File {
		stamp.FileNames = append(stamp.FileNames, file.Name)
	}
	if err := g.clearDirectory(directory, stamp.FileNames, canReplaceAny); err != nil {
		return err
	}
	if stamp.OutputHash, err = hashFiles(archive, stamp.FileNames); err != nil {
		return err
	}
	stamp.OutputName, stamp.Seconds = filepath.Base(directory), time.Since(startTime).Seconds()
	// The stamp is written first, so that an interruption cannot leave a file that it does not list.
	if err := WriteStamp(directory, *stamp); err != nil {
		return err
	}
	return extractFiles(archive, directory, temporaryDirectory)
}

// clearDirectory checks that newNames may be written, and then deletes the files of the earlier output.
func (g *Guard) clearDirectory(directory string, newNames []string, canReplaceAny bool) error {
	if info, err := os.Lstat(directory); err == nil && !info.IsDir() {
		return fmt.Errorf("%s exists and is not a directory", directory)
	}
	previous, _ := readStampFile(getStampPath(directory))
	isEarlierOutput := map[string]bool{}
	for _, name := range previous.FileNames {
		isEarlierOutput[name] = true
	}
	for _, name := range slices.Concat(previous.FileNames, newNames) {
		if !isPlainFileName(name) {
			return fmt.Errorf("%s: %q is not a plain file name", directory, name)
		}
		if err := g.CheckOutput(filepath.Join(directory, name), canReplaceAny || isEarlierOutput[name]); err != nil {
			return err
		}
	}
	return removeFiles(directory, previous.FileNames)
}

func isPlainFileName(name string) bool {
	return filepath.IsLocal(name) && filepath.Base(name) == name && name[0] != '.'
}

// removeFiles deletes in reverse order, so that a file that marks the directory as complete is the first to go.
func removeFiles(directory string, names []string) error {
	for _, name := range slices.Backward(names) {
		if err := os.Remove(filepath.Join(directory, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func extractFiles(archive *zip.Reader, directory, temporaryDirectory string) error {
	if err := os.MkdirAll(directory, 0o777); err != nil {
		return err
	}
	for _, file := range archive.File {
		write := func(w io.Writer) error { return copyFile(w, archive, file.Name) }
		if err := replaceFile(filepath.Join(directory, file.Name), temporaryDirectory, write); err != nil {
			return err
		}
	}
	return nil
}

// hashFiles returns a hash of the contents of the named files.
func hashFiles(files fs.FS, names []string) ([]byte, error) {
	total := sha256.New()
	for _, name := range names {
		if !isPlainFileName(name) {
			return nil, fmt.Errorf("%q is not a plain file name", name)
		}
		content := sha256.New()
		if err := copyFile(content, files, name); err != nil {
			return nil, err
		}
		total.Write(content.Sum(nil))
	}
	return total.Sum(nil), nil
}

func copyFile(w io.Writer, files fs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
