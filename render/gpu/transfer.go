package gpu

import (
	_ "embed" // for the shader sources
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.5-core/gl"

	"glimpse/internal/parallel"
)

// On a GPU, transfers are compute dispatches, so that memory barriers order every access to a buffer. When the device
// is busy, NVIDIA's driver (580) lets glBufferSubData overtake a dispatch that is still using the buffer.

var (
	//go:embed copy.comp
	copySource string
	//go:embed fill.comp
	fillSource string

	copyShader = NewShaderFromText("copy.comp", copySource)
	fillShader = NewShaderFromText("fill.comp", fillSource)
)

type copyParameters struct {
	Source       bufferRange `glsl:"Source"`
	Target       bufferRange `glsl:"Target"`
	SourceOffset int
	TargetOffset int
	WordCount    int
}

type fillParameters struct {
	Target     *Texture
	TexelCount int
	Word       uint32
}

const (
	wordBytes      = 4
	stagingBytes   = 32 << 20
	maxCopyBytes   = 8 << 20 // per dispatch
	minFlushBytes  = 2 << 20 // an uploaded chunk larger than this is flushed at once
	minYieldBytes  = 64 << 10
	hostChunkBytes = 1 << 20 // the unit of work of the parallel copy into the staging buffer
	// blockAlignment is the largest offset alignment that a driver may require of a storage block.
	blockAlignment = 256
)

// stagingBuffer is the mapped memory that uploads to a GPU pass through. It is allocated linearly, and reset when full.
type stagingBuffer struct {
	buffer    *Buffer
	usedBytes int
}

// Write copies data to offset, which must be a multiple of 4. It may overwrite bytes up to the next multiple of 4.
func (b *Buffer) Write(offset int, data []byte) {
	b.context.forEachChunk(len(data), func(start, size int) {
		if b.context.Caps.UnifiedMemory {
			gl.NamedBufferSubData(b.id, offset+start, size, unsafe.Pointer(&data[start]))
		} else {
			b.writeStaged(offset+start, data[start:][:size])
		}
	})
}

// forEachChunk divides byteCount bytes into chunks for transfer, and yields after each large one.
func (c *Context) forEachChunk(byteCount int, transfer func(start, size int)) {
	for start := 0; start < byteCount; start += maxCopyBytes {
		size := min(byteCount-start, maxCopyBytes)
		transfer(start, size)
		if size >= minYieldBytes {
			c.Yield()
		}
	}
}

func (b *Buffer) writeStaged(offset int, data []byte) {
	staging := &b.context.staging
	if staging.buffer == nil {
		staging.buffer = b.context.newMappedBuffer(stagingBytes, gl.MAP_WRITE_BIT)
	}
	if staging.usedBytes+len(data) > stagingBytes {
		b.context.Finish()
		staging.usedBytes = 0
	}

	dst := staging.buffer.Mapped[staging.usedBytes:]
	parallel.For(len(data), hostChunkBytes, func(start, end int) { copy(dst[start:], data[start:end]) })
	b.copyChunk(offset, staging.buffer, staging.usedBytes, len(data))
	staging.usedBytes += ceilDiv(len(data), blockAlignment) * blockAlignment
	if len(data) > minFlushBytes {
		gl.Flush() // the device reads this chunk while the host copies the next
	}
}

// Read copies the first len(data) bytes of the buffer to data. It waits for the device.
func (b *Buffer) Read(data []byte) {
	c := b.context
	if c.Caps.UnifiedMemory {
		gl.GetNamedBufferSubData(b.id, 0, len(data), unsafe.Pointer(unsafe.SliceData(data)))
		return
	}

	readback := c.acquireBuffer(len(data), true)
	defer c.pool.add(readback)
	readback.CopyFrom(0, b, len(data))
	c.Finish()
	copy(data, readback.Mapped)
}

// CopyFrom copies the first size bytes of source to offset.
func (b *Buffer) CopyFrom(offset int, source *Buffer, size int) { b.CopyRange(offset, source, 0, size) }

// CopyRange copies size bytes at sourceOffset in source to offset. The offsets must be multiples of 4.
func (b *Buffer) CopyRange(offset int, source *Buffer, sourceOffset, size int) {
	b.context.forEachChunk(size, func(start, size int) { b.copyChunk(offset+start, source, sourceOffset+start, size) })
}

// copyChunk does not yield, so that no other job can reuse the staging buffer while source refers to it.
func (b *Buffer) copyChunk(offset int, source *Buffer, sourceOffset, size int) {
	if b.context.Caps.UnifiedMemory {
		gl.CopyNamedBufferSubData(source.id, b.id, sourceOffset, offset, size)
		return
	}

	wordCount := ceilDiv(size, wordBytes)
	groups := b.context.getProgram(copyShader).arrangeGroups(wordCount)
	part := dispatchPart{rect: image.Rectangle{Max: groups}, groupCounts: groups}
	b.context.issueDispatch(copyShader, part, []Bindings{BindStrict(copyParameters{
		Source:       bufferRange{buffer: source, offset: sourceOffset &^ (blockAlignment - 1), isReadOnly: true},
		Target:       bufferRange{buffer: b, offset: offset &^ (blockAlignment - 1)},
		SourceOffset: sourceOffset % blockAlignment / wordBytes,
		TargetOffset: offset % blockAlignment / wordBytes,
		WordCount:    wordCount,
	})})
}

// Fill sets each 32-bit word in the first size bytes, rounded up to a multiple of 16, to word.
func (b *Buffer) Fill(size int, word uint32) {
	texelCount := ceilDiv(size, RGBA32UI.Size)
	lowByte := byte(word)
	if b.context.Caps.UnifiedMemory && word == uint32(lowByte)*0x01010101 {
		// Mesa implements a clear with a one-byte format as memset.
		value := unsafe.Pointer(&lowByte)
		b.context.forEachChunk(texelCount*RGBA32UI.Size, func(start, size int) {
			gl.ClearNamedBufferSubData(b.id, gl.R8UI, start, size, gl.RED_INTEGER, gl.UNSIGNED_BYTE, value)
		})
		return
	}

	b.context.Dispatch1D(fillShader, texelCount, BindStrict(fillParameters{
		Target:     b.View(RGBA32UI),
		TexelCount: texelCount,
		Word:       word,
	}))
}
