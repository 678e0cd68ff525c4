package codec

import (
	"image"
	"slices"

	"glimpse/codec/encoding"
	"glimpse/codec/exr"
	"glimpse/codec/gif"
	"glimpse/codec/jpeg"
	"glimpse/codec/mp4"
	"glimpse/codec/png"
	"glimpse/codec/webm"
	"glimpse/codec/webp"
	"glimpse/internal/apperr"
	"glimpse/pixel"
)

// Format describes an output file format.
type Format struct {
	Name              string         // the value of output.format, and the file name extension
	MediaType         string         // the Content-Type
	PixelFormats      []pixel.Format // the pixel formats that its encoder can request
	Alpha             bool           // whether it stores transparency
	Animated          bool           // whether it stores a sequence of frames
	Lossless          bool           // whether it can store 8-bit RGB exactly
	BytesPerPixel     int            // the working memory of an encoder, for 4:2:0 without alpha if it takes planes
	FileBytesPerPixel float64        // the size of a file for each pixel of each frame, which few renders exceed
	MaxSide           int            // the maximum width and height in pixels

	newEncoder func(encoding.Options) encoding.Encoder
	checkSize  func(width, height int) error // any limits besides MaxSide
}

// Formats is the table of output formats. A name with a still and an animated form has two rows, the still one first.
var Formats = []Format{
	{
		Name:              "png",
		MediaType:         "image/png",
		PixelFormats:      []pixel.Format{pixel.RGB8, pixel.RGBA8, pixel.Gray16, pixel.Indexed1, pixel.Indexed2},
		Alpha:             true,
		Lossless:          true,
		BytesPerPixel:     8,
		FileBytesPerPixel: 2,
		MaxSide:           png.MaxSide,
		newEncoder:        png.NewEncoder,
	},
	{
		Name:              "jpeg",
		MediaType:         "image/jpeg",
		PixelFormats:      []pixel.Format{pixel.RGBA8},
		BytesPerPixel:     4,
		FileBytesPerPixel: 0.5,
		MaxSide:           jpeg.MaxSide,
		newEncoder:        jpeg.NewEncoder,
	},
	{
		Name:              "webp",
		MediaType:         "image/webp",
		PixelFormats:      []pixel.Format{pixel.RGBA8},
		Alpha:             true,
		Lossless:          true,
		BytesPerPixel:     24,
		FileBytesPerPixel: 1,
		MaxSide:           webp.MaxSide,
		newEncoder:        webp.NewEncoder,
	},
	{
		Name:              "exr",
		MediaType:         "image/x-exr",
		PixelFormats:      []pixel.Format{pixel.RGBA32F, pixel.Gray32F},
		Alpha:             true,
		Lossless:          true,
		BytesPerPixel:     48,
		FileBytesPerPixel: 16,
		MaxSide:           exr.MaxSide,
		newEncoder:        exr.NewEncoder,
	},
	{
		Name:              "webm",
		MediaType:         "video/webm",
		PixelFormats:      []pixel.Format{pixel.YUV420, pixel.YUV444, pixel.YUVA420, pixel.YUVA444},
		Alpha:             true,
		Animated:          true,
		BytesPerPixel:     85,
		FileBytesPerPixel: 0.05,
		MaxSide:           webm.MaxSide,
		newEncoder:        webm.NewEncoder,
	},
	{
		Name:              "mp4",
		MediaType:         "video/mp4",
		PixelFormats:      []pixel.Format{pixel.YUV420},
		Animated:          true,
		BytesPerPixel:     24,
		FileBytesPerPixel: 0.05,
		MaxSide:           mp4.MaxSide,
		newEncoder:        mp4.NewEncoder,
		checkSize:         mp4.CheckSize,
	},
	{
		Name:              "gif",
		MediaType:         "image/gif",
		PixelFormats:      []pixel.Format{pixel.RGBA8},
		Alpha:             true,
		Animated:          true,
		BytesPerPixel:     24,
		FileBytesPerPixel: 0.5,
		MaxSide:           gif.MaxSide,
		newEncoder:        gif.NewEncoder,
	},
	{
		Name:              "webp",
		MediaType:         "image/webp",
		PixelFormats:      []pixel.Format{pixel.RGBA8},
		Alpha:             true,
		Animated:          true,
		Lossless:          true,
		BytesPerPixel:     48,
		FileBytesPerPixel: 0.5,
		MaxSide:           webp.MaxSide,
		newEncoder:        webp.NewAnimationEncoder,
	},
}

// LookupFormat returns the first output format with the given name.
func LookupFormat(name string) (format Format, ok bool) {
	index := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name })
	if index < 0 {
		return Format{}, false
	}
	return Formats[index], true
}

// SelectFormat returns the format of a request's files, or the zero value for an unknown name. A duration selects the
// animated form of a format that has two.
func SelectFormat(name string, hasDuration bool) Format {
	index := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name && f.Animated == hasDuration })
	if index >= 0 {
		return Formats[index]
	}
	format, _ := LookupFormat(name)
	return format
}

// FormatNames returns the names of the output formats that satisfy match, for use in error messages.
func FormatNames(match func(Format) bool) []string {
	var names []string
	for _, format := range Formats {
		if match(format) && !slices.Contains(names, format.Name) {
			names = append(names, format.Name)
		}
	}
	return names
}

// EstimateEncoderBytes returns the approximate memory of one encoder that takes frames of size in layout.
func (f Format) EstimateEncoderBytes(layout pixel.Layout, size image.Point) int64 {
	bytesPerPixel := f.BytesPerPixel
	if layout.Packing == pixel.Planar && !layout.Format.IsChromaSubsampled() {
		bytesPerPixel += f.BytesPerPixel / 2
	}
	if layout.Packing == pixel.Planar && layout.Format.HasAlpha() {
		bytesPerPixel += f.BytesPerPixel // alpha is a second stream
	}
	return int64(bytesPerPixel) * int64(size.X) * int64(size.Y)
}

// CheckSize returns an error if f cannot store an image of the given size.
func (f Format) CheckSize(width, height int) error {
	if max(width, height) > f.MaxSide {
		return apperr.Invalid(
			"output: the image is %d by %d pixels, but %s holds at most %d a side; reduce the size, or use png",
			width, height, f.Name, f.MaxSide)
	}
	if f.checkSize == nil {
		return nil
	}
	return f.checkSize(width, height)
}

// NewEncoder returns an encoder for files with the given options, or the error of CheckSize. The encoder has no
// mutable state, so it can write several files concurrently.
func (f Format) NewEncoder(options encoding.Options) (encoding.Encoder, error) {
	if err := f.CheckSize(options.Width, options.Height); err != nil {
		return nil, err
	}
	return f.newEncoder(options), nil
}
