package video

import (
	"bytes"
	"image"
)

// FindChangedRect returns the bounds of the pixels that differ between two images, which is empty if none does.
// getRows returns row y of both.
func FindChangedRect(height, pixelBytes int, getRows func(y int) (row, previousRow []byte)) image.Rectangle {
	var changed image.Rectangle
	for y := range height {
		row, previousRow := getRows(y)
		if bytes.Equal(row, previousRow) {
			continue
		}
		start, end := findChangedSpan(row, previousRow)
		changed = changed.Union(image.Rect(start/pixelBytes, y, (end+pixelBytes-1)/pixelBytes, y+1))
	}
	return changed
}

// findChangedSpan returns the range of bytes that differ. At least one must.
func findChangedSpan(a, b []byte) (start, end int) {
	const stepBytes = 32
	end = len(a)
	for end-start > stepBytes && [stepBytes]byte(a[start:]) == [stepBytes]byte(b[start:]) {
		start += stepBytes
	}
	for a[start] == b[start] {
		start++
	}
	for end-start > stepBytes && [stepBytes]byte(a[end-stepBytes:]) == [stepBytes]byte(b[end-stepBytes:]) {
		end -= stepBytes
	}
	for a[end-1] == b[end-1] {
		end--
	}
	return start, end
}
