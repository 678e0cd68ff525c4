package deflate

import "slices"

// IsUniform reports whether all pixels equal the background. In that case the only bytes that are not 0 are the filter
// type of each row and the top left pixel, so the sums in the checksums of the pieces decide it without decompression.
func (im Image) IsUniform() bool {
	const paethFilter = 4
	expectedSum := uint64(paethFilter * im.Active.Dy())
	if im.Active.Min.Y == 0 {
		for _, component := range im.Background {
			expectedSum += uint64(component)
		}
	}

	var sum uint64
	for p := range slices.Chunk(piece(im.Pix), im.Stride) {
		sum += p.checksum().s1 - 1
		if sum > expectedSum {
			return false
		}
	}
	return sum == expectedSum
}
