package png

import (
	"slices"
	"sync"

	"glimpse/codec/deflate"
	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// dataChunk is an IDAT chunk of consecutive rows that does not depend on other chunks.
type dataChunk struct {
	bytes    []byte
	checksum deflate.Checksum // of the uncompressed rows

	// Scratch state, pooled with the buffer.
	histogram deflate.Histogram
	writer    deflate.Writer
}

var chunkPool = sync.Pool{New: func() any { return new(dataChunk) }}

// newDataChunk returns a pooled chunk that holds only its header.
func newDataChunk() *dataChunk {
	chunk := chunkPool.Get().(*dataChunk)
	chunk.bytes = beginChunk(chunk.bytes[:0], "IDAT")
	chunk.checksum = deflate.NewChecksum()
	return chunk
}

// compressStrips compresses im in parallel, with one chunk per strip. The active rows are divided evenly. Inactive
// rows cost so little that they join the first and last strips.
func compressStrips(im *pixel.FilteredImage) []*dataChunk {
	chunks := make([]*dataChunk, deflate.ChooseStripCount(*im))
	getFirstRow := func(strip int) int {
		switch strip {
		case 0:
			return 0
		case len(chunks):
			return im.Height
		default:
			return im.Active.Min.Y + im.Active.Dy()*strip/len(chunks)
		}
	}
	parallel.For(len(chunks), 1, func(strip, _ int) {
		chunks[strip] = compressRows(im, getFirstRow(strip), getFirstRow(strip+1))
	})
	return chunks
}

// compressRows compresses rows [top, bottom) with a Huffman code that is built from a sample of them.
func compressRows(im *pixel.FilteredImage, top, bottom int) *dataChunk {
	chunk := newDataChunk()
	chunk.histogram = deflate.Histogram{}
	firstSample := top + min(deflate.SampleInterval, bottom-top)/2
	for y := firstSample; y < bottom; y += deflate.SampleInterval {
		chunk.histogram.AddRow(getRow(im, y))
	}

	chunk.writer.Begin(chunk.bytes, &chunk.histogram)
	chunk.writeBlock(im, top, bottom)
	chunk.bytes = endChunk(chunk.bytes, 0)
	return chunk
}

// spliceStrips joins the strips of im into chunks, in parallel if they are large.
func spliceStrips(im *deflate.Image) []*dataChunk {
	const minChunkBytes = 384 << 10 // amortizes a thread wakeup
	const blockOverhead = 256       // the header and end of a deflate block

	inactiveRows := im.Height - im.Active.Dy()
	estimatedSize := im.CompressedSize() + (im.StripCount+3)*blockOverhead + inactiveRows*(16+im.Width/128)
	chunks := make([]*dataChunk, max(min(estimatedSize/minChunkBytes, im.StripCount), 1))

	parallel.For(len(chunks), 1, func(index, _ int) {
		chunk := newDataChunk()
		chunk.bytes = slices.Grow(chunk.bytes, estimatedSize/len(chunks))
		if index == 0 {
			chunk.writeInactiveRows(&im.FilteredImage, 0, im.Active.Min.Y)
		}
		endStrip := im.StripCount * (index + 1) / len(chunks)
		for strip := im.StripCount * index / len(chunks); strip < endStrip; strip++ {
			chunk.bytes = im.AppendStrip(chunk.bytes, strip, &chunk.checksum)
		}
		if index == len(chunks)-1 {
			chunk.writeInactiveRows(&im.FilteredImage, im.Active.Max.Y, im.Height)
		}
		chunk.bytes = endChunk(chunk.bytes, 0)
		chunks[index] = chunk
	})
	return chunks
}

// writeInactiveRows appends a block of rows [top, bottom), which are outside the active rectangle.
func (c *dataChunk) writeInactiveRows(im *pixel.FilteredImage, top, bottom int) {
	if top < bottom {
		c.writer.BeginZeroRows(c.bytes)
		c.writeBlock(im, top, bottom)
	}
}

// writeBlock writes rows [top, bottom) to the block that c.writer has begun, and ends the block.
func (c *dataChunk) writeBlock(im *pixel.FilteredImage, top, bottom int) {
	for y := top; y < bottom; y++ {
		row := getRow(im, y)
		c.writer.WriteRow(row)
		c.checksum.AddRow(row)
	}
	c.bytes = c.writer.End()
}

// getRow returns row y of the whole image. Inactive pixels are represented by zero counts.
func getRow(im *pixel.FilteredImage, y int) deflate.Row {
	row := deflate.Row{Filter: deflate.FilterPaeth}
	if im.Format.IsIndexed() {
		row.Filter = deflate.FilterNone
	}
	if y >= im.Active.Min.Y && y < im.Active.Max.Y {
		row.LeadingZeros = im.Format.RowBytes(im.Active.Min.X)
		row.Data = im.Pix[(y-im.Active.Min.Y)*im.Stride:][:im.Format.RowBytes(im.Active.Dx())]
	}

	// The top left pixel is predicted as 0, so when it is inactive its residual is the background.
	if y == 0 && (row.LeadingZeros > 0 || row.Data == nil) {
		prefix := make([]byte, max(row.LeadingZeros, len(im.Background)))
		copy(prefix, im.Background)
		row.Data = slices.Concat(prefix, row.Data)
		row.LeadingZeros = 0
	}
	row.TrailingZeros = im.Format.RowBytes(im.Width) - row.LeadingZeros - len(row.Data)
	return row
}
