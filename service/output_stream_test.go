package service

import (
	"bytes"
	"errors"
	"io"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"glimpse/internal/memfile"
	"glimpse/worker/pool"
	"glimpse/worker/protocol"
)

// growingFile stands for the output file of one attempt.
type growingFile struct {
	t    *testing.T
	file *os.File
	size int64
}

func newGrowingFile(t *testing.T) *growingFile {
	file, err := memfile.Create()
	requireNoError(t, err)
	t.Cleanup(func() { file.Close() })
	return &growingFile{t: t, file: file}
}

// appendContent returns the new state of the file with its own descriptor, as the pool does.
func (f *growingFile) appendContent(content string) *pool.Result {
	_, err := f.file.WriteString(content)
	requireNoError(f.t, err)
	f.size += int64(len(content))
	descriptor, err := unix.Dup(int(f.file.Fd()))
	requireNoError(f.t, err)
	return pool.NewResult(protocol.Outcome{Size: f.size}, os.NewFile(uintptr(descriptor), "output"))
}

// startStream returns a stream from which all of content has been read.
func startStream(t *testing.T, file *growingFile, content string) *outputStream {
	budget := &memfile.Budget{}
	stream := newOutputStream(budget)
	t.Cleanup(func() {
		stream.close()
		if budget.Used() != 0 {
			t.Errorf("%d bytes are still reserved", budget.Used())
		}
	})
	stream.update(file.appendContent(content))
	actual := make([]byte, len(content))
	if _, err := io.ReadFull(stream, actual); err != nil || string(actual) != content {
		t.Errorf("content = %.20q, %v, expected %.20q", actual, err, content)
	}
	return stream
}

func TestOutputStream_EndsAsRenderDoes(t *testing.T) {
	renderErr := errors.New("render failed")
	for name, test := range map[string]struct {
		retryParts   []string // the appends to the file of a second attempt
		err          error
		expectedRest string
		expectedErr  error
	}{
		"success":         {expectedRest: "rest"},
		"error":           {err: renderErr, expectedErr: renderErr},
		"equal retry":     {retryParts: []string{"fi", "rst other"}, expectedRest: " otherrest"},
		"different retry": {retryParts: []string{"FIRST"}, expectedErr: errRetryDiffers},
		"shorter retry":   {retryParts: []string{""}, expectedErr: errRetryDiffers},
	} {
		t.Run(name, func(t *testing.T) {
			file := newGrowingFile(t)
			stream := startStream(t, file, "first")
			if test.retryParts != nil {
				file = newGrowingFile(t)
			}
			for _, part := range test.retryParts {
				stream.update(file.appendContent(part))
			}
			if test.err != nil {
				stream.finish(nil, test.err)
			} else {
				stream.finish(file.appendContent("rest"), nil)
			}

			rest, err := io.ReadAll(stream)
			if string(rest) != test.expectedRest || !errors.Is(err, test.expectedErr) {
				t.Errorf("rest = %q, %v, expected %q, %v", rest, err, test.expectedRest, test.expectedErr)
			}
		})
	}
}

func TestOutputStream_HoldsOnlyUnreadBytes(t *testing.T) {
	const readBytes, unread = 3 << 20, "unread"
	file := newGrowingFile(t)
	stream := startStream(t, file, string(bytes.Repeat([]byte{1}, readBytes)))
	stream.finish(file.appendContent(unread), nil)

	if actual := stream.budget.Used(); actual != int64(len(unread)) {
		t.Errorf("%d bytes are reserved, expected %d", actual, len(unread))
	}
	var stat unix.Stat_t
	requireNoError(t, unix.Fstat(int(file.file.Fd()), &stat))
	if allocatedBytes := stat.Blocks * 512; allocatedBytes >= readBytes {
		t.Errorf("%d bytes are allocated, expected fewer than the %d that were read", allocatedBytes, readBytes)
	}
}
