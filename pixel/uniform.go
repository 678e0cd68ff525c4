package pixel

import "bytes"

// IsUniform reports whether all pixels are equal.
func (im Image) IsUniform() bool {
	return isUniformPlane(im.Pix, im.RowStride(), im.Format.RowBytes(im.Width), im.Height, im.Format.RowBytes(1))
}

// IsUniform reports whether all pixels have the same luma and alpha.
func (im PlanarImage) IsUniform() bool {
	isUniform := func(plane int) bool {
		return isUniformPlane(im.Planes[plane], im.Strides[plane], im.Width, im.Height, 1)
	}
	const lumaPlane, alphaPlane = 0, 3
	return isUniform(lumaPlane) && (!im.Format.HasAlpha() || isUniform(alphaPlane))
}

// IsUniform reports whether all pixels are equal.
func (im FilteredImage) IsUniform() bool {
	if im.Active.Empty() {
		return true
	}
	rowBytes, rowCount := im.Format.RowBytes(im.Active.Dx()), im.Active.Dy()
	if len(im.Palette) > 0 {
		wholeBytes := im.Active.Dx() * im.Format.BitsPerPixel() / 8 // the last byte of a row may hold padding
		return isUniformPlane(im.Pix, im.Stride, wholeBytes, rowCount, 1)
	}

	// Only the top left pixel of a uniform image has a residual.
	isZero := func(row []byte) bool { return bytes.Count(row, []byte{0}) == len(row) }
	return testRows(rowCount, func(y int) bool {
		row := im.Pix[y*im.Stride:][:rowBytes]
		if y+im.Active.Min.Y == 0 && im.Active.Min.X == 0 {
			row = row[im.Format.RowBytes(1):]
		}
		return isZero(row)
	})
}

func isUniformPlane(pix []byte, stride, rowBytes, rowCount, pixelBytes int) bool {
	if rowBytes == 0 {
		return true
	}
	firstRow := pix[:rowBytes]
	return bytes.Equal(firstRow[pixelBytes:], firstRow[:rowBytes-pixelBytes]) &&
		testRows(rowCount, func(y int) bool { return bytes.Equal(pix[y*stride:][:rowBytes], firstRow) })
}

// testRows reports whether predicate holds for every row. It starts in the middle, where an image has content.
func testRows(rowCount int, predicate func(y int) bool) bool {
	for offset := range rowCount {
		if !predicate((rowCount/2 + offset) % rowCount) {
			return false
		}
	}
	return true
}
