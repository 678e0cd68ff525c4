// Package task defines the input and result of the engine. It links no GL, so the server's process can use it.
package task

import (
	"context"
	"io"
	"time"

	"glimpse/internal/memory"
	"glimpse/model/vfs"
	"glimpse/request"
)

// Source is a set of files that a request refers to. Content is their representation in one process.
type Source[Content any] struct {
	// Key identifies the content. The engine caches by it.
	Key string
	// Open returns the content, which stays valid until the task ends. It is not called if Key is cached.
	Open func(context.Context) (Content, error)
}

// Input is a source as the engine reads it.
type Input = Source[vfs.Bundle]

// Task is a validated request with its inputs.
type Task struct {
	Request request.Request
	// Inputs are keyed by the field paths of Request.Sources. The engine never reads a source itself.
	Inputs map[string]Input
	// CreateOutput returns an empty destination for the result. If isLarge is set, the size of the result is not
	// bounded by the limits on memory. A retry calls it again, and abandons the previous destination.
	CreateOutput func(isLarge bool) (io.Writer, error)
	// PartialOutput, if not nil, is called as a large archive grows, with the number of bytes at the start of the
	// destination that are final. The result has only ContentType, and the first of the final Warnings.
	PartialOutput func(result Result, size int64)
	// Progress, if not nil, is called after each frame.
	Progress func(done, total int)
}

// Timing is the duration of one stage or GPU pass.
type Timing struct {
	Name     string
	Duration time.Duration
}

// Result describes a finished render.
type Result struct {
	ContentType string
	Warnings    []string
	Stages      []Timing        // parse, decode, upload, plan, draw, readback and encode
	Passes      []Timing        // the mean GPU time per frame of each pass
	Frames      []time.Duration // the GPU time of each frame
	Effects     []string        // the names of the enabled effects
}

// Stats is a snapshot of an engine's state.
type Stats struct {
	CacheHits   int64 // since the engine was opened
	CacheMisses int64
	CacheBytes  int64
	GPUBytes    int64 // in buffers and textures
	GLObjects   int64
	Memory      memory.Usage
}
