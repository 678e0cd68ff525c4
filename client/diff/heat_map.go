package diff

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	// heatMapRange is the difference at the end of heatColors, as a multiple of the threshold.
	heatMapRange = 4
	// modelDimming divides the brightness of the model that is displayed under the heat map.
	modelDimming = 4
	labelMargin  = 6
)

// heatColors are evenly spaced samples of the Inferno color map, by Stéfan van der Walt and Nathaniel Smith.
var heatColors = [...][3]float64{{0, 0, 4}, {87, 16, 110}, {188, 55, 84}, {249, 142, 9}, {252, 255, 164}}

// drawHeatMap colors differences over a dimmed copy of model. A difference equal to threshold is purple.
func drawHeatMap(differences differenceMap, model *image.RGBA, threshold float64) *image.RGBA {
	heatMap := image.NewRGBA(model.Rect)
	for i, difference := range differences.values {
		source := [4]byte(model.Pix[4*i:])
		gray := (float64(source[0]) + float64(source[1]) + float64(source[2]) + float64(source[3])) / 4 / modelDimming
		relativeDifference := float64(difference) / threshold
		heat := sampleHeatColor(relativeDifference / heatMapRange)
		for channel := range heat {
			heatMap.Pix[4*i+channel] = byte(heat[channel] + gray*max(0, 1-relativeDifference))
		}
		heatMap.Pix[4*i+3] = 0xff
	}
	return heatMap
}

// sampleHeatColor interpolates heatColors at a non-negative position, where 1 is the last color.
func sampleHeatColor(position float64) (heat [3]float64) {
	lastIndex := len(heatColors) - 1
	scaled := min(position, 1) * float64(lastIndex)
	index := min(int(scaled), lastIndex-1)
	for channel := range heat {
		low, high := heatColors[index][channel], heatColors[index+1][channel]
		heat[channel] = low + (high-low)*(scaled-float64(index))
	}
	return heat
}

type imageRow struct {
	label string
	image *image.RGBA
}

// stackRows draws images of one size from top to bottom, over the background.
func stackRows(rows ...imageRow) *image.RGBA {
	rowBounds := rows[0].image.Rect
	stacked := image.NewRGBA(image.Rect(0, 0, rowBounds.Dx(), len(rows)*rowBounds.Dy()))
	draw.Draw(stacked, stacked.Rect, image.NewUniform(color.Gray{Y: backgroundLevel}), image.Point{}, draw.Src)

	face := basicfont.Face7x13
	for i, row := range rows {
		top := i * rowBounds.Dy()
		draw.Draw(stacked, rowBounds.Add(image.Pt(0, top)), row.image, image.Point{}, draw.Over)
		baseline := fixed.P(labelMargin, top+labelMargin+face.Ascent)
		(&font.Drawer{Dst: stacked, Src: image.White, Face: face, Dot: baseline}).DrawString(row.label)
	}
	return stacked
}
