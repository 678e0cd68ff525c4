package webm

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/at-wat/ebml-go"
	"github.com/at-wat/ebml-go/webm"

	"glimpse/codec/encoding"
)

const (
	trackNumber     = 1
	trackTypeVideo  = 1
	alphaAdditionID = 1

	// Code points of ITU-T H.273. Frames keep the sRGB transfer function, so a video has the colors of a still.
	colorBT709   = 1
	rangeLimited = 1
	transferSRGB = 13
)

// muxer writes a WebM file one cluster at a time, then seeks back to fill in the size and the offset of the cues.
type muxer struct {
	w             io.WriteSeeker
	options       encoding.Options
	segmentOffset int64  // the file offset of the Segment element
	segmentSize   uint64 // the bytes written to its body so far
	cues          webm.Cues
}

func newMuxer(w io.WriteSeeker, options encoding.Options) (*muxer, error) {
	m := &muxer{w: w, options: options}
	if err := m.writeElements(&struct{ EBML *webm.EBMLHeader }{EBML: webm.DefaultEBMLHeader}); err != nil {
		return nil, err
	}
	offset, err := w.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	m.segmentOffset = offset
	return m, m.writeSegmentHeader(0, 0)
}

func (m *muxer) writeElements(elements any) error {
	var buffer bytes.Buffer
	if err := ebml.Marshal(elements, &buffer); err != nil {
		return err
	}
	m.segmentSize += uint64(buffer.Len())
	_, err := buffer.WriteTo(m.w)
	return err
}

// writeSegmentHeader writes the start of the Segment element. Its length does not depend on the arguments.
func (m *muxer) writeSegmentHeader(segmentSize, cuesOffset uint64) error {
	const eightByteSizeMarker = 1 << 56
	prefix := binary.BigEndian.AppendUint64(bytes.Clone(ebml.ElementSegment.Bytes()), eightByteSizeMarker|segmentSize)
	if _, err := m.w.Write(prefix); err != nil {
		return err
	}
	m.segmentSize = 0

	var header segmentHeader
	header.SeekHead.Seek = []seekEntry{{SeekID: ebml.ElementCues.Bytes(), SeekPosition: cuesOffset}}
	header.Info = webm.Info{
		TimecodeScale: 1e6, // nanoseconds per timestamp unit
		MuxingApp:     "Glimpse",
		WritingApp:    "Glimpse",
		Duration:      1000 * float64(m.options.FrameCount) / m.options.FPS,
	}
	header.Tracks.TrackEntry = newTrackEntry(m.options)
	return m.writeElements(&header)
}

func newTrackEntry(options encoding.Options) trackEntry {
	entry := trackEntry{
		TrackNumber:     trackNumber,
		TrackUID:        trackNumber,
		TrackType:       trackTypeVideo,
		CodecID:         "V_VP9",
		DefaultDuration: uint64(1e9 / options.FPS),
		Video: videoSettings{
			PixelWidth:  uint64(options.Width),
			PixelHeight: uint64(options.Height),
			Color: colorSettings{
				MatrixCoefficients:      colorBT709,
				Range:                   rangeLimited,
				TransferCharacteristics: transferSRGB,
				Primaries:               colorBT709,
			},
		},
	}
	if options.Alpha {
		entry.MaxBlockAdditionID = alphaAdditionID
		entry.Video.AlphaMode = 1
	}
	return entry
}

// timestamp returns the presentation time of a frame in milliseconds.
func (m *muxer) timestamp(frameIndex int) int64 {
	return int64(math.Round(1000 * float64(frameIndex) / m.options.FPS))
}

// writeCluster writes the packets of consecutive frames, the first of which is a key frame.
func (m *muxer) writeCluster(firstFrame int, packets []packet) error {
	clusterTime := m.timestamp(firstFrame)
	element := cluster{Timecode: uint64(clusterTime)}
	for i, p := range packets {
		frameTime := m.timestamp(firstFrame + i)
		group := blockGroup{Block: ebml.Block{
			TrackNumber: trackNumber,
			Timecode:    int16(frameTime - clusterTime),
			Data:        [][]byte{p.color},
		}}
		if i > 0 {
			group.ReferenceBlock = m.timestamp(firstFrame+i-1) - frameTime
		}
		if p.alpha != nil {
			addition := blockMore{BlockAddID: alphaAdditionID, BlockAdditional: p.alpha}
			group.BlockAdditions = &blockAdditions{BlockMore: addition}
		}
		element.BlockGroup = append(element.BlockGroup, group)
	}

	m.cues.CuePoint = append(m.cues.CuePoint, webm.CuePoint{
		CueTime:           element.Timecode,
		CueTrackPositions: []webm.CueTrackPosition{{CueTrack: trackNumber, CueClusterPosition: m.segmentSize}},
	})
	return m.writeElements(&struct{ Cluster cluster }{Cluster: element})
}

// finish writes the cues, updates the header, and seeks to the end of the file.
func (m *muxer) finish() error {
	cuesOffset := m.segmentSize
	if err := m.writeElements(&struct{ Cues webm.Cues }{Cues: m.cues}); err != nil {
		return err
	}
	if _, err := m.w.Seek(m.segmentOffset, io.SeekStart); err != nil {
		return err
	}
	if err := m.writeSegmentHeader(m.segmentSize, cuesOffset); err != nil {
		return err
	}
	_, err := m.w.Seek(0, io.SeekEnd)
	return err
}
