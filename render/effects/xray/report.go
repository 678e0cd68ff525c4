package xray

import (
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
)

// Report describes the targets.
type Report struct {
	TargetCount int `json:"target_count"`
	// Targets holds the first maxMeasuredTargets targets.
	Targets []TargetReport `json:"targets"`
}

// TargetReport describes one target. Its embedded Visibility is that of the first frame.
type TargetReport struct {
	Name    string `json:"name"`
	Group   int    `json:"group"`
	Objects []int  `json:"objects"`
	Visibility
	// Frames is empty if there is only one frame.
	Frames []Visibility `json:"frames,omitempty"`
}

// Visibility is the measurement of a target in one frame.
type Visibility struct {
	HiddenShare float64     `json:"hidden_share"`
	PixelCount  int         `json:"pixels"`
	Box         *frame.Rect `json:"box"` // nil if the target is out of view
	IsRevealed  bool        `json:"revealed"`
}

func (x *XRay) getMeasuredTargets() []target {
	return x.targets.list[:min(len(x.targets.list), maxMeasuredTargets)]
}

// newReportPass returns the pass that measures the targets in each frame.
func (x *XRay) newReportPass(occluders *gpuscene.DrawList) frame.Pass {
	if len(x.targets.list) > maxMeasuredTargets {
		x.plan.Warn("effects.xray: the report measures the first %d of %d targets; all are drawn",
			maxMeasuredTargets, len(x.targets.list))
	}
	return frame.Pass{
		Name:           "xray_report",
		Phase:          graph.AfterToneMap,
		HasSideEffects: true,
		Execute: func(f *frame.Frame, _ graph.Scope) {
			x.measurements[f.Index] = x.measureTargets(f, occluders)
		},
	}
}

func (x *XRay) measureTargets(f *frame.Frame, occluders *gpuscene.DrawList) []Visibility {
	targets := x.getMeasuredTargets()
	measurements := make([]Visibility, len(targets))
	for index, counts := range countTargetPixels(f, f.View, occluders, targets) {
		measurements[index] = Visibility{
			HiddenShare: counts.occludedFraction(),
			PixelCount:  int(counts.total),
			IsRevealed:  x.isRevealed(f, targets[index]),
		}
		if counts.total > 0 {
			measurements[index].Box = new(frame.NewRect(counts.bounds()))
		}
	}
	return measurements
}

// Report returns the measurements. It is valid after the last frame, if frame.Settings.CollectReport is set.
func (x *XRay) Report() Report {
	report := Report{TargetCount: len(x.targets.list), Targets: []TargetReport{}}
	for index, target := range x.getMeasuredTargets() {
		entry := TargetReport{Name: target.name, Group: target.groupIndex, Visibility: x.measurements[0][index]}
		for _, draw := range target.draws {
			entry.Objects = append(entry.Objects, x.plan.Scene.Layout.Draws[draw].Object)
		}
		entry.Objects = slices.Compact(entry.Objects)

		if len(x.measurements) > 1 {
			for _, frameMeasurements := range x.measurements {
				entry.Frames = append(entry.Frames, frameMeasurements[index])
			}
		}
		report.Targets = append(report.Targets, entry)
	}
	return report
}
