package scanner

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
)

const (
	// maxCellCount is the minimum work group count that OpenGL guarantees. Each icon is one work group.
	maxCellCount = 1<<16 - 1
	// maxRadiusInCells limits the size of the capture of a narrow sector.
	maxRadiusInCells = 1 << 10
	// texelsPerCell is the resolution of the capture. It is odd, so that each grid point is the center of a texel.
	// It is TEXELS_PER_CELL in capture.glsl.
	texelsPerCell = 5
)

// grid is the set of points at which the ground is classified. The point of cell (i, j) is i cells to the right of the
// sector's origin and j + 0.5 cells ahead.
type grid struct {
	sector  Sector
	spacing float64
	bounds  image.Rectangle
	cells   []image.Point // those inside the sector, row by row
}

func newGrid(sector Sector, radius, spacing float64) (grid, error) {
	radiusInCells := radius / spacing
	if radiusInCells > maxRadiusInCells {
		return grid{}, newGridSizeError(sector, radius, spacing)
	}

	sideways, backward := sector.unitExtent()
	halfWidth := int(radiusInCells * sideways)
	rowsBehind := int(math.Ceil(radiusInCells*backward - 1e-9))
	g := grid{
		sector:  sector,
		spacing: spacing,
		bounds:  image.Rect(-halfWidth, -rowsBehind, halfWidth+1, int(math.Ceil(radiusInCells))),
	}
	for row := g.bounds.Min.Y; row < g.bounds.Max.Y; row++ {
		for column := g.bounds.Min.X; column < g.bounds.Max.X; column++ {
			cell := image.Pt(column, row)
			if distanceInCells(cell) <= radiusInCells && sector.containsOffset(float64(column), float64(row)+0.5) {
				g.cells = append(g.cells, cell)
			}
		}
		if len(g.cells) > maxCellCount {
			return grid{}, newGridSizeError(sector, radius, spacing)
		}
	}
	return g, nil
}

func newGridSizeError(sector Sector, radius, spacing float64) error {
	const margin = 1.02
	minSpacing := radius * max(1.0/maxRadiusInCells, math.Sqrt(sector.HalfAngle/maxCellCount))
	return apperr.Invalid("icon_spacing: %g is too small for a danger_radius of %g, because the grid is limited to "+
		"%d points and a radius of %d cells; use %.3g or more",
		spacing, radius, maxCellCount, maxRadiusInCells, minSpacing*margin)
}

// distanceInCells returns the distance from the sector's origin to the point of cell.
func distanceInCells(cell image.Point) float64 {
	return math.Hypot(float64(cell.X), float64(cell.Y)+0.5)
}

// toWorld returns the point of cell, at the height of the sector's origin.
func (g grid) toWorld(cell image.Point) mgl64.Vec3 {
	offset := g.sector.right().Mul(float64(cell.X)).Add(g.sector.Forward.Mul(float64(cell.Y) + 0.5))
	return g.sector.Origin.Add(offset.Mul(g.spacing))
}

// topLeftCell returns the cell at the top left corner of the capture.
func (g grid) topLeftCell() image.Point { return image.Pt(g.bounds.Min.X, g.bounds.Max.Y-1) }

// toCaptureTexel returns the texel of the capture that contains the point of cell.
func (g grid) toCaptureTexel(cell image.Point) image.Point {
	topLeft := image.Pt(cell.X-g.bounds.Min.X, g.bounds.Max.Y-1-cell.Y).Mul(texelsPerCell)
	return topLeft.Add(image.Pt(texelsPerCell/2, texelsPerCell/2))
}

// captureSize returns the size of the capture in texels.
func (g grid) captureSize() image.Point { return g.bounds.Size().Mul(texelsPerCell) }
