package effects

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/render/effects/scanner"
	"glimpse/render/frame"
	"glimpse/request"
)

// resolveScanner returns p with the defaults that depend on the scene, and validates it. In the result, the origin and
// the direction have three components, and only selectors can be absent.
func resolveScanner(p request.Scanner, plan *frame.Plan, ground *scanner.GroundQuery) (request.Scanner, error) {
	bounds, sceneSize := plan.Settings.SubjectBounds, 1/plan.Scene.Space.Scale
	origin, direction := resolveScanOrigin(p, ground)
	if !(bounds.Center().Sub(origin).Len() <= scanner.MaxLengthRatio*sceneSize) {
		return p, apperr.Invalid("origin: %v is too far from the scene, whose center is %.4g",
			p.Origin, bounds.Center())
	}
	if p.Direction != nil {
		x, z := p.Direction[0], p.Direction[len(p.Direction)-1]
		magnitude := max(math.Abs(x), math.Abs(z)) // dividing by it prevents overflow and underflow
		if magnitude == 0 {
			return p, apperr.Invalid("direction: %v has no horizontal component; use one such as [0, -1]", p.Direction)
		}
		direction = mgl64.Vec3{x / magnitude, 0, z / magnitude}.Normalize()
	}
	p.Origin, p.Direction = origin[:], direction[:]

	extent := scanner.Extent{Density: 1}
	if p.Range == nil {
		extent = ground.FitExtent(convertScannerSector(p))
		p.Range = &extent.Range
	}
	applyScannerLengthDefaults(&p, extent.Density)
	return p, validateScanner(p, sceneSize)
}

// resolveScanOrigin returns the origin, and the default direction from it.
func resolveScanOrigin(p request.Scanner, ground *scanner.GroundQuery) (origin, direction mgl64.Vec3) {
	switch len(p.Origin) {
	case 3:
		origin = mgl64.Vec3(p.Origin)
	case 2:
		origin, _ = ground.ProjectOntoGround(mgl64.Vec3{p.Origin[0], 0, p.Origin[1]})
	default:
		return ground.ChooseOrigin()
	}
	return origin, ground.ChooseDirection(origin)
}

// applyScannerLengthDefaults derives the absent lengths from p.Range and from the density of scanner.Extent.
func applyScannerLengthDefaults(p *request.Scanner, density float64) {
	scanRange := *p.Range
	nearRange := scanRange / (density * density)
	request.MergeDefaults(p, request.Scanner{
		LineSpacing:  new(scanRange / 40 / density),
		GlowWidth:    new(0.06 * scanRange),
		DarkenWidth:  new(0.6 * scanRange),
		DangerDepth:  new(min(1.8, 0.054*scanRange)),
		NearFade:     &[2]float64{0.02 * nearRange, 0.08 * nearRange},
		TrailFade:    &[2]float64{0.4 * scanRange, 0.6 * scanRange * density},
		DangerRadius: new(max(0.75*scanRange/density, *cmp.Or(p.SafeRadius, new(0.0)))),
	})
	request.MergeDefaults(p, request.Scanner{
		SafeRadius:  new(0.8 * *p.DangerRadius),
		IconSpacing: new(*p.DangerRadius / 32 / density),
	})
	request.MergeDefaults(p, request.Scanner{
		IconSize:    new(0.8 * *p.IconSpacing / math.Sqrt(density)),
		IconLift:    new(0.25 * *p.IconSpacing),
		FoliageLift: new(0.5 * *p.IconSpacing),
		DangerStep:  new(0.5 * *p.IconSpacing),
	})
}

// validateScanner applies the rules that the tags of request.Scanner cannot express.
func validateScanner(p request.Scanner, sceneSize float64) error {
	const maxIconSizePerSpacing = 4
	switch {
	case *p.SafeRadius > *p.DangerRadius:
		return apperr.Invalid("safe_radius: %g exceeds danger_radius (%g)", *p.SafeRadius, *p.DangerRadius)
	case *p.IconSize > maxIconSizePerSpacing**p.IconSpacing:
		return apperr.Invalid("icon_size: %g exceeds %d times icon_spacing (%g)",
			*p.IconSize, maxIconSizePerSpacing, *p.IconSpacing)
	case slices.ContainsFunc(p.IconHSV, func(offset float64) bool { return math.Abs(offset) > 1 }):
		return apperr.Invalid("icon_hsv: %v must be three numbers from -1 to 1", p.IconHSV)
	}
	return cmp.Or(
		validateScanLength("range", *p.Range, sceneSize),
		validateScanLength("danger_radius", *p.DangerRadius, sceneSize),
		validateScanLength("icon_spacing", *p.IconSpacing, sceneSize),
		validateScanFade("near_fade", *p.NearFade),
		validateScanFade("trail_fade", *p.TrailFade),
	)
}

func validateScanLength(field string, length, sceneSize float64) error {
	if length > sceneSize*scanner.MaxLengthRatio || length < sceneSize/scanner.MaxLengthRatio {
		return apperr.Invalid("%s: %g differs from the size of the scene (%.4g) by more than a factor of %g",
			field, length, sceneSize, scanner.MaxLengthRatio)
	}
	return nil
}

func validateScanFade(field string, distances [2]float64) error {
	if distances[0] < 0 || distances[1] < distances[0] {
		return apperr.Invalid("%s: %v must be two non-negative distances in ascending order", field, distances)
	}
	return nil
}
