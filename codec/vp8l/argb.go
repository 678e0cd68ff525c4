package vp8l

const (
	evenBytes   = 0x00ff00ff
	oddBytes    = 0xff00ff00
	opaqueBlack = 0xff000000
)

// subtractPixels subtracts each channel modulo 256.
func subtractPixels(a, b uint32) uint32 {
	return ((a|oddBytes)-b&evenBytes)&evenBytes | ((a|evenBytes)-b&oddBytes)&oddBytes
}

// spreadChannels moves each channel to its own 16-bit lane.
func spreadChannels(argb uint32) uint64 { return uint64(argb&oddBytes)<<24 | uint64(argb&evenBytes) }

// sumDifferences returns the sum of the absolute differences of the channels.
func sumDifferences(a, b uint32) uint64 {
	const ones, lanes = 0x0001_0001_0001_0001, 0x00ff_00ff_00ff_00ff
	biased := (spreadChannels(a) | ones<<8) - spreadChannels(b)
	isNegative := ^biased >> 8 & ones
	return ((biased^isNegative*0xff)&lanes + isNegative) * ones >> 48
}

// sumMagnitudes returns the sum of the absolute values of the channels as signed bytes, modulo 256.
func sumMagnitudes(residual uint32) uint32 {
	const ones = 0x01010101
	isNegative := residual >> 7 & ones
	return ((residual ^ isNegative*0xff) + isNegative) * ones >> 24
}
