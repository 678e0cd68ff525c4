package hdr

import (
	"bytes"
	"errors"
)

var (
	errTruncated  = errors.New("the file is truncated")
	errInvalidRun = errors.New("a run does not fit the row")
)

// readScanline fills scanline with RGBE pixels and returns the remaining data.
func readScanline(scanline, data []byte) (rest []byte, err error) {
	// The format allows per-channel run-length encoding only for these widths.
	const minWidth, maxWidth = 8, 1<<15 - 1
	width := len(scanline) / 4
	rest, hasMarker := bytes.CutPrefix(data, []byte{2, 2, byte(width >> 8), byte(width)})
	if !hasMarker || width < minWidth || width > maxWidth {
		return readInterleavedScanline(scanline, data)
	}

	for channel := range 4 {
		rest, err = readChannel(scanline[channel:], width, rest)
		if err != nil {
			return nil, err
		}
	}
	return rest, nil
}

// readChannel decodes width run-length encoded values into every fourth byte of dst.
func readChannel(dst []byte, width int, data []byte) (rest []byte, err error) {
	const runFlag = 128
	for x := 0; x < width; {
		if len(data) < 2 {
			return nil, errTruncated
		}
		count := int(data[0])
		storedCount, step := count, 1
		if count > runFlag {
			count -= runFlag
			storedCount, step = 1, 0
		}
		if count == 0 || x+count > width {
			return nil, errInvalidRun
		}
		if storedCount >= len(data) {
			return nil, errTruncated
		}

		for i := range count {
			dst[4*(x+i)] = data[1+i*step]
		}
		x += count
		data = data[1+storedCount:]
	}
	return data, nil
}

// readInterleavedScanline reads the original encoding: whole pixels, where (1, 1, 1, n) repeats the previous pixel n
// times. Consecutive repeat markers hold successively higher bytes of the count.
func readInterleavedScanline(scanline, data []byte) (rest []byte, err error) {
	const maxShift = 16
	offset, shift := 0, 0
	for ; offset < len(scanline); data = data[4:] {
		if len(data) < 4 {
			return nil, errTruncated
		}
		isRepeat := data[0] == 1 && data[1] == 1 && data[2] == 1 && offset > 0
		if !isRepeat {
			offset += copy(scanline[offset:], data[:4])
			shift = 0
			continue
		}

		end := offset + 4*int(data[3])<<shift
		if end > len(scanline) || shift > maxShift {
			return nil, errInvalidRun
		}
		for ; offset < end; offset++ {
			scanline[offset] = scanline[offset-4]
		}
		shift += 8
	}
	return data, nil
}
