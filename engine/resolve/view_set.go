package resolve

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/scene"
)

// sequenceSteps are the irrational increments of the additive recurrences that distribute each parameter over the
// views. That of azimuth is the golden ratio, which gives a spherical Fibonacci lattice. The others are the square
// roots of 2, 3 and 7.
var sequenceSteps = viewSample{azimuth: math.Phi, elevation: math.Sqrt2, distance: math.Sqrt(3), fov: math.Sqrt(7)}

// viewSample holds a fraction from 0 to 1 of the range of each parameter.
type viewSample struct{ azimuth, elevation, distance, fov float64 }

// generateViewSet returns the views of r.ViewSet.
func (r *Request) generateViewSet() []request.View {
	set, count := r.ViewSet, *r.ViewSet.Count
	offsets := viewSample{elevation: 0.5, distance: 0.5, fov: 0.5}
	if *r.Seed != 0 {
		next := rand.New(rand.NewPCG(uint64(*r.Seed), 0)).Float64
		offsets = viewSample{azimuth: next(), elevation: next(), distance: next(), fov: next()}
	}
	firstAzimuth := getOrDefault(r.explicitCamera.Azimuth, 0)
	elevations := r.chooseElevationRange()

	views := make([]request.View, count)
	for index := range views {
		advance := func(offset, step float64) float64 { return math.Mod(offset+float64(index)*step, 1) }
		sample := viewSample{
			azimuth:   advance(offsets.azimuth, sequenceSteps.azimuth),
			elevation: 1 - (float64(index)+offsets.elevation)/float64(count),
			distance:  advance(offsets.distance, sequenceSteps.distance),
			fov:       advance(offsets.fov, sequenceSteps.fov),
		}
		if set.Kind == request.Orbit {
			sample.azimuth = advance(offsets.azimuth, 1/float64(count))
			sample.elevation = advance(offsets.elevation, sequenceSteps.elevation)
		}
		views[index] = request.View{Name: formatViewNumber(index, count), Camera: request.Camera{
			Azimuth:   new(firstAzimuth + 360*sample.azimuth),
			Elevation: new(interpolateElevation(elevations, sample.elevation)),
			Distance:  interpolateRange(set.Distance, sample.distance),
			FOV:       interpolateRange(set.FOV, sample.fov),
		}}
	}
	return views
}

func (r *Request) chooseElevationRange() request.Range {
	elevation := getOrDefault(r.explicitCamera.Elevation, scene.DefaultViewpoint.Elevation)
	defaults := map[string]*request.Range{
		request.Orbit:      {elevation, elevation},
		request.Hemisphere: {0, 90},
		request.Sphere:     {-90, 90},
	}
	return *cmp.Or(r.ViewSet.Elevation, defaults[r.ViewSet.Kind])
}

// interpolateElevation is linear in the sine, so that equal fractions cover equal areas of the sphere.
func interpolateElevation(degrees request.Range, fraction float64) float64 {
	sines := request.Range{math.Sin(mgl64.DegToRad(degrees[0])), math.Sin(mgl64.DegToRad(degrees[1]))}
	sine := mgl64.Clamp(*interpolateRange(&sines, fraction), -1, 1)
	return mgl64.Clamp(mgl64.RadToDeg(math.Asin(sine)), degrees[0], degrees[1])
}

func interpolateRange(values *request.Range, fraction float64) *float64 {
	if values == nil {
		return nil
	}
	return new(values[0] + fraction*(values[1]-values[0]))
}

// formatViewNumber pads index to at least three digits, so that count names sort in order.
func formatViewNumber(index, count int) string {
	return fmt.Sprintf("%0*d", max(len(fmt.Sprint(count-1)), 3), index)
}
