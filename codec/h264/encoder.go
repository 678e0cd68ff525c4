// Package h264 encodes H.264 Constrained Baseline with OpenH264.
//
//nolint:gocritic // It reports code that cgo generates.
package h264

/*
#cgo pkg-config: openh264
#include <malloc.h>
#include "openh264.h"
*/
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"glimpse/pixel"
)

// The limits of OpenH264. The maxima are those of level 5.2.
const (
	MinSide            = 16
	MaxSide            = 8688
	MacroblockSide     = 16
	MaxMacroblockCount = 36864
)

const (
	maxQuantizer = 51
	// QuantizerStepsPerDoubling is the quantizer increase that doubles the error.
	QuantizerStepsPerDoubling = 6
)

// The values of nal_unit_type that precede a key frame.
const (
	nalTypeMask = 0x1f
	nalTypeSPS  = 7
	nalTypePPS  = 8
)

// Config describes a stream of 4:2:0 frames in BT.709 limited range.
type Config struct {
	Width, Height int // even
	FPS           float64
	Quantizer     int // from 0 to 51
}

// Packet is one compressed frame. Its NAL units have no start codes.
type Packet struct {
	SPS, PPS []byte // nil except for a key frame
	Slices   [][]byte
}

// Encoder encodes one stream on one thread. The first frame is a key frame.
type Encoder struct {
	codec  *C.ISVCEncoder
	config Config
}

// NewEncoder returns an encoder, which the caller must close.
func NewEncoder(config Config) (*Encoder, error) {
	var codec *C.ISVCEncoder
	if C.WelsCreateSVCEncoder(&codec) != 0 {
		return nil, errors.New("h264: out of memory")
	}
	e := &Encoder{codec: codec, config: config}
	if err := e.startStream(); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

func (e *Encoder) startStream() error {
	var parameters C.SEncParamExt
	C.get_default_parameters(e.codec, &parameters)
	e.config.fillParameters(&parameters)
	if status := C.init_encoder(e.codec, &parameters); status != 0 {
		return fmt.Errorf("h264: InitializeExt failed with status %d for %+v", status, e.config)
	}
	return nil
}

func (c Config) fillParameters(p *C.SEncParamExt) {
	p.iPicWidth = C.int(c.Width)
	p.iPicHeight = C.int(c.Height)
	p.fMaxFrameRate = C.float(c.FPS)
	p.iRCMode = C.RC_OFF_MODE
	p.iMultipleThreadIdc = 1
	p.iComplexityMode = C.HIGH_COMPLEXITY
	p.eSpsPpsIdStrategy = C.CONSTANT_ID // all segments of a video share one SPS and one PPS
	p.bEnableFrameSkip = false
	p.bEnableSceneChangeDetect = false
	p.bEnableAdaptiveQuant = false
	p.bEnableBackgroundDetection = false // it discards small changes as sensor noise

	layer := &p.sSpatialLayers[0]
	layer.iVideoWidth = p.iPicWidth
	layer.iVideoHeight = p.iPicHeight
	layer.fFrameRate = p.fMaxFrameRate
	layer.iDLayerQp = C.int(c.Quantizer)
	layer.uiProfileIdc = C.PRO_BASELINE
	layer.bVideoSignalTypePresent = true
	layer.uiVideoFormat = C.VF_UNDEF
	layer.bColorDescriptionPresent = true
	layer.uiColorPrimaries = C.CP_BT709
	layer.uiColorMatrix = C.CM_BT709
	layer.uiTransferCharacteristics = C.TRC_IEC61966_2_1 // sRGB, so that a video has the colors of a still
}

// Encode compresses the next frame. It retains no reference to frame.
func (e *Encoder) Encode(frame pixel.PlanarImage) (Packet, error) {
	picture := C.SSourcePicture{
		iColorFormat: C.videoFormatI420,
		iPicWidth:    C.int(e.config.Width),
		iPicHeight:   C.int(e.config.Height),
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	for i, plane := range frame.Planes[:3] {
		pinner.Pin(&plane[0])
		picture.pData[i] = (*C.uchar)(&plane[0])
		picture.iStride[i] = C.int(frame.Strides[i])
	}

	var output C.SFrameBSInfo
	status := C.encode_frame(e.codec, &picture, &output)
	// A frame of more than 1 byte per pixel, such as noise, does not fit the output buffer of OpenH264, which then
	// discards its state. The stream resumes with a key frame and a coarser quantizer, under the same SPS and PPS.
	for status == C.cmMallocMemeError && e.config.Quantizer < maxQuantizer {
		e.config.Quantizer = min(e.config.Quantizer+QuantizerStepsPerDoubling, maxQuantizer)
		if err := e.startStream(); err != nil {
			return Packet{}, err
		}
		status = C.encode_frame(e.codec, &picture, &output)
	}
	if status != 0 {
		return Packet{}, fmt.Errorf("h264: EncodeFrame failed with status %d", status)
	}
	var packet Packet
	for _, layer := range output.sLayerInfo[:output.iLayerNum] {
		data := unsafe.Pointer(layer.pBsBuf)
		for _, length := range unsafe.Slice(layer.pNalLengthInByte, layer.iNalCount) {
			packet.addNALUnit(bytes.TrimPrefix(C.GoBytes(data, length), []byte{0, 0, 0, 1}))
			data = unsafe.Add(data, length)
		}
	}
	if len(packet.Slices) == 0 {
		return Packet{}, errors.New("h264: the encoder dropped a frame")
	}
	return packet, nil
}

func (p *Packet) addNALUnit(unit []byte) {
	switch unit[0] & nalTypeMask {
	case nalTypeSPS:
		p.SPS = unit
	case nalTypePPS:
		p.PPS = unit
	default:
		p.Slices = append(p.Slices, unit)
	}
}

// Close frees the encoder and returns its pages to the kernel, which glibc would retain in the thread's arena.
func (e *Encoder) Close() {
	C.WelsDestroySVCEncoder(e.codec)
	C.malloc_trim(0)
}
