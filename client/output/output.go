// Package output saves and removes output files. Each has a stamp file, which marks it as made by this program.
package output

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"
)

// Save atomically replaces the output with content. It sets the fields of stamp that describe the output, with the time
// since startTime as Seconds, and writes it.
func Save(outputPath string, content io.Reader, stamp *Stamp, startTime time.Time) error {
	return replaceFile(outputPath, filepath.Dir(getStampPath(outputPath)), func(file io.Writer) error {
		hash := sha256.New()
		if _, err := io.Copy(io.MultiWriter(file, hash), content); err != nil {
			return err
		}
		stamp.OutputHash = hash.Sum(nil)
		stamp.OutputName = filepath.Base(outputPath)
		stamp.Seconds = time.Since(startTime).Seconds()
		// The stamp is written first, so that an interruption cannot leave an output without one.
		return WriteStamp(outputPath, *stamp)
	})
}

// replaceFile calls write with a new file in temporaryDirectory, and then renames that file to path.
func replaceFile(path, temporaryDirectory string, write func(io.Writer) error) error {
	if err := os.MkdirAll(temporaryDirectory, 0o777); err != nil {
		return err
	}
	temporaryPath := filepath.Join(temporaryDirectory, rand.Text()+".partial")
	file, err := os.Create(temporaryPath) // os.CreateTemp would use mode 0600 regardless of the umask.
	if err != nil {
		return err
	}

	err = errors.Join(write(file), file.Close())
	if err == nil {
		err = os.Rename(temporaryPath, path)
	}
	if err != nil {
		os.Remove(temporaryPath)
	}
	return err
}

// Remove deletes an output that ReadStamp accepts, and its stamp. A directory that also holds other files remains.
func Remove(outputPath string) error {
	stamp, _ := readStampFile(getStampPath(outputPath))
	if err := removeFiles(outputPath, stamp.FileNames); err != nil {
		return err
	}
	if err := os.Remove(outputPath); err != nil && len(stamp.FileNames) == 0 {
		return err
	}
	return os.Remove(getStampPath(outputPath))
}

// RemoveEmptyDirectories deletes the directories below outputDirectory that the removal of an output has left empty.
func RemoveEmptyDirectories(outputPath, outputDirectory string) {
	directory := filepath.Dir(getStampPath(outputPath))
	for directory != filepath.Clean(outputDirectory) {
		info, err := os.Lstat(directory) // os.Remove would also delete a symbolic link.
		if err != nil || !info.IsDir() || os.Remove(directory) != nil {
			return
		}
		directory = filepath.Dir(directory)
	}
}
