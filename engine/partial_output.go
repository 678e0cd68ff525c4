package engine

import (
	"io"

	"glimpse/codec/zip"
	"glimpse/engine/task"
)

const (
	// minPartialBytes is the size below which an archive is reported only when it is complete, so that a small result
	// keeps its size, its errors and all of its warnings ahead of its content.
	minPartialBytes  = 1 << 20
	partialStepBytes = 128 << 10
)

// partialOutputWriter calls Task.PartialOutput as an archive grows.
type partialOutputWriter struct {
	w      io.Writer
	report func(result task.Result, size int64)
	result task.Result

	size           int64
	nextReportSize int64
}

// wrapArchiveWriter returns w, or a writer that reports its progress if the task asks for partial output.
func (r *renderTask) wrapArchiveWriter(w io.Writer) io.Writer {
	if r.task.PartialOutput == nil {
		return w
	}
	return &partialOutputWriter{
		w:              w,
		report:         r.task.PartialOutput,
		result:         task.Result{ContentType: zip.MediaType, Warnings: r.plan.Warnings()},
		nextReportSize: minPartialBytes,
	}
}

func (w *partialOutputWriter) Write(p []byte) (int, error) {
	count, err := w.w.Write(p)
	w.size += int64(count)
	if err == nil && w.size >= w.nextReportSize {
		w.report(w.result, w.size)
		w.nextReportSize = w.size + partialStepBytes
	}
	return count, err
}
