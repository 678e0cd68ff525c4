package servertest

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const serverPackage = "glimpse/cmd/server"

// Binary returns the path of the server executable: $GLIMPSE_SERVER, or else a build of the current source.
func Binary(tb testing.TB) string {
	tb.Helper()
	if path := os.Getenv("GLIMPSE_SERVER"); path != "" {
		return path
	}
	path, err := buildServer()
	if err != nil {
		tb.Fatalf("building the server: %v", err)
	}
	return path
}

// buildServer returns the executable's path in Go's build cache, so that the tests of all packages share one build.
var buildServer = sync.OnceValues(func() (string, error) {
	if err := registerSourceDependencies(); err != nil {
		return "", err
	}
	for {
		path, err := runGo("run", "-exec=echo", "-race="+strconv.FormatBool(isRaceEnabled), serverPackage)
		if err != nil {
			return "", err
		}
		// A run that links prints a temporary path, which is then deleted. The next run prints the cached path.
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
})

// registerSourceDependencies accesses the server's source files. The go command records such accesses, so a cached test
// result is invalidated when the server changes, even though the test does not import it.
func registerSourceDependencies() error {
	const template = `{{if and .Module .Module.Main}}{{println .Dir}}` +
		`{{range .EmbedFiles}}{{printf "%s/%s\n" $.Dir .}}{{end}}{{end}}`
	paths, err := runGo("list", "-deps", "-f", template, serverPackage)
	if err != nil {
		return err
	}
	for path := range strings.FieldsFuncSeq(paths, func(r rune) bool { return r == '\n' }) {
		file, err := os.Open(path) // Opening a directory records the size and time of each file in it.
		if err != nil {
			return err
		}
		file.Close()
	}
	return nil
}

func runGo(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	return strings.TrimSpace(string(output)), err
}

// ExpectStartupError runs a server that must exit with an error, and returns its output.
func ExpectStartupError(tb testing.TB, flags ...string) string {
	tb.Helper()
	binary := Binary(tb)
	ctx, cancel := context.WithTimeout(tb.Context(), waitTimeout)
	defer cancel()

	args := append([]string{"--listen", anyLoopbackPort, "--data-dir", tb.TempDir()}, flags...)
	output, err := exec.CommandContext(ctx, binary, args...).CombinedOutput()
	if err == nil || ctx.Err() != nil {
		tb.Fatalf("the server started, expected a startup error:\n%s", output)
	}
	return string(output)
}
