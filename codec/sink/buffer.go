package sink

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"glimpse/internal/apperr"
)

// CreateTempFile returns an unlinked file in the temporary directory, for output that must not occupy memory.
func CreateTempFile() (*os.File, error) {
	file, err := os.CreateTemp("", "glimpse-*")
	if err != nil {
		return nil, WrapFileError(err)
	}
	if err := os.Remove(file.Name()); err != nil {
		file.Close()
		return nil, WrapFileError(err)
	}
	return file, nil
}

// WrapFileError converts an I/O error on a temporary file to an Unavailable error that omits the path. It returns
// other errors, and nil, unchanged.
func WrapFileError(err error) error {
	pathError, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	return apperr.New(apperr.Unavailable, "cannot write the output to the temporary directory: %v", pathError.Err)
}

// memoryFile adds a Close method to a bytes.Reader.
type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

// generate buffers the content of artifact, in a temporary file if it is large, and returns it rewound.
func generate(ctx context.Context, artifact Artifact) (io.ReadSeekCloser, error) {
	if !artifact.Large {
		var buffer bytes.Buffer
		if err := artifact.Write(ctx, &buffer); err != nil {
			return nil, err
		}
		return memoryFile{Reader: bytes.NewReader(buffer.Bytes())}, nil
	}

	file, err := CreateTempFile()
	if err != nil {
		return nil, err
	}
	err = artifact.Write(ctx, file)
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		file.Close()
		return nil, WrapFileError(err)
	}
	return file, nil
}
