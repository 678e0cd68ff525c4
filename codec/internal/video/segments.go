// Package video holds what the animated formats share: parallel compression of segments, frame timing and frame
// differencing.
package video

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/ordered"
	"glimpse/pixel"
)

// Segments divides a video into runs of consecutive frames. Each has its own Compressor, so segments are compressed in
// parallel, but each costs a key frame. The division depends only on the frame count, and so do the bytes.
type Segments struct {
	FrameCount       int
	FramesPerSegment int
	// MaxConcurrency, if positive, bounds Concurrency.
	MaxConcurrency int
}

// Compressor converts the consecutive frames of one segment, of type F, to packets of type P.
type Compressor[F pixel.Frame, P any] interface {
	// Compress retains no reference to frame.
	Compress(frame F) (P, error)
	Close()
}

func (s Segments) count() int { return (s.FrameCount + s.FramesPerSegment - 1) / s.FramesPerSegment }

// Concurrency returns the number of segments that are compressed at a time.
func (s Segments) Concurrency() int {
	concurrency := min(s.count(), runtime.GOMAXPROCS(0))
	if s.MaxConcurrency > 0 {
		concurrency = min(concurrency, s.MaxConcurrency)
	}
	return max(concurrency, 1)
}

// Compress compresses every segment, and calls write with the packets of each, serially and in order.
func (s Segments) Compress[F pixel.Frame, P any](
	ctx context.Context, source encoding.FrameSource,
	newCompressor func() (Compressor[F, P], error), write func(firstFrame int, packets []P) error,
) error {
	return ordered.For(ctx, s.count(), s.Concurrency(), func(ctx context.Context, task ordered.Task) error {
		start := task.Index * s.FramesPerSegment
		packets, err := compressSegment(ctx, source, newCompressor, start, min(start+s.FramesPerSegment, s.FrameCount))
		if err != nil {
			return err
		}
		if err := task.WaitForPrevious(ctx); err != nil {
			return err
		}
		return write(start, packets)
	})
}

// pendingFrame is a rendered frame that has not been released.
type pendingFrame[F pixel.Frame] struct {
	frame   F
	release func()
}

// compressSegment compresses frames [start, end). Each frame is rendered while the previous one is compressed.
func compressSegment[F pixel.Frame, P any](
	ctx context.Context, source encoding.FrameSource, newCompressor func() (Compressor[F, P], error), start, end int,
) ([]P, error) {
	group, ctx := errgroup.WithContext(ctx)
	frames := make(chan pendingFrame[F])
	group.Go(func() error {
		defer close(frames)
		return fetchFrames(ctx, source, start, end, frames)
	})

	var packets []P
	group.Go(func() error {
		compressor, err := newCompressor()
		if err != nil {
			return err
		}
		defer compressor.Close()
		for pending := range frames {
			packet, err := compressor.Compress(pending.frame)
			pending.release()
			if err != nil {
				return err
			}
			packets = append(packets, packet)
		}
		return nil
	})
	err := group.Wait()
	return packets, err
}

func fetchFrames[F pixel.Frame](
	ctx context.Context, source encoding.FrameSource, start, end int, frames chan<- pendingFrame[F],
) error {
	for index := start; index < end; index++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		frame, release, err := encoding.Fetch[F](ctx, source, index)
		if err != nil {
			return err
		}
		select {
		case frames <- pendingFrame[F]{frame: frame, release: release}:
		case <-ctx.Done():
			release()
			return ctx.Err()
		}
	}
	return nil
}

// RequireSeeker returns w as a writer that can seek back to complete a header.
func RequireSeeker(w io.Writer) (io.WriteSeeker, error) {
	file, ok := w.(io.WriteSeeker)
	if !ok {
		return nil, fmt.Errorf("the writer of a video, of type %T, does not implement io.Seeker", w)
	}
	return file, nil
}

// RewriteHeader overwrites the start of a file, of which writtenBytes precede the current offset, and restores that
// offset.
func RewriteHeader(file io.WriteSeeker, header []byte, writtenBytes int64) error {
	if _, err := file.Seek(-writtenBytes, io.SeekCurrent); err != nil {
		return err
	}
	if _, err := file.Write(header); err != nil {
		return err
	}
	_, err := file.Seek(writtenBytes-int64(len(header)), io.SeekCurrent)
	return err
}
