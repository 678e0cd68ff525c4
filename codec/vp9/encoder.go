// Package vp9 encodes VP9 with libvpx, tuned for rendered frames.
//
//nolint:gocritic // It reports code that cgo generates.
package vp9

/*
#cgo pkg-config: vpx
#include <malloc.h>
#include <stdlib.h>
#include "libvpx.h"
*/
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// Format is the pixel format of a stream.
type Format int

// Pixel formats. YUV is BT.709 in limited range; Gray is a single plane in full range.
const (
	YUV420 Format = iota
	YUV444
	Gray
)

const (
	// Speed 9 saves 5% of the time but blurs camera motion with bilinear prediction; speed 7 takes 40% longer.
	speed = 8
	// The golden and alternate reference frames add little to prediction from the last frame.
	interFrameFlags = C.VP8_EFLAG_NO_REF_GF | C.VP8_EFLAG_NO_REF_ARF | C.VP8_EFLAG_NO_UPD_GF | C.VP8_EFLAG_NO_UPD_ARF
	// libvpx 1.12 sizes its output buffer from the image size without the padding to whole blocks. A complex image
	// with a side below minSafeSide can overflow it.
	minSafeSide   = 8
	neutralChroma = 128
)

// Encoder encodes one stream. The first frame is the only key frame.
type Encoder struct {
	state       *C.encoder_state
	image       C.vpx_image_t // describes every frame, without plane pointers
	chromaRow   []byte        // for Gray, one row of neutralChroma
	rateControl RateControl
	activeMap   activeMap
	frameCount  int
	timestamp   C.vpx_codec_pts_t
}

// NewEncoder returns an encoder, which the caller must close.
func NewEncoder(width, height int, format Format, rateControl RateControl) (*Encoder, error) {
	e := &Encoder{
		state:       (*C.encoder_state)(C.calloc(1, C.sizeof_encoder_state)),
		image:       describeImage(C.uint(width), C.uint(height), format),
		rateControl: rateControl,
		activeMap:   newActiveMap(width, height, format),
	}
	if format == Gray {
		e.chromaRow = bytes.Repeat([]byte{neutralChroma}, width)
	}

	err := e.initCodec(format)
	if err == nil && min(width, height) < minSafeSide {
		err = e.allocateSafeBuffer(format)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

func describeImage(width, height C.uint, format Format) C.vpx_image_t {
	image := C.vpx_image_t{fmt: C.VPX_IMG_FMT_I444, bit_depth: 8, w: width, h: height, d_w: width, d_h: height}
	if format != YUV444 {
		image.fmt = C.VPX_IMG_FMT_I420
		image.x_chroma_shift = 1
		image.y_chroma_shift = 1
	}
	return image
}

func (e *Encoder) initCodec(format Format) error {
	config := &e.state.config
	C.vpx_codec_enc_config_default(C.vpx_codec_vp9_cx(), config, 0)
	config.g_w = max(e.image.w, minSafeSide)
	config.g_h = max(e.image.h, minSafeSide)
	config.g_lag_in_frames = 0
	config.g_threads = e.chooseThreadCount()
	config.kf_mode = C.VPX_KF_DISABLED
	// The quantizer is fixed for each frame, so the mode only enables the real-time shortcuts of libvpx.
	config.rc_end_usage = C.VPX_CBR
	config.rc_min_quantizer = C.uint(e.rateControl.keyFrameQuantizer())
	config.rc_max_quantizer = config.rc_min_quantizer
	if format == YUV444 {
		config.g_profile = 1
	}
	if err := checkStatus(C.init_encoder(e.state)); err != nil {
		return err
	}

	err := errors.Join(
		e.setControl(C.VP8E_SET_CPUUSED, speed),
		// The default tuning discards small changes as sensor noise, which costs up to 0.8 dB.
		e.setControl(C.VP9E_SET_TUNE_CONTENT, C.VP9E_CONTENT_SCREEN),
		e.setControl(C.VP9E_SET_COLOR_SPACE, C.VPX_CS_BT_709),
	)
	if e.rateControl == (RateControl{}) {
		err = errors.Join(err, e.setControl(C.VP9E_SET_LOSSLESS, 1))
	}
	if format == Gray {
		err = errors.Join(err, e.setControl(C.VP9E_SET_COLOR_RANGE, C.VPX_CR_FULL_RANGE))
	}
	return err
}

// chooseThreadCount returns the number of threads that share the tile columns. It does not depend on the core count,
// so neither do the bytes.
func (e *Encoder) chooseThreadCount() C.uint {
	// libvpx 1.12 gives a second thread an unchecked output buffer of 1 byte per pixel of the frame. A tile of noise
	// fits only at these sizes and quantizers.
	const minWidth, minHeight, minQuantizer = 512, 256, 12
	if e.image.w < minWidth || e.image.h < minHeight || e.rateControl.MinQuantizer < minQuantizer {
		return 1
	}
	return 2
}

func (e *Encoder) setControl(id, value C.int) error {
	return checkStatus(C.set_control(e.state, id, value))
}

func (e *Encoder) applyConfig() error {
	return checkStatus(C.vpx_codec_enc_config_set(&e.state.codec, &e.state.config))
}

// allocateSafeBuffer encodes a blank frame of the padded size, whose output buffer libvpx retains, and then switches
// to the real size.
func (e *Encoder) allocateSafeBuffer(format Format) error {
	config := &e.state.config
	row := make([]byte, config.g_w)
	_, err := e.compress(describeImage(config.g_w, config.g_h, format), [][]byte{row, row, row}, []int{0, 0, 0}, 0)
	if err != nil {
		return err
	}
	config.g_w = e.image.w
	config.g_h = e.image.h
	return e.applyConfig()
}

// Encode compresses the next frame. It retains no reference to planes.
func (e *Encoder) Encode(planes [][]byte, strides []int) ([]byte, error) {
	e.activeMap.update(planes, strides)
	flags := C.vpx_enc_frame_flags_t(C.VPX_EFLAG_FORCE_KF)
	if e.frameCount > 0 {
		flags = interFrameFlags
		m := &e.activeMap
		status := C.set_active_map(e.state, (*C.uchar)(&m.blocks[0]), C.uint(m.rowCount), C.uint(m.columnCount))
		if err := checkStatus(status); err != nil {
			return nil, err
		}
	}
	if e.chromaRow != nil {
		planes = [][]byte{planes[0], e.chromaRow, e.chromaRow}
		strides = []int{strides[0], 0, 0}
	}

	packet, err := e.compress(e.image, planes, strides, flags)
	if err != nil {
		return nil, err
	}
	e.frameCount++
	return packet, e.updateQuantizer(len(packet))
}

func (e *Encoder) compress(
	image C.vpx_image_t, planes [][]byte, strides []int, flags C.vpx_enc_frame_flags_t,
) ([]byte, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	for i, plane := range planes {
		pinner.Pin(&plane[0])
		image.planes[i] = (*C.uchar)(&plane[0])
		image.stride[i] = C.int(strides[i])
	}

	status := C.vpx_codec_encode(&e.state.codec, &image, e.timestamp, 1, flags, C.VPX_DL_REALTIME)
	if err := checkStatus(status); err != nil {
		return nil, err
	}
	packet := C.get_packet(e.state)
	if packet.sz == 0 {
		return nil, errors.New("vp9: the encoder dropped a frame")
	}
	e.timestamp++
	return C.GoBytes(packet.buf, C.int(packet.sz)), nil
}

// updateQuantizer sets the next frame's quantizer from the size of the last frame, unless that was the key frame.
func (e *Encoder) updateQuantizer(frameBytes int) error {
	config := &e.state.config
	quantizer := C.uint(e.rateControl.nextQuantizer(int(config.rc_min_quantizer), frameBytes))
	if e.frameCount == 1 || quantizer == config.rc_min_quantizer {
		return nil
	}
	config.rc_min_quantizer = quantizer
	config.rc_max_quantizer = quantizer
	return e.applyConfig()
}

// Close frees the encoder and returns its pages to the kernel. glibc would otherwise retain them in the arena of each
// thread that ran an encoder, and RSS would grow with the number of segments.
func (e *Encoder) Close() {
	C.vpx_codec_destroy(&e.state.codec)
	C.free(unsafe.Pointer(e.state))
	C.malloc_trim(0)
}

func checkStatus(status C.vpx_codec_err_t) error {
	if status == C.VPX_CODEC_OK {
		return nil
	}
	return fmt.Errorf("vp9: %s", C.GoString(C.vpx_codec_err_to_string(status)))
}
