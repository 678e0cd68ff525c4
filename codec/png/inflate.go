package png

/*
#cgo pkg-config: libisal
#include <stdlib.h>
#include <isa-l/igzip_lib.h>

// The state outlives the call, so it must not retain pointers to Go memory.
static int inflate_step(struct inflate_state *state, uint8_t *input, uint32_t input_size, uint8_t *output,
                        uint32_t output_size) {
	state->next_in = input;
	state->avail_in = input_size;
	state->next_out = output;
	state->avail_out = output_size;
	int status = isal_inflate(state);
	state->next_in = NULL;
	state->next_out = NULL;
	return status;
}
*/
import "C"

import (
	"errors"
	"math"
	"unsafe"

	"glimpse/codec/deflate"
)

var (
	errInvalidStream = errors.New("invalid compressed data")
	errShortStream   = errors.New("the compressed data ends before the last row")
)

// inflater decompresses a zlib stream incrementally with ISA-L. It does not verify the Adler-32, because the chunk
// CRCs cover the same data.
type inflater struct {
	state *C.struct_inflate_state
	input []byte
}

// newInflater returns an inflater, which the caller must close.
func newInflater(stream []byte) *inflater {
	state := (*C.struct_inflate_state)(C.malloc(C.sizeof_struct_inflate_state))
	C.isal_inflate_init(state)
	return &inflater{state: state, input: stream[min(len(deflate.ZlibHeader), len(stream)):]}
}

func (r *inflater) close() { C.free(unsafe.Pointer(r.state)) }

// readFull fills dst with the next bytes of output.
func (r *inflater) readFull(dst []byte) error {
	inputSize := min(len(r.input), math.MaxInt32)
	status := C.inflate_step(r.state,
		(*C.uint8_t)(unsafe.SliceData(r.input)), C.uint32_t(inputSize), (*C.uint8_t)(&dst[0]), C.uint32_t(len(dst)))
	if status != C.ISAL_DECOMP_OK {
		return errInvalidStream
	}
	if r.state.avail_out > 0 {
		return errShortStream
	}
	r.input = r.input[inputSize-int(r.state.avail_in):]
	return nil
}
