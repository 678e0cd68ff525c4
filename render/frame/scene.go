package frame

import (
	"sync/atomic"

	"glimpse/render/gpuscene"
	"glimpse/render/lighting"
	"glimpse/render/pathtrace/accel"
)

// Scene is a scene on the device with its cached lights and shadows. Concurrent requests share it.
type Scene struct {
	*gpuscene.Scene

	LightLists    lighting.LightListCache
	ShadowMaps    lighting.ShadowMapCache
	ShadowAtlases lighting.ShadowAtlasCache
	BVH           accel.Cache
	GroundShadow  lighting.GroundShadowCache
	Ambient       lighting.AmbientCache

	lastSunView atomic.Pointer[cachedSunView]
}

// SizeBytes estimates the scene's memory, excluding its models. No request may be drawing the scene.
func (s *Scene) SizeBytes() int64 {
	return s.DeviceBytes() + s.BVH.Bytes() + s.Ambient.Bytes() +
		s.LightLists.Bytes() + s.ShadowMaps.Bytes() + s.ShadowAtlases.Bytes() + s.GroundShadow.Bytes()
}

// Release frees the scene's device memory.
func (s *Scene) Release() {
	s.LightLists.Release()
	s.ShadowMaps.Release()
	s.ShadowAtlases.Release()
	s.GroundShadow.Release()
	s.BVH.Release()
	s.Ambient.Release()
	s.Scene.Release()
}
