package raster

import (
	"math"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/shaders"
)

const (
	// maxBinnedBatchClusters keeps a batch's lists in the CPU cache, and each list shorter than the 65,535 iterations
	// after which llvmpipe terminates a loop.
	maxBinnedBatchClusters = 1<<11 - 1
	maxPoolEntries         = gpu.MaxBlockBytes / uvec4Bytes
	// initialEntriesPerItem sizes the first pool, per bin and per triangle of a batch.
	initialEntriesPerItem = 8
	invocationsPerTile    = 8 // the work group size of tiles.comp with BINNED
	elementsPerBin        = binSize * binSize
	tileInvocationCost    = 8 // for gpu.WithCost: an invocation of tiles.comp emits tens of cells
)

var (
	binTrianglesShader = shaders.Load("raster/triangles.comp", "BINNED")
	binTilesShader     = shaders.Load("raster/tiles.comp", "BINNED")
	resolveBinsShader  = loadVariants("raster/resolve_bins.comp")
)

type binParameters struct {
	Heads        *gpu.Buffer `glsl:"Heads"`
	Pool         *gpu.Buffer `glsl:"Pool"`
	PoolCapacity int
}

type resolveBinsParameters struct {
	Bins           *gpu.Texture
	BinCount       int
	Pool           *gpu.Texture
	PreviousDepths *gpu.Texture
	PreviousIDs    *gpu.Texture
	Depths         *gpu.Buffer `glsl:"Depths"`
	IDs            *gpu.Buffer `glsl:"IDs"`
	OpticalDepths  *gpu.Buffer `glsl:"OpticalDepths"`
}

// binner builds and resolves one linked list of triangles per bin.
type binner struct {
	*rasterizer
	binCount  int
	heads     *gpu.Buffer // the index in pool of each bin's first node, or 0
	pool      *gpu.Buffer // list nodes and triangle setup records
	counters  *gpu.Buffer
	tileQueue *gpu.Buffer

	trianglesShader *gpu.Shader
}

// rasterizeBinned is the method for a software renderer, whose atomics are slow. Each triangle is added to the list of
// every bin that it overlaps, and each sample then traverses the list of its bin. A readback costs nothing on such a
// device, so a batch that overflows the pool is repeated with a larger pool, or in two halves.
func (r *rasterizer) rasterizeBinned() {
	v := r.target
	v.Depths.Fill(v.Bytes(), 0)
	if !v.depthOnly {
		v.IDs.Fill(v.Bytes(), invalidID)
	}

	binCount := v.elementCount() / elementsPerBin
	triangleCount := min(r.draws.SolidCount+r.draws.MaskedCount, maxBinnedBatchClusters) * gpuscene.ClusterSize
	poolEntries := min(initialEntriesPerItem*(binCount+triangleCount), maxPoolEntries/2)
	bn := &binner{
		rasterizer: r,
		binCount:   binCount,
		heads:      r.arena.Buffer(binCount * wordBytes),
		counters:   r.arena.Buffer(countersPerBatch * wordBytes),
		tileQueue:  r.acquireTileQueue(maxBinnedBatchClusters),
		pool:       r.arena.Buffer(poolEntries * uvec4Bytes),
	}
	finishCandidates := bn.selectBinShader()
	for _, b := range r.listBatches(maxBinnedBatchClusters) {
		bn.rasterizeBatch(b)
	}
	finishCandidates()
	r.arena.ReleaseBuffers(bn.heads, bn.counters, bn.tileQueue, bn.pool)
}

func (bn *binner) rasterizeBatch(b batch) {
	capacity := min(bn.pool.Size/uvec4Bytes, maxPoolEntries)
	switch requiredEntries := bn.buildLists(b, capacity); {
	case requiredEntries <= capacity:
		bn.resolveLists(b, requiredEntries)
	case requiredEntries <= maxPoolEntries:
		bn.arena.ReleaseBuffers(bn.pool)
		bn.pool = bn.arena.Buffer(requiredEntries * uvec4Bytes)
		bn.rasterizeBatch(b)
	default:
		for _, half := range b.split((b.clusterCount + 1) / 2) {
			bn.rasterizeBatch(half)
		}
	}
}

// buildLists adds the triangles of b to the bins, and returns the number of pool entries that this requires. The lists
// are valid only if that is at most poolCapacity.
func (bn *binner) buildLists(b batch, poolCapacity int) int {
	bn.heads.Fill(bn.binCount*wordBytes, 0)
	bn.counters.Fill(countersPerBatch*wordBytes, 0)
	binInputs := gpu.BindStrict(binParameters{Heads: bn.heads, Pool: bn.pool, PoolCapacity: poolCapacity})
	batchInputs := b.bind(bn.tileQueue, bn.counters, 0)

	var counts [countersPerBatch]uint32
	bn.dispatch(bn.trianglesShader, b.clusterCount*gpuscene.ClusterSize, binInputs, batchInputs)
	bn.counters.Read(gpu.Bytes(counts[:]))
	if counts[extraTileCounter] > maxExtraTiles && b.clusterCount > 1 {
		return math.MaxInt // the overdraw is too high for any pool
	}

	bn.dispatch(binTilesShader, int(counts[tileCounter])*invocationsPerTile,
		binInputs, batchInputs, gpu.WithCost(tileInvocationCost))
	bn.counters.Read(gpu.Bytes(counts[:]))
	return int(counts[poolCounter]) + 1 // entry 0 is the null node
}

// resolveLists merges the triangles in the lists, which take entryCount entries of the pool, into the target.
func (bn *binner) resolveLists(b batch, entryCount int) {
	bins := bn.listOccupiedBins()
	binBuffer := bn.arena.BufferOf(gpu.Bytes(bins))
	defer bn.arena.ReleaseBuffers(binBuffer)

	invocationCount := len(bins) * elementsPerBin
	if !b.alphaTested && !bn.target.MergesLayers {
		invocationCount /= 4 // each invocation resolves 2x2 elements
	}
	const entriesPerUnitCost = 4
	cost := gpu.WithCost(entryCount / max(len(bins), 1) / entriesPerUnitCost)
	v := bn.target
	bn.dispatch(resolveBinsShader(bn.getVariant(b)), invocationCount, cost, gpu.BindStrict(resolveBinsParameters{
		Bins:           binBuffer.View(gpu.RG32UI),
		BinCount:       len(bins),
		Pool:           bn.pool.View(gpu.RGBA32UI),
		PreviousDepths: v.Depths.View(gpu.RGBA32UI),
		PreviousIDs:    v.IDs.View(gpu.RGBA32UI),
		Depths:         v.Depths,
		IDs:            v.IDs,
		OpticalDepths:  v.OpticalDepths,
	}))
}

// occupiedBin is a texel of the sampler bins in resolve_bins.comp.
type occupiedBin struct {
	firstNode uint32
	origin    uint32 // x | y<<16, in elements from the minimum corner of the job
}

func (bn *binner) listOccupiedBins() []occupiedBin {
	heads := make([]uint32, bn.binCount)
	bn.heads.Read(gpu.Bytes(heads))
	grid := bn.target.elementRect.Size().Div(binSize)

	// Each of llvmpipe's threads processes a contiguous range of the result. Interleaving rows balances their load.
	const rowStride = 13
	var bins []occupiedBin
	for firstRow := range rowStride {
		for y := firstRow; y < grid.Y; y += rowStride {
			for x, node := range heads[y*grid.X:][:grid.X] {
				if node != 0 {
					bins = append(bins, occupiedBin{firstNode: node, origin: uint32(x|y<<16) * binSize})
				}
			}
		}
	}
	return bins
}
