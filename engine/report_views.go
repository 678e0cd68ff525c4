package engine

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene/camera"
)

// CameraReport is a resolved camera, and a valid request.Camera. The depth stage is quantized between Near and Far.
type CameraReport struct {
	Position   mgl64.Vec3         `json:"position"`
	Target     mgl64.Vec3         `json:"target"`
	Up         mgl64.Vec3         `json:"up"`
	Distance   float64            `json:"distance"`
	Projection string             `json:"projection"`
	FOV        float64            `json:"fov,omitzero"`
	Height     float64            `json:"height,omitzero"`
	Near       float64            `json:"near"`
	Far        float64            `json:"far"`
	Matrix     request.Matrix     `json:"matrix" doc:"Camera-to-world matrix as four rows."`
	Intrinsics request.Intrinsics `json:"intrinsics"`
}

// ViewReport describes one view, and locates it by File in a zip archive or by Rect in a sprite sheet.
type ViewReport struct {
	Name             string                `json:"name"`
	Time             float64               `json:"time"`
	Camera           CameraReport          `json:"camera"`
	ProjectionMatrix request.Matrix        `json:"projection_matrix" doc:"OpenGL projection matrix as four rows."`
	VisibleObjects   []VisibleObjectReport `json:"visible_objects"`
	File             string                `json:"file,omitempty" doc:"File of the first stage in the largest size."`
	Rect             *frame.Rect           `json:"rect,omitempty"`
}

// newViewReports returns a report for each of the request's views or, if it has none, for the first frame.
func (r *renderTask) newViewReports() []ViewReport {
	settings, stems := r.plan.Settings, r.request.ListFileStems()
	near, far := r.plan.DepthRange()
	reports := make([]ViewReport, max(r.request.CountViews(), 1))
	for index := range reports {
		view, report := settings.Views[index], &reports[index]
		report.Time = view.Time
		report.Camera = newCameraReport(view.Camera, settings.Size, near, far)
		report.ProjectionMatrix = request.NewMatrix(view.Camera.GetProjection(getAspect(settings.Size), near, far))
		if r.visibleObjects != nil {
			report.VisibleObjects = r.visibleObjects[index]
		}
		if r.request.CountViews() == 0 {
			break
		}

		report.Name = r.request.ViewName(index)
		if sprites := r.request.Sprites; sprites != nil && len(sprites.Clips) > 0 {
			report.Time = r.request.GetSprite(index).ClipTime
		}
		if r.request.IsSheet() {
			report.Rect = new(frame.NewRect(r.request.SheetCell(index)))
		} else if !r.request.IsReportOnly() {
			report.File = r.request.ListFileNames(stems[index], settings.Size)[0]
		}
	}
	return reports
}

func newCameraReport(c camera.Camera, size image.Point, near, far float64) CameraReport {
	report := CameraReport{
		Position:   c.Eye,
		Target:     c.Target,
		Up:         c.Up,
		Distance:   c.Eye.Sub(c.Target).Len(),
		Near:       near,
		Far:        far,
		Matrix:     request.NewMatrix(c.ToWorld()),
		Intrinsics: newIntrinsics(c, size),
	}
	if c.Orthographic {
		report.Projection = "orthographic"
		report.Height = c.Height
	} else {
		report.Projection = "perspective"
		report.FOV = c.FOV
	}
	return report
}

func newIntrinsics(c camera.Camera, size image.Point) request.Intrinsics {
	intrinsics := c.GetIntrinsics(size, getAspect(size))
	return request.Intrinsics{
		Width:  size.X,
		Height: size.Y,
		FX:     intrinsics.FocalLength.X(),
		FY:     intrinsics.FocalLength.Y(),
		CX:     intrinsics.PrincipalPoint.X(),
		CY:     intrinsics.PrincipalPoint.Y(),
	}
}

func getAspect(size image.Point) float64 { return float64(size.X) / float64(size.Y) }
