package output

import (
	"crypto/sha256"
	"encoding/json/v2"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"glimpse/client/report"
	"glimpse/internal/jsonutil"
)

const (
	stampDirectoryName = ".glimpse"
	stampExtension     = ".stamp"
	maxFileNameBytes   = 255
	// stampPrefixBytes is the length of the part of a long output name that its stamp name keeps.
	stampPrefixBytes = 100
)

// Stamp records how an output was made. Hashes are compared instead of modification times, so outputs stay up to date
// across a fresh checkout or a restored CI cache.
type Stamp struct {
	// Fingerprint is a hash of the inputs. It is empty if they cannot be hashed.
	Fingerprint []byte `json:"fingerprint"`
	OutputHash  []byte `json:"output_hash"`
	OutputName  string `json:"output_name"`
	// FileNames lists the files of an output that is a directory.
	FileNames []string `json:"file_names,omitempty"`
	// ModelPath is slash-separated and relative to the output's directory. It is empty if there is no model file.
	ModelPath string `json:"model_path"`

	Warnings []string           `json:"warnings"`
	Seconds  float64            `json:"seconds"`
	Stats    *report.ModelStats `json:"stats,omitempty"`
}

// SetModelPath sets ModelPath from two paths that are absolute or relative to the working directory, and reports
// whether its value changed.
func (s *Stamp) SetModelPath(modelPath, outputPath string) (isChanged bool) {
	if modelPath == "" {
		return false
	}
	// Rel fails for paths on different Windows volumes. The empty result exempts the output from pruning.
	relativePath, _ := filepath.Rel(getAbsolutePath(filepath.Dir(outputPath)), getAbsolutePath(modelPath))
	previous := s.ModelPath
	s.ModelPath = filepath.ToSlash(relativePath)
	return s.ModelPath != previous
}

func getAbsolutePath(path string) string {
	absolutePath, _ := filepath.Abs(path) // Abs fails only without a working directory, and then so does all I/O.
	return absolutePath
}

func getStampPath(outputPath string) string {
	name := filepath.Base(outputPath)
	if len(name)+len(stampExtension) > maxFileNameBytes {
		name = fmt.Sprintf("%s-%x", strings.ToValidUTF8(name[:stampPrefixBytes], ""), sha256.Sum256([]byte(name)))
	}
	return filepath.Join(filepath.Dir(outputPath), stampDirectoryName, name+stampExtension)
}

// ReadStamp returns the stamp of an output. ok is false unless the output exists and is unmodified since it was saved.
func ReadStamp(outputPath string) (stamp Stamp, ok bool) {
	stamp, ok = readStampFile(getStampPath(outputPath))
	if !ok {
		return Stamp{}, false
	}

	if len(stamp.FileNames) > 0 {
		info, statErr := os.Lstat(outputPath)
		hash, err := hashFiles(os.DirFS(outputPath), stamp.FileNames)
		return stamp, statErr == nil && info.IsDir() && err == nil && string(hash) == string(stamp.OutputHash)
	}
	file, err := os.Open(outputPath)
	if err != nil {
		return Stamp{}, false
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return stamp, err == nil && string(hash.Sum(nil)) == string(stamp.OutputHash)
}

func readStampFile(stampPath string) (stamp Stamp, ok bool) {
	content, err := os.ReadFile(stampPath)
	if err != nil {
		return Stamp{}, false
	}
	err = json.Unmarshal(content, &stamp)
	return stamp, err == nil
}

// WriteStamp replaces the stamp of an output.
func WriteStamp(outputPath string, stamp Stamp) error {
	content, err := jsonutil.Marshal(stamp)
	if err != nil {
		return err
	}
	stampPath := getStampPath(outputPath)
	// A checkout can contain a symbolic link at stampPath, which a rename replaces instead of following.
	return replaceFile(stampPath, filepath.Dir(stampPath), func(file io.Writer) error {
		_, err := file.Write(content)
		return err
	})
}
