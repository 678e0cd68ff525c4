package encodetest

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

const colorTypeIndexed = 3

// Valid bit depths and channel counts by PNG color type.
var (
	pngBitDepths     = [][]byte{0: {1, 2, 4, 8, 16}, 2: {8, 16}, 3: {1, 2, 4, 8}, 4: {8, 16}, 6: {8, 16}}
	pngChannelCounts = []int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
)

// ListPNGHeaders returns a header of the given size for every valid color type, bit depth and interlace method.
func ListPNGHeaders(width, height int) []PNGHeader {
	var headers []PNGHeader
	for colorType, bitDepths := range pngBitDepths {
		for _, bitDepth := range bitDepths {
			header := PNGHeader{Width: width, Height: height, BitDepth: bitDepth, ColorType: byte(colorType)}
			headers = append(headers, header)
			header.Interlaced = true
			headers = append(headers, header)
		}
	}
	return headers
}

// NewRandomPNG returns a PNG with random samples and filter types, and the RGBA8 pixels that it encodes.
func NewRandomPNG(header PNGHeader) (file, pix []byte) {
	random := rand.New(rand.NewPCG(uint64(header.Width), 7))
	maxValue := 1<<header.BitDepth - 1
	channelCount := pngChannelCounts[header.ColorType]
	samples := make([]int, header.Width*header.Height*channelCount)
	for i := range samples {
		samples[i] = random.IntN(maxValue+1) &^ (maxValue >> 4 & 6) // clearing bits makes the data compressible
	}
	pixels := slices.Collect(slices.Chunk(samples, channelCount))
	for _, channels := range pixels {
		pix = append(pix, convertToRGBA(header, channels)...)
	}

	var paletteChunks []byte
	if header.ColorType == colorTypeIndexed {
		var colors, alphas []byte
		for index := range maxValue + 1 {
			rgba := convertToRGBA(header, []int{index})
			colors = append(colors, rgba[:3]...)
			alphas = append(alphas, rgba[3])
		}
		paletteChunks = slices.Concat(BuildPNGChunk("PLTE", colors), BuildPNGChunk("tRNS", alphas))
	}
	return BuildPNG(header, paletteChunks, BuildPNGData(buildRows(header, pixels, random))), pix
}

func convertToRGBA(header PNGHeader, channels []int) []byte {
	if header.ColorType == colorTypeIndexed {
		index := channels[0]
		return []byte{byte(index), byte(255 - index), 77, byte(3 * index)}
	}
	toByte := func(channel int) byte { return byte(channels[channel] * 65535 / (1<<header.BitDepth - 1) >> 8) }
	rgba := []byte{toByte(0), toByte(0), toByte(0), 255}
	if len(channels) >= 3 {
		rgba[1] = toByte(1)
		rgba[2] = toByte(2)
	}
	if len(channels)%2 == 0 {
		rgba[3] = toByte(len(channels) - 1)
	}
	return rgba
}

// buildRows returns the filtered rows of every interlace pass.
func buildRows(header PNGHeader, pixels [][]int, random *rand.Rand) []byte {
	passes := [][4]int{{0, 0, 1, 1}} // first x, first y, x step, y step
	if header.Interlaced {
		passes = [][4]int{
			{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2},
		}
	}
	pixelBytes := max(1, len(pixels[0])*int(header.BitDepth)/8)

	var rows []byte
	for _, pass := range passes {
		firstX, firstY, stepX, stepY := pass[0], pass[1], pass[2], pass[3]
		rowAbove := make([]byte, pixelBytes*header.Width)
		for y := firstY; y < header.Height && firstX < header.Width; y += stepY {
			var samples []int
			for x := firstX; x < header.Width; x += stepX {
				samples = append(samples, pixels[y*header.Width+x]...)
			}
			row := packSamples(samples, int(header.BitDepth))
			rows = appendFilteredRow(rows, random.IntN(5), row, rowAbove, pixelBytes)
			rowAbove = row
		}
	}
	return rows
}

func packSamples(samples []int, bitDepth int) []byte {
	row := make([]byte, (len(samples)*bitDepth+7)/8)
	for i, sample := range samples {
		bitOffset := i * bitDepth
		if bitDepth == 16 {
			binary.BigEndian.PutUint16(row[bitOffset/8:], uint16(sample))
		} else {
			row[bitOffset/8] |= byte(sample << (8 - bitDepth - bitOffset%8))
		}
	}
	return row
}

// appendFilteredRow implements section 9 of the PNG specification.
func appendFilteredRow(dst []byte, filterType int, row, rowAbove []byte, pixelBytes int) []byte {
	dst = append(dst, byte(filterType))
	for i, value := range row {
		var left, upLeft byte
		up := rowAbove[i]
		if i >= pixelBytes {
			left = row[i-pixelBytes]
			upLeft = rowAbove[i-pixelBytes]
		}
		predictions := [...]byte{0, left, up, byte((int(left) + int(up)) / 2), predictPaeth(left, up, upLeft)}
		dst = append(dst, value-predictions[filterType])
	}
	return dst
}
