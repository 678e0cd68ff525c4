package vp9

import "bytes"

// blockSize is the side, in luma pixels, of a block in a libvpx active map.
const blockSize = 16

// activeMap marks the blocks that differ from the previous frame. A render has no sensor noise, so most of a static
// background is identical between frames, and libvpx can skip it.
type activeMap struct {
	rowCount, columnCount int
	blocks                []byte // 1 where the block changed
	previous              []plane
}

type plane struct {
	width, height int
	blockSize     int // in this plane's pixels
	pixels        []byte
}

// subsamplingShifts holds the base-2 logarithm of the subsampling factor of each plane.
var subsamplingShifts = [...][]int{
	YUV420: {0, 1, 1},
	YUV444: {0, 0, 0},
	Gray:   {0},
}

func newActiveMap(width, height int, format Format) activeMap {
	m := activeMap{
		rowCount:    (height + blockSize - 1) / blockSize,
		columnCount: (width + blockSize - 1) / blockSize,
	}
	m.blocks = make([]byte, m.rowCount*m.columnCount)
	for _, shift := range subsamplingShifts[format] {
		p := plane{width: (width + shift) >> shift, height: (height + shift) >> shift, blockSize: blockSize >> shift}
		p.pixels = make([]byte, p.width*p.height)
		m.previous = append(m.previous, p)
	}
	return m
}

// update compares a frame with the previous one, and stores a copy for the next call.
func (m *activeMap) update(planes [][]byte, strides []int) {
	clear(m.blocks)
	for i, previous := range m.previous {
		for y := range previous.height {
			row := planes[i][y*strides[i]:][:previous.width]
			previousRow := previous.pixels[y*previous.width:][:previous.width]
			if bytes.Equal(row, previousRow) {
				continue
			}
			blockRow := m.blocks[y/previous.blockSize*m.columnCount:][:m.columnCount]
			markChangedBlocks(blockRow, row, previousRow, previous.blockSize)
			copy(previousRow, row)
		}
	}
}

func markChangedBlocks(blocks, row, previousRow []byte, blockWidth int) {
	for column, isChanged := range blocks {
		start := column * blockWidth
		end := min(start+blockWidth, len(row))
		if isChanged == 0 && !bytes.Equal(row[start:end], previousRow[start:end]) {
			blocks[column] = 1
		}
	}
}
