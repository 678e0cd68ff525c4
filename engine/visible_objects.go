package engine

import (
	"cmp"
	"encoding/binary"
	"image"
	"maps"
	"math/bits"
	"slices"

	"glimpse/pixel"
	"glimpse/render/frame"
)

// maxVisibleObjectCount bounds the entries of all views together, and so the size of the report.
const maxVisibleObjectCount = 1 << 18

// VisibleObjectReport describes the pixels at whose centers an object is the nearest surface.
type VisibleObjectReport struct {
	Object int        `json:"object" doc:"Index in the report's objects."`
	Rect   frame.Rect `json:"rect" doc:"Bounding box of the visible pixels, relative to the view."`
	Pixels int        `json:"pixels" doc:"Number of visible pixels."`
}

// recordVisibleObjects stores the measurements of the view at index. Calls for different views may be concurrent.
func (r *renderTask) recordVisibleObjects(index int, ids pixel.Image) {
	reports := measureVisibleObjects(ids)
	if maxCount := max(maxVisibleObjectCount/len(r.visibleObjects), 1); len(reports) > maxCount {
		r.plan.Warn("visible_objects lists only the %d objects with the most pixels in each view", maxCount)
		slices.SortStableFunc(reports, func(a, b VisibleObjectReport) int { return cmp.Compare(b.Pixels, a.Pixels) })
		reports = slices.Clone(reports[:maxCount])
	}
	r.visibleObjects[index] = reports
}

// measureVisibleObjects returns the objects in a quantized image of frame.IDs, in order of index.
func measureVisibleObjects(ids pixel.Image) []VisibleObjectReport {
	const bytesPerPixel = 4
	rects, pixelCounts := map[int]image.Rectangle{}, map[int]int{}
	for y := range ids.Height {
		row := ids.Pix[y*ids.RowStride():]
		readPixel := func(x int) uint32 { return binary.LittleEndian.Uint32(row[bytesPerPixel*x:]) }
		for start, end := 0, 0; start < ids.Width; start = end {
			value := readPixel(start)
			for end < ids.Width && readPixel(end) == value {
				end++
			}
			if id := int(bits.ReverseBytes32(value) >> 8); id != 0 { // red is the high byte
				rects[id-1] = rects[id-1].Union(image.Rect(start, y, end, y+1))
				pixelCounts[id-1] += end - start
			}
		}
	}

	var reports []VisibleObjectReport
	for _, object := range slices.Sorted(maps.Keys(rects)) {
		report := VisibleObjectReport{Object: object, Rect: frame.NewRect(rects[object]), Pixels: pixelCounts[object]}
		reports = append(reports, report)
	}
	return reports
}
