package raster

import "glimpse/render/gpu"

const (
	// minOverdrawSamples is the number of rasterizations of a draw list that are always measured.
	minOverdrawSamples = 4
	// maxUnmeasuredCells is the predicted work up to which a job is rasterized without a readback.
	maxUnmeasuredCells = 1 << 26

	cellsPerAreaUnit         = 256 // of AREA_COUNTER in emit.glsl
	atomicInvocationsPerTile = 32  // a row of a work group of tiles.comp
)

// overdrawMeter runs the atomic method with a readback for each batch. The work of tiles.comp grows with overdraw,
// which only the device knows, and the queue needs it to split that dispatch into slices. A readback stalls a GPU, so a
// draw list is measured only while it is new, or if its overdraw has been high.
type overdrawMeter struct {
	*rasterizer
	tileQueue, counters *gpu.Buffer
}

// newOverdrawMeter returns nil if the job need not be measured.
func (r *rasterizer) newOverdrawMeter(tileQueue, counters *gpu.Buffer) *overdrawMeter {
	overdraw := &r.target.Draws.Overdraw
	predictedCells := overdraw.Max * float64(r.target.elementCount())
	if overdraw.SampleCount >= minOverdrawSamples && predictedCells <= maxUnmeasuredCells {
		return nil
	}
	overdraw.SampleCount++
	return &overdrawMeter{rasterizer: r, tileQueue: tileQueue, counters: counters}
}

func (m *overdrawMeter) rasterizePass(batches []batch, passInputs gpu.Bindings) {
	overdraw := &m.target.Draws.Overdraw
	cellCount := m.rasterizeBatches(batches, passInputs)
	overdraw.Max = max(overdraw.Max, float64(cellCount)/float64(m.target.elementCount()))
}

// rasterizeBatches returns the number of cells in the bounds of the large triangles.
func (m *overdrawMeter) rasterizeBatches(batches []batch, passInputs gpu.Bindings) (cellCount int) {
	for _, b := range batches {
		var counts [countersPerBatch]uint32
		batchInputs := b.bind(m.tileQueue, m.counters, 0)
		m.counters.Fill(countersPerBatch*wordBytes, 0)
		m.dispatchAtomicTriangles(b, passInputs, batchInputs)
		m.counters.Read(gpu.Bytes(counts[:]))

		if counts[extraTileCounter] > maxExtraTiles && b.clusterCount > 1 {
			// Whole triangles were queued as single tiles. Repeating the depth tests of the small ones is harmless.
			cellCount += m.rasterizeBatches(b.split((b.clusterCount+1)/2), passInputs)
			continue
		}
		batchCells := int(counts[areaCounter]) * cellsPerAreaUnit
		invocationCount := int(counts[tileCounter]) * atomicInvocationsPerTile
		cost := gpu.WithCost(batchCells / max(invocationCount, 1))
		m.dispatch(atomicTileShader(m.getAtomicVariant(b)), invocationCount, passInputs, batchInputs, cost)
		cellCount += batchCells
	}
	return cellCount
}
