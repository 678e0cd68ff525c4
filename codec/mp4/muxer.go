package mp4

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"glimpse/codec/h264"
	"glimpse/codec/internal/video"
)

// nalLengthBytes is the size of the length that precedes each NAL unit of a sample.
const nalLengthBytes = 4

// muxer writes an MP4 file whose index precedes its samples, so that playback starts before the download ends. The
// size of the index is known after the first frame, so it writes a placeholder and seeks back to fill it in.
type muxer struct {
	file       io.WriteSeeker
	buffer     *bufio.Writer
	movie      movie
	headerSize int64
	dataSize   int64
}

func newMuxer(file io.WriteSeeker, config h264.Config, segments video.Segments) *muxer {
	m := &muxer{file: file, buffer: bufio.NewWriterSize(file, 64<<10)}
	m.movie = movie{config: config, sampleSizes: make([]uint32, segments.FrameCount)}
	for index := 0; index < segments.FrameCount; index += segments.FramesPerSegment {
		m.movie.syncSamples = append(m.movie.syncSamples, uint32(index+1))
	}
	return m
}

// writeSegment writes the packets of consecutive frames, the first of which is a key frame.
func (m *muxer) writeSegment(firstFrame int, packets []h264.Packet) error {
	// The writes leave any error in the buffer, whose Flush returns it.
	if firstFrame == 0 {
		m.movie.sps, m.movie.pps = packets[0].SPS, packets[0].PPS
		header := m.buildHeader()
		m.headerSize = int64(len(header))
		_, _ = m.buffer.Write(header)
	}
	for i, packet := range packets {
		for _, unit := range packet.Slices {
			_, _ = m.buffer.Write(binary.BigEndian.AppendUint32(nil, uint32(len(unit))))
			_, _ = m.buffer.Write(unit)
			m.movie.sampleSizes[firstFrame+i] += uint32(nalLengthBytes + len(unit))
			m.dataSize += int64(nalLengthBytes + len(unit))
		}
	}
	return m.buffer.Flush()
}

// buildHeader returns all that precedes the first sample.
func (m *muxer) buildHeader() []byte {
	// An empty free box reserves the room of a 64-bit size.
	dataHeader := marshalFields(buildBox("free"), uint32(boxHeaderBytes+m.dataSize), "mdat")
	if boxHeaderBytes+m.dataSize > math.MaxUint32 {
		dataHeader = marshalFields(uint32(1), "mdat", uint64(2*boxHeaderBytes+m.dataSize))
	}
	fileType := buildBox("ftyp", "isom", uint32(0x200), "isom", "iso2", "avc1", "mp41")
	return slices.Concat(fileType, m.movie.buildMovieBox(uint32(m.headerSize)), dataHeader)
}

func (m *muxer) finish() error {
	return video.RewriteHeader(m.file, m.buildHeader(), m.headerSize+m.dataSize)
}
