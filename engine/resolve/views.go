package resolve

import (
	"image"
	"strconv"

	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
)

// resolveViews lists the views that r.Views, r.ViewSet or r.Sprites specifies.
func (r *Request) resolveViews(layout *scene.Layout) {
	switch {
	case r.ViewSet != nil:
		r.views = r.generateViewSet()
	case r.Sprites != nil:
		r.generateSprites(layout)
	default:
		r.views = r.Views
	}
}

func (r *Request) hasGeneratedViews() bool { return r.ViewSet != nil || r.Sprites != nil }

// listOutputs returns an output for each stage, in order. If MeasuresObjects, one more for the IDs follows them.
func (r *Request) listOutputs() []frame.Output {
	var outputs []frame.Output
	for _, stage := range r.Output.ListStages() {
		output := frame.Output{AOV: frame.AOV(stage), IsFloat: r.Output.Format == request.EXR, IsZUp: r.IsNeRF()}
		outputs = append(outputs, output)
	}
	if r.MeasuresObjects() {
		outputs = append(outputs, frame.Output{AOV: frame.IDs})
	}
	return outputs
}

// MeasuresObjects reports whether the result describes the pixels of each object.
func (r *Request) MeasuresObjects() bool {
	return !r.IsVideo() && (r.IsReportOnly() || *r.Output.Report)
}

// ViewSize returns the size of one view in pixels: the largest, if there are several.
func (r *Request) ViewSize() image.Point { return r.Output.ListSizes()[0] }

// SheetCell returns the rectangle of the view at index in the sprite sheet.
func (r *Request) SheetCell(index int) image.Rectangle {
	if r.Sprites != nil {
		index = r.sprites[index].cellIndex
	}
	size, columnCount := r.ViewSize(), r.SheetGrid().X
	origin := image.Pt(index%columnCount*size.X, index/columnCount*size.Y)
	return image.Rectangle{Min: origin, Max: origin.Add(size)}
}

// SheetSize returns the size of the sprite sheet in pixels.
func (r *Request) SheetSize() image.Point {
	return image.Pt(r.SheetGrid().X*r.ViewSize().X, r.SheetGrid().Y*r.ViewSize().Y)
}

// ViewName returns the name of the view at index, which defaults to the index.
func (r *Request) ViewName(index int) string {
	if name := r.views[index].Name; name != "" {
		return name
	}
	return strconv.Itoa(index)
}
