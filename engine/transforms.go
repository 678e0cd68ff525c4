package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
)

// nerfTransforms is the transforms.json of NeRF's Blender data sets (Mildenhall et al. 2020), with the fields that
// Nerfstudio and TRELLIS add. Its world is Z-up.
type nerfTransforms struct {
	// CameraAngleX is omitted if the views differ in it, so that a reader cannot apply one view's to all.
	CameraAngleX float64       `json:"camera_angle_x,omitzero"`
	AABB         [2]mgl64.Vec3 `json:"aabb"`
	Scale        float64       `json:"scale"`
	Offset       mgl64.Vec3    `json:"offset"`
	Frames       []nerfFrame   `json:"frames"`
}

type nerfFrame struct {
	FilePath        string         `json:"file_path"`
	CameraAngleX    float64        `json:"camera_angle_x"` // in radians
	TransformMatrix request.Matrix `json:"transform_matrix"`
	Width           int            `json:"w"`
	Height          int            `json:"h"`
	FocalLengthX    float64        `json:"fl_x"`
	FocalLengthY    float64        `json:"fl_y"`
	PrincipalX      float64        `json:"cx"`
	PrincipalY      float64        `json:"cy"`
	Time            float64        `json:"time"`
	Depth           nerfDepthRange `json:"depth,omitzero"`
}

type nerfDepthRange struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// checkNeRFCameras refuses an orthographic camera, which transforms.json cannot describe.
func (r *renderTask) checkNeRFCameras() error {
	index := slices.IndexFunc(r.plan.Settings.Views, func(view frame.View) bool { return view.Camera.Orthographic })
	if r.request.IsNeRF() && index >= 0 {
		return apperr.Invalid("views[%d].camera: the layout nerf describes only perspective cameras", index)
	}
	return nil
}

func (r *renderTask) newTransforms() nerfTransforms {
	settings := r.plan.Settings
	bounds, normalization := settings.Bounds.Transformed(frame.ToZUp), r.plan.Scene.Layout.Normalization
	if normalization != nil && !r.plan.Scene.Layout.Animated() {
		bounds = scene.Box{Min: mgl64.Vec3{-0.5, -0.5, -0.5}, Max: mgl64.Vec3{0.5, 0.5, 0.5}}
	}
	normalization = cmp.Or(normalization, &scene.Normalization{Scale: 1})
	transforms := nerfTransforms{
		AABB:   [2]mgl64.Vec3{bounds.Min, bounds.Max},
		Scale:  normalization.Scale,
		Offset: mgl64.TransformNormal(normalization.Offset, frame.ToZUp),
	}

	var depthRange nerfDepthRange
	if slices.Contains(settings.Outputs, frame.Output{AOV: frame.Depth, IsZUp: true}) {
		depthRange.Min, depthRange.Max = r.plan.DepthRange()
	}
	mainStage := max(slices.Index(r.request.Output.ListStages(), string(frame.Final)), 0)
	for index, stem := range r.request.ListFileStems() {
		view := settings.Views[index]
		intrinsics := newIntrinsics(view.Camera, settings.Size)
		transforms.Frames = append(transforms.Frames, nerfFrame{
			FilePath:        r.request.ListFileNames(stem, settings.Size)[mainStage],
			CameraAngleX:    2 * math.Atan(float64(intrinsics.Width)/2/intrinsics.FX),
			TransformMatrix: request.NewMatrix(frame.ToZUp.Mul4(view.Camera.ToWorld())),
			Width:           intrinsics.Width,
			Height:          intrinsics.Height,
			FocalLengthX:    intrinsics.FX,
			FocalLengthY:    intrinsics.FY,
			PrincipalX:      intrinsics.CX,
			PrincipalY:      intrinsics.CY,
			Time:            view.Time,
			Depth:           depthRange,
		})
	}

	firstAngle := transforms.Frames[0].CameraAngleX
	if !slices.ContainsFunc(transforms.Frames, func(f nerfFrame) bool { return f.CameraAngleX != firstAngle }) {
		transforms.CameraAngleX = firstAngle
	}
	return transforms
}
