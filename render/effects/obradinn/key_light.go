package obradinn

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// SunAngles is a direction toward the sun, in degrees.
type SunAngles struct {
	Azimuth, Elevation float64
}

func (a SunAngles) getDirection() mgl64.Vec3 { return scene.OrbitDirection(a.Azimuth, a.Elevation) }

// The candidate directions, in order of preference. Azimuths are relative to the camera's.
var (
	sunAzimuthOffsets = []float64{-45, -65, -25, -90, 45, 65, 25, 90}
	sunElevations     = []float64{45, 60, 30}
)

const (
	// These are subtracted from a score for each step down the lists of candidates.
	azimuthRankPenalty, elevationRankPenalty = 0.005, 0.025
	// minSunCosine is the n·l below which a surface is as dark as one in shadow.
	minSunCosine = 0.15
	// The fractions of the visible area that ideally face away from the sun, and that may be in any shadow.
	targetBackFacingFraction, maxShadowFraction = 0.15, 0.35
	// shadowTestCount is the number of points whose cast shadows are estimated.
	shadowTestCount = 48
)

// ChooseSun returns the direction that gives the visible planes the most distinct tones, with a moderate amount of
// shadow. If azimuth or elevation is not nil, the result has that value.
func (s *ViewSample) ChooseSun(azimuth, elevation *float64) SunAngles {
	var azimuths []float64
	for _, offset := range sunAzimuthOffsets {
		azimuths = append(azimuths, s.image.Camera.Azimuth()+offset)
	}
	if azimuth != nil {
		azimuths = []float64{*azimuth}
	}
	elevations := sunElevations
	if elevation != nil {
		elevations = []float64{*elevation}
	}

	var best SunAngles
	bestScore, pairs := math.Inf(-1), s.listDistinctPairs()
	for azimuthRank, azimuth := range azimuths {
		for elevationRank, elevation := range elevations {
			angles := SunAngles{Azimuth: azimuth, Elevation: elevation}
			direction := angles.getDirection()
			score := measureContrast(pairs, direction) - s.measureShadowError(direction) -
				azimuthRankPenalty*float64(azimuthRank) - elevationRankPenalty*float64(elevationRank)
			if score > bestScore {
				best, bestScore = angles, score
			}
		}
	}
	return best
}

// listDistinctPairs returns the normals of pairs of points that are on different planes.
func (s *ViewSample) listDistinctPairs() [][2]mgl64.Vec3 {
	const pairsPerPoint, maxNormalCosine = 3, 0.9
	var pairs [][2]mgl64.Vec3
	for index, point := range s.points {
		for _, other := range s.points[max(index-pairsPerPoint, 0):index] {
			if point.normal.Dot(other.normal) < maxNormalCosine {
				pairs = append(pairs, [2]mgl64.Vec3{point.normal, other.normal})
			}
		}
	}
	return pairs
}

// measureContrast returns how well a light from direction separates pairs of normals, from 0 to 1.
func measureContrast(pairs [][2]mgl64.Vec3, direction mgl64.Vec3) float64 {
	const distinctDifference = 0.25 // a larger difference in n·l does not separate two planes any better
	total := 0.0
	for _, pair := range pairs {
		difference := max(pair[0].Dot(direction), 0) - max(pair[1].Dot(direction), 0)
		total += min(math.Abs(difference)/distinctDifference, 1)
	}
	return total / max(float64(len(pairs)), 1)
}

// measureShadowError returns the fraction of the points by which the amount of shadow misses its targets.
func (s *ViewSample) measureShadowError(direction mgl64.Vec3) float64 {
	if len(s.points) == 0 {
		return 0
	}
	var backFacingCount, shadowedCount float64
	for index, point := range s.points {
		isBackFacing := point.normal.Dot(direction) < minSunCosine
		if isBackFacing {
			backFacingCount++
		}
		if index < shadowTestCount && (isBackFacing || s.isOccluded(point, direction)) {
			shadowedCount++
		}
	}
	backFacingError := math.Abs(backFacingCount/float64(len(s.points)) - targetBackFacingFraction)
	return backFacingError + max(shadowedCount/float64(min(len(s.points), shadowTestCount))-maxShadowFraction, 0)
}

// ChooseFalloff returns a sphere, in world space, that is about the size of the visible part of the subject and is
// centered on its sunward side.
func (s *ViewSample) ChooseFalloff(sun SunAngles) (center mgl64.Vec3, radius float64) {
	const offsetPerSpread, radiusPerSpread = 0.5, 1.25
	if len(s.points) < minSamplePoints {
		// The scene may consist of a single point.
		return s.subjectBounds.Center(), max(s.subjectBounds.Diagonal()/2, math.SmallestNonzeroFloat64)
	}

	// Medians keep a distant horizon from moving the sphere away from the foreground.
	for axis := range center {
		center[axis] = s.findMedian(func(p surfacePoint) float64 { return p.position[axis] })
	}
	spread := s.findMedian(func(p surfacePoint) float64 { return p.position.Sub(center).Len() + p.footprint })
	return center.Add(sun.getDirection().Mul(offsetPerSpread * spread)), radiusPerSpread * spread
}

func (s *ViewSample) findMedian(getValue func(surfacePoint) float64) float64 {
	values := make([]float64, len(s.points))
	for index, point := range s.points {
		values[index] = getValue(point)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
