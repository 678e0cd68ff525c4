package memfile

import (
	"bufio"
	"io"
	"os"
	"sync"
)

const (
	// entryAlignment lets a mapped entry be reinterpreted as a slice of any numeric type.
	entryAlignment  = 64
	writeBufferSize = 256 << 10
)

// writerPool holds the writers that batch small reads, such as a multipart reader's, into large writes.
var writerPool = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, writeBufferSize) }}

// Buffer is a sequence of files in one memory file. Its bytes are reserved from a Budget as they are written.
// It is not safe for concurrent use.
type Buffer struct {
	budget *Budget
	file   *os.File
	size   int64
}

// NewBuffer returns an empty Buffer, which allocates nothing until Add is called.
func (b *Budget) NewBuffer() *Buffer { return &Buffer{budget: b} }

// File returns the memory file, or nil if nothing has been added.
func (b *Buffer) File() *os.File { return b.file }

// WholeEntry returns an unnamed entry that spans the entire buffer.
func (b *Buffer) WholeEntry() Entry { return Entry{Size: b.size} }

// Reader returns a reader of entry's contents.
func (b *Buffer) Reader(entry Entry) *io.SectionReader {
	return io.NewSectionReader(b.file, entry.Offset, entry.Size)
}

// Add appends the contents of reader as one file. After an error, the bytes written so far stay reserved until Close.
func (b *Buffer) Add(name string, reader io.Reader) (Entry, error) {
	if b.file == nil {
		file, err := Create()
		if err != nil {
			return Entry{}, err
		}
		b.file = file
	}
	padding := -b.size & (entryAlignment - 1)
	if err := b.grow(padding); err != nil {
		return Entry{}, err
	}

	writer := writerPool.Get().(*bufio.Writer)
	defer writerPool.Put(writer)
	writer.Reset(appendWriter{buffer: b})
	offset := b.size
	size, err := writer.ReadFrom(reader)
	if err != nil {
		return Entry{}, err
	}
	return Entry{Name: name, Offset: offset, Size: size}, writer.Flush()
}

// Close frees the memory file and releases its reservation. The buffer can then be reused.
func (b *Buffer) Close() {
	if b.file != nil {
		b.file.Close()
	}
	b.budget.addUsedBytes(-b.size)
	b.file = nil
	b.size = 0
}

// grow reserves byteCount more bytes from the budget.
func (b *Buffer) grow(byteCount int64) error {
	b.budget.addUsedBytes(byteCount)
	if err := b.budget.checkLimits(b.size+byteCount, 0); err != nil {
		b.budget.addUsedBytes(-byteCount)
		return err
	}
	b.size += byteCount
	return nil
}

// appendWriter appends to a Buffer, reserving each write before it is made.
type appendWriter struct{ buffer *Buffer }

func (w appendWriter) Write(data []byte) (int, error) {
	offset := w.buffer.size
	if err := w.buffer.grow(int64(len(data))); err != nil {
		return 0, err
	}
	return w.buffer.file.WriteAt(data, offset)
}
