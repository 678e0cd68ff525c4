package lighting

import (
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

// AmbientJob selects the resources of an AmbientCache.
type AmbientJob struct {
	Bounds              scene.Box    // the part of the scene that the resources cover
	Environment         *Environment // must have been uploaded
	EnvironmentRotation float64      // in degrees about +Y
	OpensShells         bool         // as in ShadowJob
}

// occlusionMapKey is the part of an AmbientJob that the occlusion maps depend on.
type occlusionMapKey struct {
	bounds      scene.Box
	opensShells bool
}

// AmbientCache caches what ambient occlusion needs of a scene, none of which depends on the camera. Occlusion maps are
// small depth maps from directions all around the scene, which tell what part of the environment a point can see. A
// bounce volume tells what light arrives from the other directions. The zero value is ready for use on the GL thread.
type AmbientCache struct {
	maps    resourceCache[occlusionMapKey]
	volumes resourceCache[AmbientJob]
}

// Draw returns the occlusion maps and the bounce volume of job, and renders those that are not cached. pose must be the
// applied pose of deviceScene.
func (c *AmbientCache) Draw(
	context *gpu.Context, deviceScene *gpuscene.Scene, pose *gpuscene.Pose, job AmbientJob,
) gpu.Bindings {
	key := occlusionMapKey{bounds: job.Bounds, opensShells: job.OpensShells}
	maps := c.maps.getOrCreate(context, key, pose, func(arena *gpu.Arena) gpu.Bindings {
		return drawOcclusionMaps(arena, deviceScene, key)
	})
	volume := c.volumes.getOrCreate(context, job, pose, func(arena *gpu.Arena) gpu.Bindings {
		return drawBounceVolume(arena, deviceScene, job, maps)
	})
	return gpu.Bind(ambientParameters{Maps: maps, Volume: volume})
}

// ambientParameters are the inputs of light/occlusion/map_rays.glsl and light/occlusion/bounce_volume.glsl.
type ambientParameters struct{ Maps, Volume gpu.Bindings }

// Bytes returns the device memory of all entries.
func (c *AmbientCache) Bytes() int64 { return c.maps.Bytes() + c.volumes.Bytes() }

// Release frees all entries.
func (c *AmbientCache) Release() {
	c.maps.Release()
	c.volumes.Release()
}
