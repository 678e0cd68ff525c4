package gpuscene

import (
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// clusterBoundsBytes is the size of one cluster's bounds: two RGBA32F texels.
const clusterBoundsBytes = 2 * vec4Bytes

var clusterBoundsShader = shaders.Load("scene/cluster_bounds.comp")

// clusterBoundsParameters are the inputs of scene/cluster_bounds.comp, apart from the scene tables.
type clusterBoundsParameters struct {
	ClusterBounds *gpu.Texture
	ClusterCount  int
}

// GetClusterBounds returns the bounding box of each cluster in the format of scene/cluster_bounds.comp.
// The boxes are computed on first use.
func (s *Scene) GetClusterBounds() *gpu.Texture {
	defer s.arena.Context.Lock(&s.clusterBounds)()
	if s.clusterBounds == nil {
		bounds := s.arena.Buffer(len(s.clusters) * clusterBoundsBytes)
		parameters := clusterBoundsParameters{ClusterBounds: bounds.View(gpu.RGBA32F), ClusterCount: len(s.clusters)}
		s.arena.Context.Dispatch1D(clusterBoundsShader, len(s.clusters), gpu.BindStrict(parameters), s.Bindings)
		s.clusterBounds = bounds
	}
	return s.clusterBounds.View(gpu.RGBA32F)
}

// ClusterCount returns the number of clusters in the scene.
func (s *Scene) ClusterCount() int { return len(s.clusters) }
