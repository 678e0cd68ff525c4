package mp4

import (
	"encoding/binary"
	"math"

	"glimpse/codec/h264"
)

// The boxes are those of ISO/IEC 14496-12, and avcC that of ISO/IEC 14496-15.
const (
	boxHeaderBytes = 8
	trackID        = uint32(1)
	fixedPointOne  = 1 << 16
	// noFlags starts a full box of version 0.
	noFlags = uint32(0)
	// longVersion starts a full box of version 1, which has 64-bit times.
	longVersion = uint32(1 << 24)
	// ticksPerFrame makes the time scale an integer for every frame rate with up to 3 decimals.
	ticksPerFrame = 1000
	// Code points of ITU-T H.273, as in the SPS.
	colorBT709   = uint16(1)
	transferSRGB = uint16(13)
)

var identityMatrix = [9]uint32{0: fixedPointOne, 4: fixedPointOne, 8: 1 << 30}

// marshalFields concatenates strings and big-endian values of fixed size.
func marshalFields(fields ...any) []byte {
	var data []byte
	for _, field := range fields {
		if text, isText := field.(string); isText {
			field = []byte(text)
		}
		var err error
		if data, err = binary.Append(data, binary.BigEndian, field); err != nil {
			panic(err) // the type of field has no fixed size
		}
	}
	return data
}

func buildBox(boxType string, fields ...any) []byte {
	body := marshalFields(fields...)
	return marshalFields(uint32(boxHeaderBytes+len(body)), boxType, body)
}

// movie describes a file with one video track, whose samples form one chunk.
type movie struct {
	config      h264.Config
	sps, pps    []byte
	sampleSizes []uint32
	syncSamples []uint32 // the key frames, numbered from 1
}

// buildMovieBox returns the index. Its length does not depend on dataOffset or on the values of m.sampleSizes.
func (m *movie) buildMovieBox(dataOffset uint32) []byte {
	const (
		trackEnabledInMovie  = 3
		fullVolume           = uint16(0x100)
		undeterminedLanguage = uint16(0x55c4)
		selfContained        = uint32(1)
	)
	var noDates [2]uint64
	timeScale := uint32(math.Round(ticksPerFrame * m.config.FPS))
	duration := ticksPerFrame * uint64(len(m.sampleSizes))
	size := [2]uint32{uint32(m.config.Width * fixedPointOne), uint32(m.config.Height * fixedPointOne)}

	movieHeader := buildBox("mvhd", longVersion, noDates, timeScale, duration,
		uint32(fixedPointOne), fullVolume, [10]byte{}, identityMatrix, [24]byte{}, trackID+1)
	trackHeader := buildBox("tkhd", longVersion|trackEnabledInMovie, noDates, trackID, [4]byte{}, duration,
		[16]byte{}, identityMatrix, size)
	media := buildBox("mdia",
		buildBox("mdhd", longVersion, noDates, timeScale, duration, undeterminedLanguage, [2]byte{}),
		buildBox("hdlr", noFlags, [4]byte{}, "vide", [12]byte{}, "Glimpse\x00"),
		buildBox("minf",
			buildBox("vmhd", uint32(1), [8]byte{}),
			buildBox("dinf", buildBox("dref", noFlags, uint32(1), buildBox("url ", selfContained))),
			m.buildSampleTable(dataOffset),
		),
	)
	return buildBox("moov", movieHeader, buildBox("trak", trackHeader, media))
}

func (m *movie) buildSampleTable(dataOffset uint32) []byte {
	const entryCount, firstChunk, descriptionIndex, noCommonSize = uint32(1), uint32(1), uint32(1), uint32(0)
	sampleCount := uint32(len(m.sampleSizes))
	return buildBox("stbl",
		buildBox("stsd", noFlags, entryCount, m.buildSampleEntry()),
		buildBox("stts", noFlags, entryCount, sampleCount, uint32(ticksPerFrame)),
		buildBox("stss", noFlags, uint32(len(m.syncSamples)), m.syncSamples),
		buildBox("stsc", noFlags, entryCount, firstChunk, sampleCount, descriptionIndex),
		buildBox("stsz", noFlags, noCommonSize, sampleCount, m.sampleSizes),
		buildBox("stco", noFlags, entryCount, dataOffset),
	)
}

func (m *movie) buildSampleEntry() []byte {
	const (
		version, spsCount, ppsCount         = byte(1), byte(1), byte(1)
		limitedRange                        = byte(0)
		dataReferenceIndex, framesPerSample = uint16(1), uint16(1)
		dotsPerInch                         = uint32(72 * fixedPointOne)
		bitsPerPixel, noColorTable          = uint16(24), int16(-1)
	)
	profileAndLevel := m.sps[1:4]
	decoderConfig := buildBox("avcC", version, profileAndLevel, byte(0xfc|(nalLengthBytes-1)),
		0xe0|spsCount, uint16(len(m.sps)), m.sps, ppsCount, uint16(len(m.pps)), m.pps)
	color := buildBox("colr", "nclx", colorBT709, transferSRGB, colorBT709, limitedRange)
	return buildBox("avc1", [6]byte{}, dataReferenceIndex, [16]byte{}, uint16(m.config.Width), uint16(m.config.Height),
		dotsPerInch, dotsPerInch, [4]byte{}, framesPerSample, [32]byte{}, bitsPerPixel, noColorTable,
		decoderConfig, color)
}
