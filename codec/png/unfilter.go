package png

// #cgo CFLAGS: -O3
// #include "unfilter.h"
import "C"

import (
	"errors"
	"slices"
	"sync"
	"unsafe"

	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// A tile is small enough to stay in cache, and large enough to amortize a thread wakeup.
const (
	bandRows    = 64
	tileColumns = 256
)

// filterUp is the first filter type that depends on the row above.
const filterUp = 2

var errUnknownFilter = errors.New("a row has an unknown filter type")

var bandBufferPool = sync.Pool{New: func() any { return new([]byte) }}

// band is the progress of bandRows consecutive rows.
type band struct {
	inflated   chan error    // receives the result of inflating this band and all earlier ones
	unfiltered chan struct{} // receives one value per finished tile; closed when the band stops
	err        error
}

// rowDecoder decodes bands in a pipeline. They are inflated one after another. A pixel can depend on its left and upper
// neighbors, so they are unfiltered as a wavefront, each at least one tile behind the band above.
type rowDecoder struct {
	image        pixel.Image
	stream       *inflater
	channelCount int
	bands        []band
}

// decodeRows fills im from the filtered rows in stream, whose pixels have channelCount bytes.
func decodeRows(im pixel.Image, stream *inflater, channelCount int) error {
	d := rowDecoder{
		image:        im,
		stream:       stream,
		channelCount: channelCount,
		bands:        make([]band, (im.Height+bandRows-1)/bandRows),
	}
	tileCount := (im.Width + tileColumns - 1) / tileColumns
	for i := range d.bands {
		d.bands[i] = band{inflated: make(chan error, 1), unfiltered: make(chan struct{}, tileCount)}
	}

	// parallel.For starts its ranges in order, so a band waits only for bands that are running.
	parallel.For(im.Height, bandRows, func(top, bottom int) {
		d.bands[top/bandRows].err = d.decodeBand(top, bottom)
	})
	for _, b := range d.bands {
		if b.err != nil {
			return b.err
		}
	}
	return nil
}

func (d *rowDecoder) decodeBand(top, bottom int) error {
	index := top / bandRows
	defer close(d.bands[index].unfiltered)

	size := (1 + d.image.Width*d.channelCount) * (bottom - top)
	buffer := bandBufferPool.Get().(*[]byte)
	defer bandBufferPool.Put(buffer)
	*buffer = slices.Grow(*buffer, size+1) // the load of the last RGB pixel reads one more byte
	filtered := (*buffer)[:size]
	if err := d.inflateBand(index, filtered); err != nil {
		return err
	}

	rowAbove := d.getRow(top - 1)
	dependsOnRowAbove := top > 0 && filtered[0] >= filterUp
	for left := 0; left < d.image.Width; left += tileColumns {
		if dependsOnRowAbove {
			<-d.bands[index-1].unfiltered
		}
		right := min(left+tileColumns, d.image.Width)
		isValid := C.png_unfilter((*C.uint8_t)(&filtered[0]), C.int(d.channelCount), d.getRow(top), rowAbove,
			C.size_t(d.image.Width), C.int(bottom-top), C.size_t(left), C.size_t(right))
		if isValid == 0 {
			return errUnknownFilter
		}
		d.bands[index].unfiltered <- struct{}{}
	}
	return nil
}

// inflateBand waits until the previous band has been inflated, and then fills dst.
func (d *rowDecoder) inflateBand(index int, dst []byte) (err error) {
	if index > 0 {
		err = <-d.bands[index-1].inflated
	}
	if err == nil {
		err = d.stream.readFull(dst)
	}
	d.bands[index].inflated <- err
	return err
}

// getRow returns the address of row y of the image. Row -1 is all zeros.
func (d *rowDecoder) getRow(y int) *C.uint32_t {
	if y < 0 {
		return &make([]C.uint32_t, d.image.Width)[0]
	}
	return (*C.uint32_t)(unsafe.Pointer(&d.image.Pix[y*d.image.RowStride()]))
}
