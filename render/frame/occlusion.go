package frame

import (
	"glimpse/render/gpu"
	"glimpse/render/lighting"
)

// DrawAmbientOcclusion returns the inputs of light/ambient_occlusion.glsl for a view of the frame's pose. The caller
// sets job.View and job.Rect. They are valid until the frame ends.
func (f *Frame) DrawAmbientOcclusion(job lighting.OcclusionJob) gpu.Bindings {
	settings := f.Settings.Lighting
	sources := lighting.OcclusionSources{
		Surfaces:       f.Scene.SolidSurfaces,
		SubjectSize:    f.Settings.SubjectBounds.Diagonal() * f.Scene.Space.Scale,
		Strength:       settings.AmbientOcclusion,
		FillLight:      settings.FillLight,
		IsSupersampled: f.Settings.SampleCount > 4,
		SunSpread:      settings.Sun.GetSpread(),
	}
	if settings.AmbientOcclusion > 0 {
		sources.Maps = f.Scene.Ambient.Draw(f.GPU, f.Scene.Scene, f.Pose, lighting.AmbientJob{
			Bounds:              f.Settings.SubjectBounds,
			Environment:         f.Plan.Environment,
			EnvironmentRotation: settings.EnvironmentRotation,
			OpensShells:         settings.OpensShells,
		})
	}
	return lighting.DrawOcclusion(f.Arena, job, sources)
}
