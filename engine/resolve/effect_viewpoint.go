package resolve

import "glimpse/scene"

// applyEffectViewpoints lets the effects choose the direction of the orbit cameras that have no azimuth, elevation or
// focus. All such views get the direction that suits the first of them.
func (r *Request) applyEffectViewpoints(specs []viewSpec, info SceneInfo) {
	if len(r.effectDefaults) == 0 {
		return
	}
	var viewpoint *scene.Viewpoint
	for index := range specs {
		spec := &specs[index]
		if c := spec.camera; !c.IsOrbit() || c.Azimuth != nil || c.Elevation != nil || len(c.Focus) > 0 {
			continue
		}
		if viewpoint == nil {
			viewpoint = new(r.chooseEffectViewpoint(info.PoseAt(spec.time), spec.subject.Viewpoint()))
		}
		spec.camera.Azimuth = &viewpoint.Azimuth
		spec.camera.Elevation = &viewpoint.Elevation
	}
}

func (r *Request) chooseEffectViewpoint(pose *scene.Pose, viewpoint scene.Viewpoint) scene.Viewpoint {
	for _, defaults := range r.effectDefaults {
		if defaults.ChooseViewpoint != nil {
			viewpoint = defaults.ChooseViewpoint(pose, viewpoint)
		}
	}
	return viewpoint
}
