package gpuscene

import (
	"unsafe"

	"glimpse/render/gpu"
)

// row is one RGBA32UI texel of a table.
type row [4]uint32

const rowBytes = int(unsafe.Sizeof(row{}))

// table is the host copy of a buffer that shaders read row by row.
type table []row

// add appends record, padded to a whole number of rows, and returns the index of its first row.
func (t *table) add[Record any](record Record) int32 {
	firstRow := len(*t)
	data := gpu.Bytes([]Record{record})
	*t = append(*t, make(table, roundUp(len(data), rowBytes)/rowBytes)...)
	copy(gpu.Bytes((*t)[firstRow:]), data)
	return int32(firstRow)
}

// uploadRecords copies records to a buffer from arena and returns the view that the GLSL record loaders take.
func uploadRecords[Record any](arena *gpu.Arena, records []Record) *gpu.Texture {
	return arena.BufferOf(gpu.Bytes(records)).View(gpu.RGBA32UI)
}

// appendChunks appends the chunks that cover itemCount items of the job at row job.
func appendChunks(chunks table, job int32, itemCount, itemsPerChunk int) table {
	for firstItem := 0; firstItem < itemCount; firstItem += itemsPerChunk {
		chunks.add(chunkRecord{job: job, firstItem: int32(firstItem)})
	}
	return chunks
}

// roundUp returns the smallest multiple of alignment that is at least size.
func roundUp(size, alignment int) int {
	return (size + alignment - 1) / alignment * alignment
}
