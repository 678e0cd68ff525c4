package raster

import (
	"image"
	"slices"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/shaders"
)

// cullPolicy decides whether a job is frustum-culled by cluster. Culling never changes a result.
type cullPolicy int

const (
	cullIfProfitable cullPolicy = iota
	cullAlways
	cullNever
)

// The cluster counts below which culling costs more than it saves. A GPU sets up minClustersOnGPU clusters in the time
// that one dispatch takes to start.
const (
	minClustersOnGPU = 1 << 14
	minClustersOnCPU = 1 << 8
)

var cullShader = shaders.Load("raster/cull.comp")

type cullParameters struct {
	ClusterList  *gpu.Texture
	ClusterCount int
	Boxes        *gpu.Texture
	CullRect     image.Rectangle
	CulledList   *gpu.Texture
}

// selectClusters returns job.Draws, or a culled copy whose List the caller must release.
func selectClusters(arena *gpu.Arena, job Job) *gpuscene.DrawList {
	if job.culling == cullAlways || job.culling == cullIfProfitable && isCullingProfitable(arena.Context.Caps, job) {
		return cullClusters(arena, job)
	}
	return job.Draws
}

// isCullingProfitable reports whether job has many clusters, of which many may be outside its rectangle.
func isCullingProfitable(caps gpu.Caps, job Job) bool {
	minClusters := minClustersOnGPU
	if caps.CPUShaders {
		minClusters = minClustersOnCPU
	}
	// Bounding boxes are computed for the whole scene, which a small fraction of it does not justify.
	scene := job.Draws.Scene
	if job.Draws.SolidCount+job.Draws.MaskedCount < max(minClusters, scene.ClusterCount()/8) {
		return false
	}

	const minAreaRatio = 3
	extent, isInFront := job.View.projectBox(scene.Bounds())
	return !isInFront || minAreaRatio*float64(job.Rect.Dx()*job.Rect.Dy()) < extent.area()
}

// cullClusters returns a copy of job.Draws with a new list. If a readback would stall, the list is not compacted, and
// has invalidID in place of each culled cluster.
func cullClusters(arena *gpu.Arena, job Job) *gpuscene.DrawList {
	clusterCount := job.Draws.SolidCount + job.Draws.MaskedCount
	draws := *job.Draws
	draws.ClusterIndices = arena.Buffer(clusterCount * wordBytes)

	elements := getElementRect(job.Rect, job.Samples)
	elementSize := job.Samples.elementSize()
	pixels := image.Rectangle{Min: elements.Min.Mul(elementSize), Max: elements.Max.Mul(elementSize)}
	arena.Context.Dispatch1D(cullShader, clusterCount, gpu.BindStrict(cullParameters{
		ClusterList:  job.Draws.ClusterIndices.View(gpu.R32UI),
		ClusterCount: clusterCount,
		Boxes:        draws.Scene.GetClusterBounds(),
		CullRect:     pixels.Inset(-1),
		CulledList:   draws.ClusterIndices.View(gpu.R32UI),
	}), job.View.Bindings, draws.Scene.Bindings)

	if arena.Context.Caps.SynchronousDispatch {
		compactList(&draws)
	}
	return &draws
}

// compactList removes the entries that are invalidID from draws.List.
func compactList(draws *gpuscene.DrawList) {
	list := make([]uint32, draws.SolidCount+draws.MaskedCount)
	draws.ClusterIndices.Read(gpu.Bytes(list))

	isCulled := func(cluster uint32) bool { return cluster == invalidID }
	solid := slices.DeleteFunc(list[:draws.SolidCount], isCulled)
	masked := slices.DeleteFunc(list[draws.SolidCount:], isCulled)
	draws.ClusterIndices.Write(0, gpu.Bytes(append(solid, masked...)))
	draws.SolidCount = len(solid)
	draws.MaskedCount = len(masked)
}
