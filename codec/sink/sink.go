// Package sink streams the files that a render produces to one io.Writer, as a single file or as a zip archive.
package sink

import (
	"context"
	"errors"
	"io"
)

// Artifact is one output file, generated on demand.
type Artifact struct {
	Name      string
	MediaType string
	// Large marks a file of unbounded size, such as a video. It is never buffered in memory, and the writer passed to
	// Write implements io.Seeker.
	Large bool
	// Write generates the content.
	Write func(ctx context.Context, w io.Writer) error
}

// Sink receives artifacts. Its methods must not be called concurrently.
type Sink interface {
	// Add generates the artifacts, possibly concurrently, and writes them in order.
	Add(ctx context.Context, artifacts ...Artifact) error
	// Close completes the output. It does not close the underlying writer, and need not be called after an error.
	Close() error
	// MediaType returns the Content-Type of the output. It is valid after the first Add.
	MediaType() string
}

// NewFile returns a sink that writes exactly one artifact to w.
func NewFile(w io.Writer) Sink { return &fileSink{w: w} }

type fileSink struct {
	w             io.Writer
	mediaType     string
	artifactCount int
}

var errArtifactCount = errors.New("a file sink requires exactly one artifact")

func (s *fileSink) Add(ctx context.Context, artifacts ...Artifact) error {
	s.artifactCount += len(artifacts)
	if len(artifacts) != 1 || s.artifactCount != 1 {
		return errArtifactCount
	}
	artifact := artifacts[0]
	s.mediaType = artifact.MediaType

	if _, canSeek := s.w.(io.Seeker); canSeek || !artifact.Large {
		return artifact.Write(ctx, s.w)
	}
	content, err := generate(ctx, artifact)
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(s.w, content)
	return err
}

func (s *fileSink) Close() error {
	if s.artifactCount != 1 {
		return errArtifactCount
	}
	return nil
}

func (s *fileSink) MediaType() string { return s.mediaType }
