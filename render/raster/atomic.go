package raster

import (
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/shaders"
)

const (
	maxAtomicBatchClusters = 1 << 17
	// tileInvocationCount fills the largest GPU. The invocations loop over the tile queue, whose length is known only
	// on the device.
	tileInvocationCount = 8192 * 32
)

var (
	clearKeysShader      = shaders.Load("raster/clear_keys.comp")
	atomicTriangleShader = loadVariants("raster/triangles.comp")
	atomicTileShader     = loadVariants("raster/tiles.comp")
	unpackKeysShader     = loadVariants("raster/unpack_keys.comp")
)

type clearKeysParameters struct {
	Keys         *gpu.Buffer `glsl:"Keys"`
	Counters     *gpu.Buffer `glsl:"Counters"`
	ElementCount int
	CounterCount int
}

type atomicPassParameters struct {
	Keys         *gpu.Buffer `glsl:"Keys"`
	ElementCount int
	IsIDPass     bool
	MeasuresArea bool
}

type unpackKeysParameters struct {
	Keys         *gpu.Buffer `glsl:"Keys"`
	Depths       *gpu.Buffer `glsl:"Depths"`
	IDs          *gpu.Buffer `glsl:"IDs"`
	ElementCount int
}

// rasterizeAtomic is the method for a GPU. Each triangle updates the keys of its samples, which pack depth and ID,
// with atomicMax. Without 64-bit atomics, a second pass writes the IDs. It waits for the device only to measure
// overdraw.
func (r *rasterizer) rasterizeAtomic() {
	v := r.target
	batches := r.listBatches(maxAtomicBatchClusters)
	passCount := 2
	if v.depthOnly || r.arena.Context.Caps.Int64Atomics {
		passCount = 1
	}

	elementCount := v.elementCount()
	counterCount := passCount * len(batches) * countersPerBatch
	keys := r.arena.Buffer(2 * v.Bytes())
	counters := r.arena.Buffer(counterCount * wordBytes)
	tileQueue := r.acquireTileQueue(maxAtomicBatchClusters)
	defer r.arena.ReleaseBuffers(keys, counters, tileQueue)

	r.arena.Context.Dispatch1D(clearKeysShader, max(elementCount, counterCount), gpu.BindStrict(clearKeysParameters{
		Keys:         keys,
		Counters:     counters,
		ElementCount: elementCount,
		CounterCount: counterCount,
	}))

	meter := r.newOverdrawMeter(tileQueue, counters)
	firstCounter := 0
	for pass := range passCount {
		passInputs := gpu.Bind(atomicPassParameters{
			Keys:         keys,
			ElementCount: elementCount,
			IsIDPass:     pass == 1,
			MeasuresArea: meter != nil,
		})
		if meter != nil {
			meter.rasterizePass(batches, passInputs)
			continue
		}
		for _, b := range batches {
			batchInputs := b.bind(tileQueue, counters, firstCounter)
			r.dispatchAtomicTriangles(b, passInputs, batchInputs)
			r.dispatch(atomicTileShader(r.getAtomicVariant(b)), tileInvocationCount, passInputs, batchInputs)
			firstCounter += countersPerBatch
		}
	}

	unpackShader := unpackKeysShader(variant{depthOnly: v.depthOnly})
	r.arena.Context.Dispatch1D(unpackShader, elementCount, gpu.BindStrict(unpackKeysParameters{
		Keys:         keys,
		Depths:       v.Depths,
		IDs:          v.IDs,
		ElementCount: elementCount,
	}))
}

func (r *rasterizer) getAtomicVariant(b batch) variant {
	features := r.getVariant(b)
	features.depthOnly = false // it affects only the unpacking of keys
	return features
}

// dispatchAtomicTriangles rasterizes the small triangles of b, and queues the tiles of the others.
func (r *rasterizer) dispatchAtomicTriangles(b batch, bindings ...gpu.Bindings) {
	r.dispatch(atomicTriangleShader(r.getAtomicVariant(b)), b.clusterCount*gpuscene.ClusterSize, bindings...)
}
