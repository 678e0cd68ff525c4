package request

import (
	"image"
	"math"
)

// IsSheet reports whether the views are arranged in one sprite sheet.
func (r *Request) IsSheet() bool { return r.CountViews() > 0 && r.Output.Layout == SheetLayout }

// SheetGrid returns the number of columns and rows of the sprite sheet. The request must have views.
func (r *Request) SheetGrid() image.Point {
	viewCount := r.CountViews()
	columnCount := int(math.Ceil(math.Sqrt(float64(viewCount))))
	if r.Output.Columns != nil {
		columnCount = min(*r.Output.Columns, viewCount)
	}
	return image.Pt(columnCount, (viewCount+columnCount-1)/columnCount)
}

// CountVideoFrames returns the number of frames of a video. Duration and FPS must be set.
func (o *Output) CountVideoFrames() int {
	frameCount := math.Round(*o.Duration * *o.FPS)
	return int(min(max(frameCount, 1), math.MaxInt32))
}
