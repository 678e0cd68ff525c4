package sink

import (
	"context"
	"io"
	"runtime"

	"glimpse/codec/internal/ordered"
	"glimpse/codec/zip"
	"glimpse/internal/limits"
)

// NewZip returns a sink that writes a zip archive to w. It buffers at most GOMAXPROCS artifacts at a time. Add fails
// once the total size of the artifacts that are not Large exceeds maxBytes, the value of --max-unpacked.
func NewZip(w io.Writer, maxBytes int64) Sink {
	return &zipSink{archive: zip.NewWriter(w), maxBytes: maxBytes}
}

type zipSink struct {
	archive    *zip.Writer
	maxBytes   int64
	totalBytes int64
}

func (s *zipSink) Add(ctx context.Context, artifacts ...Artifact) error {
	return ordered.For(ctx, len(artifacts), runtime.GOMAXPROCS(0), func(ctx context.Context, task ordered.Task) error {
		artifact := artifacts[task.Index]
		content, err := generate(ctx, artifact)
		if err != nil {
			return err
		}
		defer content.Close()

		if err := task.WaitForPrevious(ctx); err != nil {
			return err
		}
		size, err := s.archive.Add(artifact.Name, content)
		if err != nil || artifact.Large {
			return err
		}
		s.totalBytes += size
		return limits.Check("max-unpacked", "bytes in the zip of views", s.totalBytes, s.maxBytes)
	})
}

func (s *zipSink) Close() error { return s.archive.Close() }

func (s *zipSink) MediaType() string { return zip.MediaType }
