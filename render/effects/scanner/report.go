package scanner

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

// maxWaterDepth is in scene space. Water with no bed is deeper, because of NO_HEIGHT in surface.glsl.
const maxWaterDepth = 1e8

// Report is the classification of the ground.
type Report struct {
	// PointCount is the number of grid points that have a surface, with or without an icon.
	PointCount int `json:"points"`
	// Shares holds fractions of PointCount. All are 0 if that is 0.
	Shares Shares `json:"shares"`
	// Icons is ordered by row in the scan's direction, then from left to right. It is filled even if no icon is drawn.
	Icons []Icon `json:"icons"`
}

// Shares holds the fraction of the ground at each danger level.
type Shares struct {
	Safe      float64 `json:"safe"`
	Caution   float64 `json:"caution"`
	Dangerous float64 `json:"dangerous"`
}

// Icon is a grid point that has an icon.
type Icon struct {
	Position mgl64.Vec3 `json:"position"` // including the lift
	Cell     [2]int     `json:"cell"`     // the column to the right of the origin, and the row ahead of it
	Surface  string     `json:"surface"`
	Level    int        `json:"level"`
	Slope    float64    `json:"slope"`           // in degrees
	Depth    *float64   `json:"depth,omitempty"` // of water that has a bed
	IsStep   bool       `json:"step,omitzero"`   // next to a wall or at a ledge
}

// Report returns the classification. It is valid after Prepare, if frame.Settings.CollectReport is set.
func (s *Scanner) Report() Report {
	report := Report{Icons: []Icon{}}
	var levelCounts [dangerLevelCount]float64
	for index, record := range s.iconRecords {
		if record.flipbookIndex < 0 {
			continue
		}
		icon := s.describeIcon(s.grid.cells[index], record)
		report.PointCount++
		levelCounts[icon.Level]++
		if record.isVisible != 0 {
			report.Icons = append(report.Icons, icon)
		}
	}

	total := max(float64(report.PointCount), 1)
	report.Shares = Shares{
		Safe:      levelCounts[0] / total,
		Caution:   levelCounts[1] / total,
		Dangerous: levelCounts[2] / total,
	}
	return report
}

func (s *Scanner) describeIcon(cell image.Point, record iconRecord) Icon {
	space := s.plan.Scene.Space
	surface := Surface(record.flipbookIndex) / dangerLevelCount
	icon := Icon{
		Position: s.grid.toWorld(cell),
		Cell:     [2]int{cell.X, cell.Y},
		Surface:  surface.String(),
		Level:    int(record.flipbookIndex) % dangerLevelCount,
		IsStep:   record.isStep != 0,
		Slope:    mgl64.RadToDeg(float64(record.slope)),
	}
	icon.Position[1] = space.ToWorld(mgl64.Vec3{0, float64(record.position.Y()), 0}).Y()
	if surface == SurfaceWater && record.waterDepth < maxWaterDepth {
		icon.Depth = new(float64(record.waterDepth) / space.Scale)
	}
	return icon
}
