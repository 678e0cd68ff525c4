package scanner

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

const (
	// frontSegmentCount is the number of linear segments that approximate the easing curve in classify.comp.
	frontSegmentCount = 64
	// dangerLevelCount is the number of danger levels: safe, caution and dangerous.
	dangerLevelCount = 3
)

var classifyShader = shaders.From(files, "classify.comp", fmt.Sprint("FRONT_SEGMENT_COUNT ", frontSegmentCount))

// probeRecord is a grid point as classify.comp reads it: two RGBA32F texels, with lengths in scene space.
type probeRecord struct {
	x, z               float32
	horizontalDistance float32 // from the origin
	isInSafeRadius     float32 // 0 or 1

	captureTexel mgl32.Vec4
}

// iconRecord is the result of classify.comp for a grid point: three RGBA32F texels, with lengths in scene space.
type iconRecord struct {
	position  mgl32.Vec3
	isVisible float32 // 0 or 1

	flipbookIndex float32    // dangerLevelCount * surface + level, or -1 if there is no surface
	_             [3]float32 // the horizontal and 3D distances from the origin, and the wavefront's arrival time

	slope      float32 // in radians
	waterDepth float32
	isStep     float32 // 1 next to a wall or at a ledge, else 0
	_          float32 // 1 if the icon has a danger flash
}

type classifyParameters struct {
	Probes        *gpu.Texture
	ProbeCount    int
	Icons         *gpu.Texture
	Origin        mgl64.Vec3
	DangerSlope   float64
	DangerDepth   float64
	DangerStep    float64
	MinLedgeDrop  float64
	Walls         *gpu.Image
	IconLift      float64
	FoliageLift   float64
	FrontRadii    []float32
	SweepDuration float64
	Capture       gpu.Bindings
}

// classifyGround returns a buffer with one iconRecord for each cell of the grid. It lives until the request ends.
func (s *Scanner) classifyGround(f *frame.Frame, capture gpu.Bindings) *gpu.Buffer {
	space, sweepDuration := f.Scene.Space, s.settings.Timeline.SweepDuration
	frontRadii := make([]float32, frontSegmentCount+1)
	for index := range frontRadii {
		time := sweepDuration * float64(index) / frontSegmentCount
		frontRadii[index] = float32(s.settings.frontRadiusAt(time) * space.Scale)
	}

	probes := s.newProbeRecords()
	icons := f.Plan.RequestArena.Buffer(binary.Size(iconRecord{}) * len(probes))
	f.GPU.Dispatch1D(classifyShader, len(probes), gpu.BindStrict(classifyParameters{
		Probes:        f.Arena.BufferOf(gpu.Bytes(probes)).View(gpu.RGBA32F),
		ProbeCount:    len(probes),
		Icons:         icons.View(gpu.RGBA32F),
		Origin:        space.FromWorld(s.settings.Sector.Origin),
		DangerSlope:   s.settings.Icons.DangerSlope,
		DangerDepth:   s.toSceneLength(s.settings.Icons.DangerDepth),
		DangerStep:    s.toSceneLength(s.settings.Icons.DangerStep),
		MinLedgeDrop:  s.toSceneLength(s.computeMinLedgeDrop()),
		Walls:         s.findWalls(f, capture),
		IconLift:      s.toSceneLength(s.settings.Icons.Lift),
		FoliageLift:   s.toSceneLength(s.settings.Icons.FoliageLift),
		FrontRadii:    frontRadii,
		SweepDuration: sweepDuration,
		Capture:       capture,
	}))
	return icons
}

// computeMinLedgeDrop returns the height difference between adjacent texels of the capture that is a ledge. A slope
// that is not dangerous stays below it.
func (s *Scanner) computeMinLedgeDrop() float64 {
	const maxSlope = 89 * math.Pi / 180
	slopeDrop := math.Tan(min(s.settings.Icons.DangerSlope, maxSlope)) * s.grid.spacing / texelsPerCell
	return max(s.settings.Icons.DangerStep, slopeDrop)
}

func (s *Scanner) newProbeRecords() []probeRecord {
	space := s.plan.Scene.Space
	probes := make([]probeRecord, len(s.grid.cells))
	for index, cell := range s.grid.cells {
		position := space.FromWorld(s.grid.toWorld(cell))
		distance := distanceInCells(cell) * s.grid.spacing
		texel := s.grid.toCaptureTexel(cell)
		probes[index] = probeRecord{
			x:                  float32(position.X()),
			z:                  float32(position.Z()),
			horizontalDistance: float32(distance * space.Scale),
			captureTexel:       mgl32.Vec4{float32(texel.X), float32(texel.Y)},
		}
		if distance <= s.settings.Icons.SafeRadius {
			probes[index].isInSafeRadius = 1
		}
	}
	return probes
}
