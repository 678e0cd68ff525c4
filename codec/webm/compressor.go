package webm

import (
	"glimpse/codec/internal/video"
	"glimpse/codec/vp9"
	"glimpse/pixel"
)

// packet is one compressed frame. WebM stores alpha as the luma of a second VP9 stream.
type packet struct {
	color, alpha []byte
}

// compressor compresses one segment. alpha is nil for an opaque video.
type compressor struct {
	color, alpha *vp9.Encoder
}

func (e encoder) newCompressor() (video.Compressor[pixel.PlanarImage, packet], error) {
	format, rateControl := chooseColorSettings(e.options)
	color, err := vp9.NewEncoder(e.options.Width, e.options.Height, format, rateControl)
	if err != nil {
		return nil, err
	}
	if !e.options.Alpha {
		return compressor{color: color}, nil
	}

	// Alpha is lossless: errors show as a halo around the model, and lossy compression would save little.
	alpha, err := vp9.NewEncoder(e.options.Width, e.options.Height, vp9.Gray, vp9.RateControl{})
	if err != nil {
		color.Close()
		return nil, err
	}
	return compressor{color: color, alpha: alpha}, nil
}

func (c compressor) Compress(frame pixel.PlanarImage) (packet, error) {
	color, err := c.color.Encode(frame.Planes[:3], frame.Strides[:3])
	if err != nil || c.alpha == nil {
		return packet{color: color}, err
	}
	alpha, err := c.alpha.Encode(frame.Planes[3:], frame.Strides[3:])
	return packet{color: color, alpha: alpha}, err
}

func (c compressor) Close() {
	c.color.Close()
	if c.alpha != nil {
		c.alpha.Close()
	}
}
