package deflate

import (
	"encoding/binary"
	"slices"

	"glimpse/pixel"
)

// Parameters that the GPU compressor shares with the host. The GPU splits rows into segments, and each work group
// compresses one piece of PieceSegments segments.
const (
	SegmentPixels = 4
	PieceSegments = 512
	// PieceHeaderWords is the number of 32-bit words before the tokens of a piece: the preset index, the bit count,
	// and the three arguments of checksumFromSums.
	PieceHeaderWords = 5
	// MaxImageWidth is the maximum width of an Image.
	MaxImageWidth = 8192
	// SampleInterval is the distance between the rows from which the Huffman code of a strip is derived. It is prime
	// to avoid aliasing with dither patterns.
	SampleInterval = 7
)

const (
	// maxPixelsPerSegment bounds the ratio of image width to segments per row, and thereby the runs in a piece.
	maxPixelsPerSegment = 64
	// minStripBytes amortizes the cost of a strip: a Huffman table, and possibly a thread wakeup.
	minStripBytes = 40 << 10
	maxStripCount = 16
)

// Image is an RGB8 or RGBA8 image whose active rows a GPU has filtered and compressed. Pix holds the pieces of each
// strip in order, Stride bytes apart.
type Image struct {
	pixel.FilteredImage
	// Each active row has SegmentsPerRow segments, starting at column Left. The first and last segments extend to the
	// edges of the image; a segment that this lengthens holds only zeros.
	Left, SegmentsPerRow int
	// The pieces of a strip share a preset. The last strip may have fewer rows, and empty pieces.
	StripCount, RowsPerStrip, PiecesPerStrip int
}

// NewImage computes the partition of filtered, whose active rectangle must not be empty. The caller sets Pix to a
// buffer of BufferSize bytes.
func NewImage(filtered pixel.FilteredImage) Image {
	im := Image{FilteredImage: filtered}
	im.Stride = 4 * MaxPieceWords(im.Format)

	// If row 0 is active, it starts at segment 0, because the residual of the top left pixel is not zero.
	firstSegment := 0
	if im.Active.Min.Y > 0 {
		firstSegment = max(im.Active.Min.X/SegmentPixels-1, 0)
	}
	segmentCount := ceilDiv(im.Width, SegmentPixels)
	endSegment := min(ceilDiv(im.Active.Max.X, SegmentPixels)+1, segmentCount)
	im.SegmentsPerRow = max(endSegment-firstSegment, ceilDiv(im.Width, maxPixelsPerSegment))
	im.Left = SegmentPixels * min(firstSegment, segmentCount-im.SegmentsPerRow)

	im.RowsPerStrip = ceilDiv(im.Active.Dy(), ChooseStripCount(filtered))
	im.StripCount = ceilDiv(im.Active.Dy(), im.RowsPerStrip)
	im.PiecesPerStrip = ceilDiv(im.RowsPerStrip*im.SegmentsPerRow, PieceSegments)
	return im
}

// ChooseStripCount returns the number of independently compressed strips for the active rows of im.
func ChooseStripCount(im pixel.FilteredImage) int {
	rowCount := im.Active.Dy()
	activeBytes := rowCount * im.Format.RowBytes(im.Active.Dx())
	return max(1, min(activeBytes/minStripBytes, maxStripCount, rowCount))
}

// MaxPieceWords returns the worst-case size of a piece in 32-bit words, including its header.
func MaxPieceWords(format pixel.Format) int {
	// A segment needs its literals and possibly a filter type; a run needs fewer codes. Maximum-length matches add
	// about one code per segment, plus those of the two rows that a piece may cover partially.
	const partialRowCodes = 2 * 4 * MaxImageWidth / 256
	codeCount := PieceSegments*(format.RowBytes(SegmentPixels)+2) + partialRowCodes
	return PieceHeaderWords + ceilDiv(codeCount*maxCodeBits, 32)
}

// MaxBytesPerPixel returns the approximate worst-case size of Image.Pix per pixel, for memory budgets.
func MaxBytesPerPixel() int { return 4 * MaxPieceWords(pixel.RGBA8) / (PieceSegments * SegmentPixels) }

// BufferSize returns the required length of Pix.
func (im Image) BufferSize() int { return im.StripCount * im.PiecesPerStrip * im.Stride }

// CompressedSize returns the total size in bytes of the tokens of all pieces.
func (im Image) CompressedSize() int {
	size := 0
	for p := range slices.Chunk(piece(im.Pix), im.Stride) {
		size += p.bitCount()/8 + 1
	}
	return size
}

// AppendStrip appends one strip to dst as a deflate block, and adds its uncompressed bytes to checksum.
func (im Image) AppendStrip(dst []byte, index int, checksum *Checksum) []byte {
	stripBytes := im.PiecesPerStrip * im.Stride
	strip := piece(im.Pix[index*stripBytes:][:stripBytes])
	pieces := slices.Chunk(strip, im.Stride)
	for p := range pieces {
		checksum.Combine(p.checksum())
	}

	var writer Writer
	if preset := strip.presetIndex(); preset != rawPreset {
		writer.beginPreset(dst, preset)
		for p := range pieces {
			writer.splice(p.tokens(), p.bitCount())
		}
		return writer.End()
	}

	var histogram Histogram
	for p := range pieces {
		histogram.addRawTokens(p.tokens(), p.bitCount())
	}
	writer.Begin(dst, &histogram)
	for p := range pieces {
		writer.writeRawTokens(p.tokens(), p.bitCount())
	}
	return writer.End()
}

// piece is the output of one work group.
type piece []byte

func (p piece) word(index int) uint32 { return binary.LittleEndian.Uint32(p[4*index:]) }
func (p piece) presetIndex() int      { return int(p.word(0)) }
func (p piece) bitCount() int         { return int(p.word(1)) }
func (p piece) checksum() Checksum    { return checksumFromSums(p.word(2), p.word(3), p.word(4)) }
func (p piece) tokens() []byte        { return p[4*PieceHeaderWords:] }

func ceilDiv(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }
