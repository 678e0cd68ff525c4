package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
)

var sheetBackground = color.Gray{Y: 200}

// writeContactSheet writes a PNG with one row per scenario: Glimpse's image, followed by the references.
func writeContactSheet(path string, comparisons []comparison) error {
	var encoded bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&encoded, drawContactSheet(comparisons)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}

func drawContactSheet(comparisons []comparison) *image.RGBA {
	columnCount := 1 + len(referenceRenderers)
	var size image.Point
	for _, c := range comparisons {
		size.X = max(size.X, columnCount*c.rendered.Rect.Dx())
		size.Y += c.rendered.Rect.Dy()
	}
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(sheetBackground), image.Point{}, draw.Src)

	top := 0
	for _, c := range comparisons {
		cell := c.rendered.Rect.Add(image.Pt(0, top))
		draw.Draw(sheet, cell, c.rendered, image.Point{}, draw.Over)
		for _, renderer := range referenceRenderers {
			cell = cell.Add(image.Pt(cell.Dx(), 0))
			if reference, ok := c.references[renderer]; ok {
				draw.Draw(sheet, cell, reference, image.Point{}, draw.Over)
			}
		}
		top += cell.Dy()
	}
	return sheet
}
