package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Viewpoint is the direction from a subject to a camera, in degrees.
type Viewpoint struct {
	Azimuth, Elevation float64
}

// DefaultViewpoint is a three-quarter view of the front of a glTF model.
var DefaultViewpoint = Viewpoint{Azimuth: 30, Elevation: 20}

// steepElevation shows a horizontal surface, or the floor between walls, and still conveys height.
const steepElevation = 55

const maxFlatThickness = 0.15

// OrbitDirection returns the unit vector at azimuth and elevation, in degrees. Azimuth 0 is +Z, and 90 is +X.
func OrbitDirection(azimuth, elevation float64) mgl64.Vec3 {
	sinAzimuth, cosAzimuth := math.Sincos(mgl64.DegToRad(azimuth))
	sinElevation, cosElevation := math.Sincos(mgl64.DegToRad(elevation))
	return mgl64.Vec3{cosElevation * sinAzimuth, sinElevation, cosElevation * cosAzimuth}
}

func (v Viewpoint) direction() mgl64.Vec3 {
	return OrbitDirection(v.Azimuth, v.Elevation)
}

// Viewpoint returns DefaultViewpoint, unless the subject is flat or roofless and shows much more from another.
func (s *Subject) Viewpoint() Viewpoint {
	return s.viewpoint()
}

// HasFaceTowards reports whether a sample of the triangles of the initial pose has one that is not culled from eye.
func (s *Subject) HasFaceTowards(eye mgl64.Vec3) bool {
	return slices.ContainsFunc(s.surfaceSamples(), func(sample surfaceSample) bool {
		return sample.computeVisibleCosine(eye.Sub(sample.center)) > 0
	})
}

func (s *Subject) sampleSurface() surfaceSamples {
	var draws []int
	for draw, isMember := range s.isMember {
		if isMember && !s.layout.IsTransparent(draw) {
			draws = append(draws, draw)
		}
	}
	return s.layout.initialPose.sampleSurface(draws)
}

func (s *Subject) chooseViewpoint() Viewpoint {
	samples, bounds := s.surfaceSamples(), s.initialBounds()

	// The fractions of the maximum projected area that DefaultViewpoint must show.
	const minFraction, minFractionIfFlat = 0.2, 0.65
	requiredFraction := minFraction
	isFlat, isFlatCloud := isThinnerThan(bounds, maxFlatThickness), s.isFlatCloud(bounds)
	if isFlat || isFlatCloud {
		requiredFraction = minFractionIfFlat
	}
	if len(samples) == 0 && isFlat || isFlatCloud {
		samples = newSheetSamples(bounds)
	}
	best, maxArea := findMaxProjectedArea(samples)
	if samples.sumProjectedArea(DefaultViewpoint.direction()) < requiredFraction*maxArea {
		return best
	}
	if hasFloorAndWalls(samples, bounds) && s.isFloorOccluded(bounds) {
		return Viewpoint{Azimuth: DefaultViewpoint.Azimuth, Elevation: steepElevation}
	}
	return DefaultViewpoint
}

// isThinnerThan compares the ratio of the shortest side of bounds to the middle one.
func isThinnerThan(bounds Box, maxRelativeThickness float64) bool {
	size := bounds.Size()
	slices.Sort(size[:])
	return size[0] < maxRelativeThickness*size[1]
}

// newSheetSamples represents flat points or lines by a double-sided sheet across the thinnest axis of their bounds.
func newSheetSamples(bounds Box) surfaceSamples {
	size := bounds.Size()
	sheet := surfaceSample{area: 1, isDoubleSided: true}
	sheet.normal[slices.Index(size[:], slices.Min(size[:]))] = 1
	return surfaceSamples{sheet}
}

// findMaxProjectedArea returns the three-quarter view that shows the largest area. Among similar ones it prefers the
// front, then the top.
func findMaxProjectedArea(samples surfaceSamples) (best Viewpoint, maxArea float64) {
	const minImprovement = 1.15 // above the sampling error
	best = DefaultViewpoint
	for _, elevation := range []float64{DefaultViewpoint.Elevation, steepElevation, -steepElevation} {
		for _, azimuth := range []float64{DefaultViewpoint.Azimuth, 60, -60, 210} {
			candidate := Viewpoint{Azimuth: azimuth, Elevation: elevation}
			if area := samples.sumProjectedArea(candidate.direction()); area > minImprovement*maxArea {
				best, maxArea = candidate, area
			}
		}
	}
	return best, maxArea
}

// getFloorLevel returns the height below which a surface within bounds is a floor.
func getFloorLevel(bounds Box) float64 {
	return bounds.Min.Y() + bounds.Size().Y()/4
}

// hasFloorAndWalls is a cheap necessary condition for a roofless interior.
func hasFloorAndWalls(samples surfaceSamples, bounds Box) bool {
	size, up := bounds.Size(), mgl64.Vec3{0, 1, 0}
	floorArea := samples.sumArea(func(sample *surfaceSample) bool {
		return sample.center.Y() < getFloorLevel(bounds) && sample.computeVisibleCosine(up) > 0.99
	})
	wallArea := samples.sumArea(func(sample *surfaceSample) bool { return math.Abs(sample.normal.Y()) < 0.1 })
	return size.Y() < 1.25*bounds.shorterHorizontalSide() &&
		floorArea > 0.3*size.X()*size.Z() &&
		wallArea > (size.X()+size.Z())*size.Y()/2
}

// isFloorOccluded reports whether much of the floor is visible from above, but most of that part is not visible from
// DefaultViewpoint.
func (s *Subject) isFloorOccluded(bounds Box) bool {
	const gridSide = 6
	pose, size, toCamera := s.layout.initialPose, bounds.Size(), DefaultViewpoint.direction()
	distance := 2 * bounds.Diagonal()

	var floorCount, occludedCount int
	for cell := range gridSide * gridSide {
		origin := bounds.Min.Add(mgl64.Vec3{
			size.X() * (float64(cell%gridSide) + 0.5) / gridSide,
			2 * size.Y(),
			size.Z() * (float64(cell/gridSide) + 0.5) / gridSide,
		})
		floor, isHit := pose.RaycastVisible(origin, mgl64.Vec3{0, -1, 0}, s.Contains)
		point := origin.Sub(mgl64.Vec3{0, floor.Distance, 0})
		if !isHit || point.Y() > getFloorLevel(bounds) {
			continue
		}
		floorCount++
		occluder, isHit := pose.RaycastVisible(point.Add(toCamera.Mul(distance)), toCamera.Mul(-1), s.Contains)
		if isHit && occluder.Distance < 0.999*distance {
			occludedCount++
		}
	}
	return floorCount >= gridSide*gridSide/3 && occludedCount > floorCount/2
}
