// Package isal exposes the compressor of Intel's ISA-L as a baseline for benchmarks, since tests cannot use cgo.
package isal

/*
#cgo pkg-config: libisal
#include <isa-l/igzip_lib.h>

static int compress_zlib(uint8_t *input, uint32_t input_size, uint8_t *output, uint32_t output_size, int level) {
	static __thread uint8_t level_buffer[ISAL_DEF_LVL2_DEFAULT];
	struct isal_zstream stream;
	isal_deflate_stateless_init(&stream);
	stream.gzip_flag = IGZIP_ZLIB;
	stream.end_of_stream = 1;
	stream.level = level;
	stream.level_buf = level_buffer;
	stream.level_buf_size = sizeof level_buffer;
	stream.next_in = input;
	stream.avail_in = input_size;
	stream.next_out = output;
	stream.avail_out = output_size;
	int status = isal_deflate_stateless(&stream);
	return status == COMP_OK ? (int)stream.total_out : -1;
}
*/
import "C"

import "errors"

// Compress writes data to dst as a zlib stream at a level from 0 to 2, and returns the part of dst that it used.
func Compress(dst, data []byte, level int) ([]byte, error) {
	size := C.compress_zlib(
		(*C.uint8_t)(&data[0]), C.uint32_t(len(data)), (*C.uint8_t)(&dst[0]), C.uint32_t(len(dst)), C.int(level))
	if size < 0 {
		return nil, errors.New("isal_deflate_stateless failed")
	}
	return dst[:size], nil
}
