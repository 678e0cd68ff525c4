package pixel

// Format identifies the channels of a pixel and their encoding. The zero value is RGBA8.
type Format uint8

// Pixel formats. Alpha is straight, not premultiplied.
const (
	RGBA8    Format = iota
	RGB8            // 3 bytes per pixel, without padding
	Gray16          // big-endian
	Indexed1        // 1-bit palette indices, most significant bit first
	Indexed2        // 2-bit palette indices, most significant bits first
	Gray32F         // float32 in host byte order
	RGBA32F         // float32 in host byte order, linear
	YUV420          // BT.709 limited range; chroma planes are (width+1)/2 by (height+1)/2
	YUV444          // BT.709 limited range
	YUVA420         // YUV420 with a full-range alpha plane
	YUVA444         // YUV444 with a full-range alpha plane
)

var formatInfo = [...]struct {
	name         string
	bitsPerPixel int
	hasAlpha     bool
}{
	RGBA8:    {name: "RGBA8", bitsPerPixel: 32, hasAlpha: true},
	RGB8:     {name: "RGB8", bitsPerPixel: 24},
	Gray16:   {name: "Gray16", bitsPerPixel: 16},
	Indexed1: {name: "Indexed1", bitsPerPixel: 1},
	Indexed2: {name: "Indexed2", bitsPerPixel: 2},
	Gray32F:  {name: "Gray32F", bitsPerPixel: 32},
	RGBA32F:  {name: "RGBA32F", bitsPerPixel: 128, hasAlpha: true},
	YUV420:   {name: "YUV420", bitsPerPixel: 12},
	YUV444:   {name: "YUV444", bitsPerPixel: 24},
	YUVA420:  {name: "YUVA420", bitsPerPixel: 20, hasAlpha: true},
	YUVA444:  {name: "YUVA444", bitsPerPixel: 32, hasAlpha: true},
}

func (f Format) String() string { return formatInfo[f].name }

// BitsPerPixel returns the size of one pixel. For a YUV format it is the average over all planes.
func (f Format) BitsPerPixel() int { return formatInfo[f].bitsPerPixel }

// RowBytes returns the size in bytes of a row of width pixels in an interleaved format.
func (f Format) RowBytes(width int) int { return (width*f.BitsPerPixel() + 7) / 8 }

// HasAlpha reports whether f has an alpha channel. An indexed format keeps alpha in its palette instead.
func (f Format) HasAlpha() bool { return formatInfo[f].hasAlpha }

// IsIndexed reports whether pixels are palette indices.
func (f Format) IsIndexed() bool { return f == Indexed1 || f == Indexed2 }

// IsChromaSubsampled reports whether the U and V planes have half the resolution of the Y plane.
func (f Format) IsChromaSubsampled() bool { return f == YUV420 || f == YUVA420 }
