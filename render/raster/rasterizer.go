package raster

import (
	"cmp"
	"image"
	"slices"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/shaders"
)

// The indices of a batch's counters, as in raster/emit.glsl.
const (
	tileCounter = iota
	extraTileCounter
	poolCounter
	areaCounter
	countersPerBatch
)

// maxExtraTiles is the capacity of the tile queue beyond one entry per triangle.
const maxExtraTiles = 1 << 17

// rasterizer is the state that the atomic and the binned method share during one job.
type rasterizer struct {
	arena       *gpu.Arena
	target      *Visibility
	draws       *gpuscene.DrawList // the job's draws after culling
	jobBindings []gpu.Bindings
}

// jobParameters are the inputs that are constant during a job.
type jobParameters struct {
	ClusterList      *gpu.Texture
	ElementRect      image.Rectangle
	ElementSize      int
	FarReversedDepth float64
	TwoSided         bool
	OpensShells      bool
	HasNearBound     bool
	HasFarBound      bool
}

func bindJob(v *Visibility, draws *gpuscene.DrawList) []gpu.Bindings {
	return []gpu.Bindings{
		gpu.Bind(jobParameters{
			ClusterList:      draws.ClusterIndices.View(gpu.R32UI),
			ElementRect:      v.elementRect,
			ElementSize:      v.Samples.elementSize(),
			FarReversedDepth: v.View.farReversedDepth,
			TwoSided:         v.TwoSided,
			OpensShells:      v.OpensShells,
			HasNearBound:     v.MinDepth != nil,
			HasFarBound:      v.MaxDepth != nil,
		}),
		draws.Scene.Bindings,
		v.View.Bindings,
		v.Samples.toElementSpace().Bindings(),
		// An active sampler must be bound even if it is never read, so v stands in for a missing bound.
		cmp.Or(v.MinDepth, v).Bindings("nearBound"),
		cmp.Or(v.MaxDepth, v).Bindings("farBound"),
	}
}

// dispatch runs count invocations of shader with bindings and the job's inputs.
func (r *rasterizer) dispatch(shader *gpu.Shader, count int, bindings ...gpu.Bindings) {
	r.arena.Context.Dispatch1D(shader, count, slices.Concat(bindings, r.jobBindings)...)
}

// batch is a range of the cluster list that one dispatch processes.
type batch struct {
	firstCluster int
	clusterCount int
	alphaTested  bool
}

// batchParameters are the inputs of triangles.comp and tiles.comp that both methods set.
type batchParameters struct {
	FirstCluster  int
	ClusterCount  int
	FirstCounter  int
	MaxExtraTiles int
	Counters      *gpu.Buffer `glsl:"Counters"`
	TileQueue     *gpu.Buffer `glsl:"TileQueue"`
}

func (b batch) bind(tileQueue, counters *gpu.Buffer, firstCounter int) gpu.Bindings {
	return gpu.Bind(batchParameters{
		FirstCluster:  b.firstCluster,
		ClusterCount:  b.clusterCount,
		FirstCounter:  firstCounter,
		MaxExtraTiles: maxExtraTiles,
		Counters:      counters,
		TileQueue:     tileQueue,
	})
}

// split divides b into batches of at most maxClusters.
func (b batch) split(maxClusters int) []batch {
	var batches []batch
	for offset := 0; offset < b.clusterCount; offset += maxClusters {
		batches = append(batches, batch{
			firstCluster: b.firstCluster + offset,
			clusterCount: min(maxClusters, b.clusterCount-offset),
			alphaTested:  b.alphaTested,
		})
	}
	return batches
}

// listBatches divides the cluster list into batches of at most maxClusters.
func (r *rasterizer) listBatches(maxClusters int) []batch {
	solid := batch{clusterCount: r.draws.SolidCount}
	alphaTested := batch{firstCluster: r.draws.SolidCount, clusterCount: r.draws.MaskedCount, alphaTested: true}
	return append(solid.split(maxClusters), alphaTested.split(maxClusters)...)
}

// acquireTileQueue returns a tile queue that is large enough for any batch of at most maxClusters.
func (r *rasterizer) acquireTileQueue(maxClusters int) *gpu.Buffer {
	clusterCount := min(max(r.draws.SolidCount, r.draws.MaskedCount), maxClusters)
	return r.arena.Buffer((clusterCount*gpuscene.ClusterSize + maxExtraTiles) * uvec4Bytes)
}

// variant selects the optional features of a rasterizer shader.
type variant struct {
	alphaTest    bool
	depthBounds  bool
	depthOnly    bool
	mergesLayers bool
}

func (r *rasterizer) getVariant(b batch) variant {
	return variant{
		alphaTest:    b.alphaTested,
		depthBounds:  r.target.MinDepth != nil || r.target.MaxDepth != nil,
		depthOnly:    r.target.depthOnly,
		mergesLayers: r.target.MergesLayers,
	}
}

func loadVariants(name string) func(variant) *gpu.Shader {
	return shaders.Variants(name, func(v variant) map[string]bool {
		return map[string]bool{
			"ALPHA_TEST":    v.alphaTest,
			"DEPTH_BOUNDS":  v.depthBounds,
			"DEPTH_ONLY":    v.depthOnly,
			"MERGES_LAYERS": v.mergesLayers,
		}
	})
}
