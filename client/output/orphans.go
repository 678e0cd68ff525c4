package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"glimpse/client/models"
)

// FindOrphans returns the unmodified outputs below outputDirectory whose model no longer exists. It considers only
// models inside the base directories of searched, because another command may write to the same outputDirectory.
func FindOrphans(outputDirectory string, searched []models.Model) ([]string, error) {
	searchedDirectories := directorySet{}
	for _, model := range searched {
		searchedDirectories[getAbsolutePath(model.BaseDirectory)] = true
	}

	var orphans []string
	// The trailing separator makes WalkDir follow outputDirectory if it is a symbolic link.
	root := outputDirectory + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if !entry.Type().IsRegular() || filepath.Base(filepath.Dir(path)) != stampDirectoryName {
			return nil
		}
		if outputPath, isOrphan := checkOrphan(path, searchedDirectories); isOrphan {
			orphans = append(orphans, outputPath)
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return orphans, nil
	}
	return orphans, err
}

func checkOrphan(stampPath string, searchedDirectories directorySet) (outputPath string, isOrphan bool) {
	stamp, ok := readStampFile(stampPath)
	directory := filepath.Dir(filepath.Dir(stampPath))
	outputPath = filepath.Join(directory, stamp.OutputName)
	if !ok || stamp.ModelPath == "" || getStampPath(outputPath) != stampPath {
		return "", false
	}

	modelPath := filepath.Join(getAbsolutePath(directory), stamp.ModelPath)
	if _, err := os.Lstat(modelPath); !errors.Is(err, fs.ErrNotExist) || !searchedDirectories.containsPath(modelPath) {
		return "", false
	}
	_, isUnmodified := ReadStamp(outputPath)
	return outputPath, isUnmodified
}

// directorySet holds absolute paths.
type directorySet map[string]bool

// containsPath reports whether the absolute path is below one of the directories.
func (s directorySet) containsPath(path string) bool {
	for parent := filepath.Dir(path); parent != path; parent = filepath.Dir(path) {
		if s[parent] {
			return true
		}
		path = parent
	}
	return false
}
