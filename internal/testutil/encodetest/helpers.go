package encodetest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/pixel"
)

// Must returns value, or panics if err is not nil.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// RunTool runs an external program and returns its standard output. The test stops if the program fails or writes to
// standard error.
func RunTool(tb testing.TB, stdin []byte, name string, args ...string) []byte {
	tb.Helper()
	var stderr bytes.Buffer
	command := exec.Command(name, args...)
	command.Stdin = bytes.NewReader(stdin)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil || stderr.Len() > 0 {
		tb.Fatalf("%s: %v\n%s%.2000s", name, err, &stderr, stdout)
	}
	return stdout
}

// WriteTempFile writes data to a temporary file with the given base name, and returns its path.
func WriteTempFile(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// SetCoreCount sets GOMAXPROCS until the test ends.
func SetCoreCount(tb testing.TB, coreCount int) {
	previous := runtime.GOMAXPROCS(coreCount)
	tb.Cleanup(func() { runtime.GOMAXPROCS(previous) })
}

// ExpectError checks that err has the given kind and that its message contains substring.
func ExpectError(tb testing.TB, err error, kind apperr.Kind, substring string) {
	tb.Helper()
	if err == nil || apperr.KindOf(err) != kind || !strings.Contains(err.Error(), substring) {
		tb.Errorf("error is %v, expected kind %v with %q", err, kind, substring)
	}
}

// DecodeTwice decodes data into new memory and into a dirty buffer, checks that the pixels are equal, and returns them.
// In production the buffer can hold another request's texels, so a decoder must overwrite all of it.
func DecodeTwice(tb testing.TB, data []byte, decode func(dst, data []byte) (pixel.Image, error)) pixel.Image {
	tb.Helper()
	im, err := decode(nil, data)
	if err != nil {
		tb.Fatal(err)
	}
	dirty := bytes.Repeat([]byte{0xa5}, len(im.Pix))
	if _, err := decode(dirty, data); err != nil || !bytes.Equal(dirty, im.Pix) {
		tb.Errorf("decoding into a dirty buffer gave different pixels (error: %v)", err)
	}
	return im
}
