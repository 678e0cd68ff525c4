package effects

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/effects/scanner"
	"glimpse/render/frame"
	"glimpse/request"
)

// scannerStillProgress is the default time of a still, as a fraction of sweep_duration.
const scannerStillProgress = 0.45

var scannerDescriptor = Descriptor{
	Name:        "scanner",
	Stages:      scanner.Stages,
	GetDefaults: getScannerDefaults,
	New:         newScannerEffect,
}

// scannerEffect adds the resolved parameters to the scanner's report.
type scannerEffect struct {
	*scanner.Scanner
	parameters request.Scanner
}

type scannerReport struct {
	Parameters request.Scanner `json:"parameters"`
	scanner.Report
}

func (e scannerEffect) Report() any {
	return scannerReport{Parameters: e.parameters, Report: e.Scanner.Report()}
}

func getScannerDefaults(r request.Request) (Defaults, bool) {
	if r.Effects.Scanner == nil {
		return Defaults{}, false
	}
	timeline := convertScannerTimeline(request.WithDefaults(*r.Effects.Scanner))
	return Defaults{
		Request:               newEmissiveDefaults(),
		Time:                  scannerStillProgress * timeline.SweepDuration,
		Duration:              timeline.Duration(),
		OverridesClipDuration: true,
		ChooseViewpoint:       scanner.ChooseViewpoint,
	}, true
}

func newScannerEffect(context Context) (frame.Effect, error) {
	plan, parameters := context.Plan, *context.Request.Effects.Scanner
	surfaces, err := scanner.AssignSurfaces(plan.Scene.Layout, map[scanner.Surface][]string{
		scanner.SurfaceSlippery: parameters.Slippery,
		scanner.SurfaceWater:    parameters.Water,
		scanner.SurfaceFoliage:  parameters.Foliage,
	})
	if err != nil {
		return nil, err
	}
	parameters, err = resolveScanner(parameters, plan, scanner.NewGroundQuery(plan, surfaces))
	if err != nil {
		return nil, err
	}

	scan, err := scanner.New(plan, scanner.Settings{
		Sector:   convertScannerSector(parameters),
		Range:    *parameters.Range,
		Surfaces: surfaces,
		Wave:     convertScannerWave(parameters),
		Icons:    convertScannerIcons(parameters),
		Timeline: convertScannerTimeline(parameters),
	})
	if err != nil {
		return nil, err
	}
	return scannerEffect{Scanner: scan, parameters: parameters}, nil
}

func convertScannerSector(p request.Scanner) scanner.Sector {
	return scanner.Sector{
		Origin:    mgl64.Vec3(p.Origin),
		Forward:   mgl64.Vec3(p.Direction),
		HalfAngle: mgl64.DegToRad(*p.Arc) / 2,
	}
}

func convertScannerWave(p request.Scanner) scanner.WaveSettings {
	return scanner.WaveSettings{
		Color:           mgl64.Vec3(p.Color.Linear()).Mul(*p.Intensity),
		SideSoftness:    *p.SideSoftness,
		LineSpacing:     *p.LineSpacing,
		LineWidth:       *p.LineWidth,
		IsFrontSnapped:  p.FrontLine == "snapped",
		FrontWidth:      *p.FrontWidth,
		FrontIntensity:  *p.FrontIntensity,
		Glow:            *p.Glow,
		GlowWidth:       *p.GlowWidth,
		Darken:          *p.Darken,
		DarkenWidth:     *p.DarkenWidth,
		Dim:             *p.Dim,
		NearFade:        *p.NearFade,
		TrailFade:       *p.TrailFade,
		Silhouette:      *p.Silhouette,
		SilhouetteWidth: *p.SilhouetteWidth,
	}
}

func convertScannerIcons(p request.Scanner) scanner.IconSettings {
	return scanner.IconSettings{
		IsEnabled:    *p.Icons,
		Opacity:      *p.IconOpacity,
		DangerRadius: *p.DangerRadius,
		SafeRadius:   *p.SafeRadius,
		Spacing:      *p.IconSpacing,
		Size:         *p.IconSize,
		Lift:         *p.IconLift,
		FoliageLift:  *p.FoliageLift,
		DangerSlope:  mgl64.DegToRad(*p.DangerSlope),
		DangerDepth:  *p.DangerDepth,
		DangerStep:   *p.DangerStep,
		HSVOffset:    mgl64.Vec3(p.IconHSV),
		Flicker:      *p.Flicker,
		FlickerRate:  *p.FlickerRate,
		DangerFlash:  *p.DangerFlash,
	}
}

func convertScannerTimeline(p request.Scanner) scanner.Timeline {
	timeline := scanner.Timeline{
		SweepDuration: *p.SweepDuration,
		FadeDuration:  *p.FadeDuration,
		PulseDuration: *p.IntervalDuration,
	}
	if p.Easing == "linear" {
		timeline.Easing = scanner.EasingLinear
	}
	if *p.Icons {
		timeline.PulseCount = *p.Intervals
	}
	return timeline
}
