package webm

import (
	"github.com/at-wat/ebml-go"
	"github.com/at-wat/ebml-go/webm"
)

// Matroska elements that ebml-go's webm package lacks. The marshaler derives element names from field names.

type segmentHeader struct {
	SeekHead struct{ Seek []seekEntry }
	Info     webm.Info
	Tracks   struct{ TrackEntry trackEntry }
}

type seekEntry struct {
	SeekID       []byte
	SeekPosition uint64 `ebml:"SeekPosition,size=8"` // fixed size, so that it can be overwritten
}

type trackEntry struct {
	TrackNumber        uint64
	TrackUID           uint64
	TrackType          uint64
	FlagLacing         uint64
	CodecID            string
	DefaultDuration    uint64
	MaxBlockAdditionID uint64 `ebml:"MaxBlockAdditionID,omitempty"`
	Video              videoSettings
}

type videoSettings struct {
	PixelWidth  uint64
	PixelHeight uint64
	AlphaMode   uint64        `ebml:"AlphaMode,omitempty"`
	Color       colorSettings `ebml:"Colour"`
}

type colorSettings struct {
	MatrixCoefficients      uint64
	Range                   uint64
	TransferCharacteristics uint64
	Primaries               uint64
}

type cluster struct {
	Timecode   uint64
	BlockGroup []blockGroup
}

type blockGroup struct {
	Block          ebml.Block
	BlockAdditions *blockAdditions `ebml:"BlockAdditions,omitempty"`
	ReferenceBlock int64           `ebml:"ReferenceBlock,omitempty"` // absent on a key frame
}

type blockAdditions struct {
	BlockMore blockMore
}

type blockMore struct {
	BlockAddID      uint64
	BlockAdditional []byte
}
