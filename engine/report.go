package engine

import (
	"slices"
	"time"

	"glimpse/engine/task"
	"glimpse/request"
	"glimpse/scene"
)

// Report holds the resolved parameters and the measurements of a render.
type Report struct {
	Request          request.Request       `json:"request"`
	Renderer         string                `json:"renderer"`
	Bounds           scene.Box             `json:"bounds"`
	SubjectBounds    scene.Box             `json:"subject_bounds"`
	Backdrops        []BackdropReport      `json:"backdrops"`
	Triangles        int64                 `json:"triangles"`
	Textures         int                   `json:"textures"`
	Frames           int                   `json:"frames"`
	Camera           CameraReport          `json:"camera"`
	ProjectionMatrix request.Matrix        `json:"projection_matrix" doc:"OpenGL projection matrix of camera, as four rows."`
	VisibleObjects   []VisibleObjectReport `json:"visible_objects,omitempty" doc:"Objects in the first view of a still."`
	Normalization    *scene.Normalization  `json:"normalization,omitzero"`
	Views            []ViewReport          `json:"views,omitempty"`
	Objects          []ObjectReport        `json:"objects"`
	TextureSamples   *scene.TextureSamples `json:"texture_samples,omitzero"`
	Effects          map[string]any        `json:"effects"`
	Warnings         []string              `json:"warnings"`
	Timings          TimingReport          `json:"timings"`
}

// ObjectReport is a node that has a mesh, or one instance of such a node. Model 0 is the main model.
type ObjectReport struct {
	Name     string    `json:"name"`
	Model    int       `json:"model"`
	Node     int       `json:"node"`
	Instance *int      `json:"instance,omitempty"`
	Bounds   scene.Box `json:"bounds"` // in the first frame
}

// BackdropReport is an object that is drawn, but that automatic framing ignores in whole or in part.
type BackdropReport struct {
	Object int                `json:"object"` // index in Report.Objects
	Name   string             `json:"name"`
	Kind   scene.BackdropKind `json:"kind"`
}

// TimingReport holds durations in milliseconds. Passes and GPU are the mean device time per frame.
type TimingReport struct {
	Stages map[string]float64 `json:"stages"`
	Passes map[string]float64 `json:"passes"`
	GPU    float64            `json:"gpu_ms"`
}

func (r *renderTask) newReport(textureSamples *scene.TextureSamples) Report {
	settings, layout := r.plan.Settings, r.plan.Scene.Layout
	views := r.newViewReports()
	report := Report{
		Request:          redactSources(r.request.Request),
		Renderer:         r.engine.device.Renderer,
		Bounds:           settings.Bounds,
		SubjectBounds:    settings.SubjectBounds,
		Backdrops:        newBackdropReports(layout),
		Triangles:        layout.Triangles(),
		Textures:         countTextures(layout),
		Frames:           len(settings.Views),
		Camera:           views[0].Camera,
		ProjectionMatrix: views[0].ProjectionMatrix,
		VisibleObjects:   views[0].VisibleObjects,
		Normalization:    layout.Normalization,
		Views:            views[:r.request.CountViews()],
		Objects:          newObjectReports(r.plan.PoseAt(settings.Views[0].Time).Pose),
		TextureSamples:   textureSamples,
		Effects:          map[string]any{},
		Warnings:         r.plan.Warnings(),
		Timings:          newTimingReport(r.timings.summarize()),
	}
	for index, effect := range r.effects {
		report.Effects[r.request.EnabledEffects[index].Name] = effect.Report()
	}
	return report
}

// redactSources removes inline data, and URLs, which may be signed.
func redactSources(r request.Request) request.Request {
	r.Scene.Add = slices.Clone(r.Scene.Add)
	for _, source := range r.Sources() {
		source.Data = nil
		source.URL = ""
	}
	return r
}

// countTextures returns the number of images that the materials of the distinct models use.
func countTextures(layout *scene.Layout) int {
	count := 0
	isCounted := map[*scene.Model]bool{}
	for _, placement := range layout.Placements {
		for _, image := range placement.Model.Images {
			if image.Width > 0 && !isCounted[placement.Model] {
				count++
			}
		}
		isCounted[placement.Model] = true
	}
	return count
}

func newBackdropReports(layout *scene.Layout) []BackdropReport {
	var reports []BackdropReport
	for _, backdrop := range layout.Subject().Backdrops() {
		object := layout.Draws[backdrop.Draw].Object
		name := layout.Objects[object].Name
		reports = append(reports, BackdropReport{Object: object, Name: name, Kind: backdrop.Kind})
	}
	return slices.Compact(reports)
}

func newObjectReports(pose *scene.Pose) []ObjectReport {
	reports := make([]ObjectReport, len(pose.Layout.Objects))
	for index, object := range pose.Layout.Objects {
		reports[index] = ObjectReport{
			Name:   object.Name,
			Model:  object.Placement,
			Node:   object.Node,
			Bounds: pose.ObjectBounds(index),
		}
		if object.Instance != scene.None {
			reports[index].Instance = &object.Instance
		}
	}
	return reports
}

func newTimingReport(result task.Result) TimingReport {
	report := TimingReport{Stages: convertToMilliseconds(result.Stages), Passes: convertToMilliseconds(result.Passes)}
	for _, milliseconds := range report.Passes {
		report.GPU += milliseconds
	}
	return report
}

func convertToMilliseconds(timings []task.Timing) map[string]float64 {
	milliseconds := map[string]float64{}
	for _, timing := range timings {
		milliseconds[timing.Name] = float64(timing.Duration) / float64(time.Millisecond)
	}
	return milliseconds
}
