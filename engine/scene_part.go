package engine

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/scene"
)

// noClip is the value of "animation" that selects the rest pose.
const noClip = "none"

// scenePart is one model of a request, with its transform.
type scenePart struct {
	fieldPath    string
	spec         request.Addition
	clipSequence []string // if not empty, replaces spec.Animation
}

// listSceneParts returns the main model, followed by the added ones.
func listSceneParts(spec request.Scene) []scenePart {
	main := request.Addition{Model: spec.Model, Transform: spec.Transform}
	parts := []scenePart{{fieldPath: request.SceneFieldPath, spec: main}}
	for index, addition := range spec.Add {
		parts = append(parts, scenePart{fieldPath: request.AddedModelFieldPath(index), spec: addition})
	}
	return parts
}

func (p scenePart) computeTransform() mgl64.Mat4 {
	transform := mgl64.Ident4()
	if scale := p.spec.Scale; scale != nil {
		transform = mgl64.Scale3D(*scale, *scale, *scale)
	}
	if degrees := p.spec.Rotation; degrees != nil {
		transform = mgl64.HomogRotate3DZ(mgl64.DegToRad(degrees[2])).
			Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(degrees[1]))).
			Mul4(mgl64.HomogRotate3DX(mgl64.DegToRad(degrees[0]))).
			Mul4(transform)
	}
	if offset := p.spec.Translation; offset != nil {
		transform = mgl64.Translate3D(offset[0], offset[1], offset[2]).Mul4(transform)
	}
	return transform
}

func (p scenePart) convertKeyframes() []scene.PathKey {
	var path []scene.PathKey
	for _, key := range p.spec.Keyframes {
		path = append(path, scene.PathKey{Time: key.Time, Position: key.Position})
	}
	return path
}

func isTrue(optional *bool) bool { return optional != nil && *optional }

// getSceneIndex returns the requested scene of the model, or scene.None for its default.
func (p scenePart) getSceneIndex() int {
	if p.spec.Index == nil {
		return scene.None
	}
	return *p.spec.Index
}

// resolvePlacement looks up the part's scene, variant and clip in model. If hasTime is set, the model's default
// clips play unless the part names one.
func (p scenePart) resolvePlacement(model *scene.Model, hasTime bool) (scene.Placement, error) {
	placement := scene.Placement{
		Model:     model,
		Name:      p.spec.Name,
		Scene:     model.DefaultScene,
		Variant:   scene.None,
		Clip:      scene.None,
		Transform: p.computeTransform(),
		Path:      p.convertKeyframes(),
		FacesPath: isTrue(p.spec.FaceForward),
		IsDropped: isTrue(p.spec.Drop),
	}
	if index := p.getSceneIndex(); index != scene.None {
		if index >= len(model.Scenes) {
			return placement, apperr.Invalid("%s.index: there is no scene %d; the file has %d, counted from 0",
				p.fieldPath, index, len(model.Scenes))
		}
		placement.Scene = index
	}

	var err error
	if p.spec.Variant != "" {
		placement.Variant, err = scene.FindIndex("variant", p.spec.Variant, model.Variants)
		if err != nil {
			return placement, apperr.WithFieldPath(p.fieldPath+".variant", err)
		}
	}
	if len(p.clipSequence) > 0 {
		return placement, apperr.WithFieldPath("sprites.clips", p.resolveClipSequence(&placement))
	}
	switch p.spec.Animation {
	case noClip:
	case "":
		if hasTime && len(model.Clips) > 0 {
			clips := model.ChooseDefaultClips()
			placement.Clip, placement.ConcurrentClips = clips[0], clips[1:]
		}
	default:
		placement.Clip, err = scene.FindIndex("clip", p.spec.Animation, model.ClipNames())
	}
	return placement, apperr.WithFieldPath(p.fieldPath+".animation", err)
}

func (p scenePart) resolveClipSequence(placement *scene.Placement) error {
	clips := make([]int, len(p.clipSequence))
	for index, name := range p.clipSequence {
		var err error
		clips[index], err = scene.FindIndex("clip", name, placement.Model.ClipNames())
		if err != nil {
			return err
		}
	}
	placement.Clip, placement.ConcurrentClips, placement.IsSequence = clips[0], clips[1:], true
	return nil
}
