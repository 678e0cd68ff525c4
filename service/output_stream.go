package service

import (
	"cmp"
	"hash/maphash"
	"io"
	"sync"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/worker/pool"
)

// outputStream reads the output file of a render while the worker appends to it, and frees what has been read. The
// worker never waits for the reader, so a slow client holds only the unread part of the file.
type outputStream struct {
	budget *memfile.Budget

	mutex   sync.Mutex
	changed sync.Cond
	// latest is the newest state of the output, or nil if the reader has taken it.
	latest        *pool.Result
	header        File // from the first state
	isStarted     bool
	isFinished    bool
	err           error
	unreadBytes   int64
	releaseBudget func()

	// Only the reader writes these.
	current     *pool.Result
	offset      int64
	freedOffset int64
	contentHash maphash.Hash // of the bytes before offset
}

func newOutputStream(budget *memfile.Budget) *outputStream {
	s := &outputStream{budget: budget, releaseBudget: func() {}}
	s.changed.L = &s.mutex
	return s
}

// update takes ownership of a partial result. It does not block.
func (s *outputStream) update(partial *pool.Result) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.isFinished { // a canceled call may still report progress
		partial.Close()
		return
	}
	if !s.isStarted {
		s.isStarted = true
		s.header = File{ContentType: partial.ContentType, Size: -1, Content: s, Warnings: partial.Warnings}
	}
	s.replaceLatestLocked(partial)
}

// finish takes the return values of the render.
func (s *outputStream) finish(result *pool.Result, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isFinished, s.err = true, err
	s.replaceLatestLocked(result)
}

func (s *outputStream) replaceLatestLocked(result *pool.Result) {
	if s.latest != nil {
		s.latest.Close()
	}
	s.latest = result
	if result != nil {
		s.reserveLocked(result.Size - s.offset)
	}
	s.changed.Broadcast()
}

func (s *outputStream) reserveLocked(unreadBytes int64) {
	s.releaseBudget()
	s.unreadBytes = unreadBytes
	s.releaseBudget = s.budget.Reserve(max(unreadBytes, 0))
}

// waitForStart blocks until there is partial output, and returns it as a file of unknown size. It returns false if
// the render has finished without any, in which case the caller continues with takeResult.
func (s *outputStream) waitForStart() (file File, isPartial bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for !s.isStarted && !s.isFinished {
		s.changed.Wait()
	}
	return s.header, s.isStarted
}

// takeResult blocks until the render has finished, and ends the stream. The caller owns the result, which is nil after
// an error or if the reader has taken it.
func (s *outputStream) takeResult() (*pool.Result, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for !s.isFinished {
		s.changed.Wait()
	}
	s.reserveLocked(0)
	return s.latest, s.err
}

// close blocks until the render has finished, and frees its output.
func (s *outputStream) close() {
	result, _ := s.takeResult()
	for _, result := range []*pool.Result{result, s.current} {
		if result != nil {
			result.Close()
		}
	}
}

// Read implements io.Reader. It returns the error of a failed render, and io.EOF only after a successful one.
func (s *outputStream) Read(p []byte) (int, error) {
	if err := s.waitForUnreadBytes(); err != nil {
		return 0, err
	}
	count, err := s.current.ReadAt(p[:min(int64(len(p)), s.current.Size-s.offset)], s.offset)
	if err != nil {
		return 0, apperr.New(apperr.Unavailable, "cannot read the output: %v", err)
	}
	_, _ = s.contentHash.Write(p[:count]) // It never fails.

	s.mutex.Lock()
	s.offset += int64(count)
	s.reserveLocked(s.unreadBytes - int64(count))
	s.mutex.Unlock()
	s.freedOffset = s.current.FreeRange(s.freedOffset, s.offset)
	return count, nil
}

var errRetryDiffers = apperr.New(apperr.Unavailable,
	"the render was restarted, and its output differs from the part that was already sent: retry the request")

// waitForUnreadBytes makes s.current a result that extends beyond s.offset.
func (s *outputStream) waitForUnreadBytes() error {
	for s.current == nil || s.offset == s.current.Size {
		next, isFinal, err := s.takeLatest()
		if err != nil {
			return err
		}
		if next.Size < s.offset && !isFinal { // a retry has not caught up yet
			next.Close()
			continue
		}
		if err := s.replaceCurrent(next); err != nil {
			return err
		}
	}
	return nil
}

// takeLatest blocks until the output has changed. It returns io.EOF if the final result has already been taken.
func (s *outputStream) takeLatest() (result *pool.Result, isFinal bool, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.latest == nil && !s.isFinished {
		s.changed.Wait()
	}
	if s.latest == nil {
		return nil, true, cmp.Or(s.err, io.EOF)
	}
	result, s.latest = s.latest, nil
	return result, s.isFinished, nil
}

// replaceCurrent takes ownership of next. A render that is retried after a crash writes another file, from which the
// stream continues if it begins with the bytes that have been read.
func (s *outputStream) replaceCurrent(next *pool.Result) error {
	previous := s.current
	s.current = next
	if previous == nil {
		return nil
	}
	defer previous.Close()
	if next.HasSameFile(previous) {
		return nil
	}

	s.freedOffset = 0
	var prefixHash maphash.Hash
	prefixHash.SetSeed(s.contentHash.Seed())
	_, err := io.CopyN(&prefixHash, io.NewSectionReader(next, 0, next.Size), s.offset)
	if err != nil || prefixHash.Sum64() != s.contentHash.Sum64() {
		return errRetryDiffers
	}
	return nil
}
