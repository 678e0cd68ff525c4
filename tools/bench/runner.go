package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// runner holds the state of one invocation of the benchmark.
type runner struct {
	options
	ctx           context.Context
	tempDirectory string
	results       results
	hasFailedRows bool
	// serverEnvironment is added to the environment of each server.
	serverEnvironment []string

	reusedPeerResults map[string]peerResult
	peerRequests      map[modelFile]object // cache of getPeerRequest
}

var suites = map[string]func(*runner){
	"random":       (*runner).runRandomSuite,
	"stills":       (*runner).runStillsSuite,
	"load":         (*runner).runLoadSuite,
	"views":        (*runner).runViewsSuite,
	"video":        (*runner).runVideoSuite,
	"effects":      (*runner).runEffectsSuite,
	"path_tracing": (*runner).runPathTracingSuite,
	"wide":         (*runner).runWideSuite,
	"formats":      (*runner).runFormatsSuite,
}

func runSuites(ctx context.Context, opts options) error {
	tempDirectory, err := os.MkdirTemp("", "glimpse-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tempDirectory)

	r := &runner{
		options:       opts,
		ctx:           ctx,
		tempDirectory: tempDirectory,
		results:       results{Cores: runtime.NumCPU(), Peers: map[string]peerResult{}},
		peerRequests:  map[modelFile]object{},
	}
	if err := r.setUp(); err != nil {
		return err
	}

	fmt.Printf("%s, %d cores. Times are medians; a still has %d runs.\n", r.results.Renderer, r.results.Cores, r.Runs)
	for _, name := range r.Suites {
		suites[name](r)
	}
	if r.hasFailedRows {
		return errors.New("some rows failed")
	}
	return ctx.Err()
}

func (r *runner) setUp() error {
	if r.Runs <= 0 {
		r.Runs = r.selectWorkload(9, 3)
	}
	if r.Reuse != "" {
		earlier, err := readResults(r.Reuse)
		if err != nil {
			return err
		}
		r.reusedPeerResults = earlier.Peers
	}
	if err := errors.Join(os.MkdirAll(r.Out, 0o750), os.Mkdir(r.getSceneRoot(), 0o750)); err != nil {
		return err
	}
	r.removeUnavailablePeers()

	// This first start also fills the driver's shader cache for the later ones.
	return r.withServer(cached, func(s *server) error {
		readiness, err := s.GetReadiness(r.ctx)
		r.results.Renderer = readiness.Renderer
		return err
	})
}

// selectWorkload returns quick if --quick is set, and otherwise full.
func (r *runner) selectWorkload[T any](full, quick T) T {
	if r.Quick {
		return quick
	}
	return full
}

// getSlowRunCount returns the number of runs for benchmarks that can take seconds per run.
func (r *runner) getSlowRunCount() int {
	return (r.Runs + 2) / 3
}

// benchmark measures one row of a table.
type benchmark struct {
	name    string
	measure func(result *row) error
}

// errMissingInput marks a model that is not installed. Its row reports the error, but the run still succeeds.
var errMissingInput = errors.New("not found")

// runTable runs the benchmarks that --only selects, prints their table, and saves the results so far.
func (r *runner) runTable(name, method string, benchmarks []benchmark) {
	resultTable := table{Name: name, Method: method}
	for _, b := range benchmarks {
		if r.ctx.Err() != nil || !r.isSelected(name+" "+b.name) {
			continue
		}

		fmt.Fprintf(os.Stderr, "%s: %s\n", name, b.name)
		result := row{Name: b.name}
		if err := b.measure(&result); err != nil {
			result.Note = err.Error()
			r.hasFailedRows = r.hasFailedRows || !errors.Is(err, errMissingInput)
		}
		resultTable.Rows = append(resultTable.Rows, result)
	}
	if len(resultTable.Rows) == 0 {
		return
	}

	fmt.Print(resultTable.formatMarkdown())
	r.results.Tables = append(r.results.Tables, resultTable)
	if err := writeResults(r.getOutputPath("results.json"), r.results); err != nil {
		fmt.Fprintln(os.Stderr, err)
		r.hasFailedRows = true
	}
}

func (r *runner) isSelected(name string) bool {
	return len(r.Only) == 0 || slices.ContainsFunc(r.Only, func(filter string) bool {
		return strings.Contains(strings.ToLower(name), strings.ToLower(filter))
	})
}

func (r *runner) getOutputPath(name string) string {
	return filepath.Join(r.Out, strings.NewReplacer(" ", "-", ",", "", "/", "-").Replace(name))
}

func (r *runner) saveOutput(name string, data []byte) error {
	return os.WriteFile(r.getOutputPath(name), data, 0o600)
}

// runProgram runs a program with additional environment variables and returns its standard output.
func (r *runner) runProgram(extraEnv []string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(r.ctx, args[0], args[1:]...)
	command.Env = append(os.Environ(), extraEnv...)
	command.Stderr = &stderr

	stdout, err := command.Output()
	if err != nil {
		return stdout, fmt.Errorf("%w: %s", err, getLastLine(stderr.Bytes()))
	}
	return stdout, nil
}

func getLastLine(text []byte) []byte {
	text = bytes.TrimSpace(text)
	return text[bytes.LastIndexByte(text, '\n')+1:]
}
