// Package report writes the results of a command as JSON, JUnit XML or an HTML contact sheet.
package report

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Status is the outcome for one model.
type Status string

// The statuses of both commands, of the render command, and of the diff command.
const (
	Failed  Status = "failed"
	NotDone Status = "not_done" // the command was aborted first

	Rendered Status = "rendered"
	Current  Status = "current"

	Identical Status = "identical" // the files are equal, so they were not rendered
	Similar   Status = "similar"
	Different Status = "different"
	Added     Status = "added"
	Removed   Status = "removed"
)

// FormatLabel returns the status as text for a user.
func (s Status) FormatLabel() string { return strings.ReplaceAll(string(s), "_", " ") }

// Report is the result of one command.
type Report struct {
	Command  string         `json:"command"`
	Renderer string         `json:"renderer"`
	Version  string         `json:"version"`
	Seconds  float64        `json:"seconds"`
	Counts   map[Status]int `json:"counts"`
	// Threshold is the highest score that passes. It is nil for the render command.
	Threshold *float64 `json:"threshold,omitempty"`
	Pruned    []string `json:"pruned,omitempty"`
	Files     []*Entry `json:"files"`
}

// Entry is the result for one model.
type Entry struct {
	// Name is the path of the model or, without a model file, of the output.
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Passed is false if the entry makes the command fail. Error is the reason.
	Passed   bool     `json:"passed"`
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings"`
	// Output is the path of the output file. It is empty if none was written.
	Output string `json:"output,omitempty"`
	// Seconds is the duration of the render, which for a current output is that of an earlier command.
	Seconds  float64     `json:"seconds"`
	Stats    *ModelStats `json:"stats,omitempty"`
	OldStats *ModelStats `json:"old_stats,omitempty"`
	Score    *float64    `json:"score,omitempty"`
}

// ModelStats holds the fields of the server's render report that measure the scene.
type ModelStats struct {
	Triangles int64 `json:"triangles"`
	Textures  int   `json:"textures"`
	Bounds    struct {
		Min [3]float64 `json:"min"`
		Max [3]float64 `json:"max"`
	} `json:"bounds"`
}

// FormatSize returns the extent of the bounds along each axis.
func (s *ModelStats) FormatSize() string {
	low, high := s.Bounds.Min, s.Bounds.Max
	return fmt.Sprintf("%.4g × %.4g × %.4g", high[0]-low[0], high[1]-low[1], high[2]-low[2])
}

var writersByExtension = map[string]func(io.Writer, *Report) error{
	".json": writeJSON,
	".xml":  writeJUnit,
	".html": writeHTML,
}

// CheckPath returns an error unless the extension of path selects a report format.
func CheckPath(path string) error {
	if writersByExtension[strings.ToLower(filepath.Ext(path))] == nil {
		return fmt.Errorf("--report %s: the extension must be .json, .xml or .html", path)
	}
	return nil
}

// WriteFile writes the report in the format that the extension of path selects. CheckPath must accept path.
func (r *Report) WriteFile(path string) error {
	var content bytes.Buffer
	if err := writersByExtension[strings.ToLower(filepath.Ext(path))](&content, r); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	content.WriteByte('\n')
	return os.WriteFile(path, content.Bytes(), 0o666)
}

func writeJSON(w io.Writer, r *Report) error {
	// File names need not be valid UTF-8.
	return json.MarshalWrite(w, r, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
}
