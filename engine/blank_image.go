package engine

import (
	"fmt"
	"sync/atomic"

	"glimpse/pixel"
	"glimpse/render/frame"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// contentFlags records, by output file, whether any of its frames has more than one color.
type contentFlags []atomic.Bool

func (flags contentFlags) record(fileIndex int, image pixel.Frame) {
	if !flags[fileIndex].Load() && !image.IsUniform() {
		flags[fileIndex].Store(true)
	}
}

// warnAboutBlankImages names the likely cause of each image or video that does not show the scene.
func (r *renderTask) warnAboutBlankImages() {
	const maxWarningCount = 8
	views := r.plan.Settings.Views
	if r.request.IsVideo() {
		views = views[:1]
	}
	warningCount := 0
	for index := 0; index < len(views) && warningCount < maxWarningCount; index++ {
		cause := r.findBlankCause(index)
		if cause == "" {
			continue
		}
		prefix := ""
		if len(views) > 1 {
			prefix = fmt.Sprintf("views[%d]: ", index)
		}
		r.plan.Warn("%sthe image is blank: %s", prefix, cause)
		warningCount++
	}
}

// findBlankCause returns why the view at index is blank, or "" if it is not.
func (r *renderTask) findBlankCause(index int) string {
	settings := r.plan.Settings
	view, aspect := settings.Views[index], float64(settings.Size.X)/float64(settings.Size.Y)
	if len(r.hasContent) > 0 && !r.hasContent[min(index, len(r.hasContent)-1)].Load() {
		pose := r.plan.PoseAt(view.Time).Pose
		return describeBlankCause(view.Camera.ClassifyVisibility(pose, aspect), settings, pose)
	}

	// The pixels prove nothing if there are none, if other views share them, or if the background has a pattern.
	hasPattern := settings.Background.ShowsEnvironment || len(r.request.EnabledEffects) > 0
	isInconclusive := r.request.IsReportOnly() || r.request.IsSheet() || hasPattern
	if r.request.IsVideo() || !isInconclusive {
		return ""
	}
	pose := r.plan.PoseAt(view.Time).Pose
	if !view.Camera.IsSeparatedFrom(pose, aspect) && pose.Subject().HasFaceTowards(view.Camera.Eye) {
		return ""
	}
	visibility := view.Camera.ClassifyVisibility(pose, aspect)
	if visibility == camera.Missed || visibility > camera.Clipped { // rays miss points and lines
		return ""
	}
	return describeBlankCause(visibility, settings, pose)
}

// describeBlankCause returns "" if an image of one color is to be expected.
func describeBlankCause(visibility camera.Visibility, settings *frame.Settings, pose *scene.Pose) string {
	lighting := settings.Lighting
	hasLight := lighting.EnvironmentIntensity > 0 || lighting.Sun.Intensity > 0 ||
		(len(pose.Lights) > 0 && lighting.PunctualLightScale > 0)

	switch {
	case visibility == camera.OutsideView:
		return "the camera does not look at the scene"
	case visibility == camera.Transparent:
		return "the materials in view are transparent: check their alpha and alpha cutoff"
	case visibility == camera.BackFacing:
		return "the camera sees only the backs of single-sided surfaces: move it, or make the materials double-sided"
	case visibility == camera.Clipped:
		return "the scene is outside the camera's near and far planes"
	case visibility == camera.Missed:
		return "the geometry is outside the view, edge-on or smaller than a pixel: select an object with camera.focus"
	case !settings.HasOutput(frame.Final):
		return "" // a flat surface has one normal, and a stage of an effect may be empty
	case settings.Exposure == 0:
		return "lighting.exposure is 0"
	case !hasLight:
		return "the scene has no light: set lighting.environment or lighting.sun"
	case visibility == camera.PossiblyTransparent:
		return "the materials in view may be transparent: check the alpha of their textures and vertex colors"
	default:
		return "one surface fills the view, or the scene has the color of output.background"
	}
}
