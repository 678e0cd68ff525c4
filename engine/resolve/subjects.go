package resolve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"glimpse/internal/apperr"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// The range of scene diagonals that the renderer can normalize.
const minSceneSize, maxSceneSize = 1e-100, 1e100

// framedSubject is what the cameras of one or more views look at.
type framedSubject struct {
	*scene.Subject
	bounds scene.Box // over those views
}

// assignSubjects sets the subject of each view, and returns that of the views without camera.focus.
func assignSubjects(specs []viewSpec, layout *scene.Layout) (*framedSubject, error) {
	whole := &framedSubject{Subject: layout.Subject(), bounds: scene.EmptyBox()}
	subjectsBySelector := map[string]*framedSubject{}
	for index := range specs {
		spec := &specs[index]
		spec.subject = whole
		if len(spec.camera.Focus) == 0 || spec.camera.Name != "" {
			continue
		}
		if index > 0 && specs[index-1].subject != whole &&
			slices.Equal(spec.camera.Focus, specs[index-1].camera.Focus) {
			spec.subject = specs[index-1].subject // the frames of a video need no key
			continue
		}

		key := fmt.Sprintf("%q", spec.camera.Focus)
		if subjectsBySelector[key] == nil {
			subject, err := layout.SelectSubject(spec.camera.Focus)
			if err != nil {
				return nil, apperr.WithFieldPath(spec.fieldPath+".focus", err)
			}
			subjectsBySelector[key] = &framedSubject{Subject: subject, bounds: subject.At(layout.Pose(0)).Bounds()}
		}
		spec.subject = subjectsBySelector[key]
	}
	return whole, nil
}

// measureBounds returns the scene's bounds over all views, or an error if they cannot be drawn. It sets the bounds of
// whole and of each view's subject.
func measureBounds(ctx context.Context, specs []viewSpec, whole *framedSubject, info SceneInfo) (scene.Box, error) {
	bounds := scene.EmptyBox()
	isMeasured := map[*framedSubject]bool{whole: true}
	for _, spec := range camera.SampleEvenly(specs, camera.MaxSampledViews) {
		if err := ctx.Err(); err != nil {
			return bounds, err
		}
		pose := info.PoseAt(spec.time)
		bounds = bounds.Union(pose.Bounds())
		whole.bounds = whole.bounds.Union(whole.At(pose).Bounds())
		if !isMeasured[spec.subject] { // a subject that no sampled view has keeps its bounds at time 0
			isMeasured[spec.subject] = true
			spec.subject.bounds = scene.EmptyBox()
		}
		if spec.subject != whole {
			spec.subject.bounds = spec.subject.bounds.Union(spec.subject.At(pose).Bounds())
		}
	}

	isPointsOrLines := func(draw scene.Draw) bool { return draw.Primitive.Topology != scene.Triangles }
	switch diagonal := bounds.Diagonal(); {
	case math.IsNaN(diagonal) || diagonal > maxSceneSize:
		return bounds, apperr.Invalid(
			"scene: its transformed coordinates are too large to draw: check the nodes' scales and translations")
	case diagonal < minSceneSize && !slices.ContainsFunc(info.Layout.Draws, isPointsOrLines):
		return bounds, apperr.Invalid("scene: all of its vertices are at one point: check for a scale of 0")
	}
	return bounds, nil
}
