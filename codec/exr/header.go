package exr

import (
	"encoding/binary"
	"math"
)

const (
	magicNumber    = 20000630
	version        = 2
	pixelTypeHalf  = 1
	pixelTypeFloat = 2
	compressionZIP = 3
	increasingY    = 0
)

// buildHeader returns everything that precedes the table of block offsets.
func (f file) buildHeader() []byte {
	pixelType := pixelTypeFloat
	if f.isHalf {
		pixelType = pixelTypeHalf
	}
	var channels []byte
	for _, name := range []byte(f.channelNames) {
		const flags, xSampling, ySampling = 0, 1, 1
		channels = appendInt32s(append(channels, name, 0), pixelType, flags, xSampling, ySampling)
	}
	window := appendInt32s(nil, 0, 0, f.image.Width-1, f.image.Height-1)
	one := binary.LittleEndian.AppendUint32(nil, math.Float32bits(1))

	header := appendInt32s(nil, magicNumber, version)
	for _, attribute := range []struct {
		name, typeName string
		value          []byte
	}{
		{name: "channels", typeName: "chlist", value: append(channels, 0)},
		{name: "compression", typeName: "compression", value: []byte{compressionZIP}},
		{name: "dataWindow", typeName: "box2i", value: window},
		{name: "displayWindow", typeName: "box2i", value: window},
		{name: "lineOrder", typeName: "lineOrder", value: []byte{increasingY}},
		{name: "pixelAspectRatio", typeName: "float", value: one},
		{name: "screenWindowCenter", typeName: "v2f", value: make([]byte, 2*bytesPerFloat)},
		{name: "screenWindowWidth", typeName: "float", value: one},
	} {
		header = append(header, attribute.name+"\x00"+attribute.typeName+"\x00"...)
		header = append(appendInt32s(header, len(attribute.value)), attribute.value...)
	}
	return append(header, 0)
}

func appendInt32s(dst []byte, values ...int) []byte {
	for _, value := range values {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(value))
	}
	return dst
}
