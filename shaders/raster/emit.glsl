// The output stage of triangles.comp and tiles.comp: emitCell runs for each cell that a triangle may overlap.
//
// Without BINNED, a cell is one element, and emitCell depth-tests its samples with atomics.
// With BINNED, for llvmpipe, where an atomic costs as much as 400 additions, a cell is a bin of 4x4 elements, and
// emitCell only adds the triangle to the bin's linked list for resolve_bins.comp.
#include "raster/coverage.glsl"

layout(std430) buffer Counters { uint counters[]; };
uniform int firstCounter;
const int TILE_COUNTER = 0;
const int EXTRA_TILE_COUNTER = 1;
const int POOL_COUNTER = 2;
const int AREA_COUNTER = 3;  // the area of the queued triangles' bounds, in units of 256 cells; not with BINNED

// A large triangle is split into square tiles for tiles.comp. An entry is (triangle ID, packed offset of the tile in
// the triangle's bounds, index of the setup record, tile size), with the offset and the size in cells.
layout(std430) buffer TileQueue { uvec4 tileQueue[]; };

#ifdef BINNED

const int CELL_SHIFT = 2;
const uint SETUP_RECORD_SIZE = 4u;

// The pool contains setup records and list nodes. A node is (next node, setup record, triangle ID, unused).
// Writes beyond poolCapacity are dropped; the host detects the overflow from POOL_COUNTER.
layout(std430) buffer Heads { uint heads[]; };
layout(std430) writeonly buffer Pool { uvec4 pool[]; };
uniform uint poolCapacity;

// Returns the index of the first of count entries. Index 0 is the null node.
uint allocatePoolEntries(uint count) { return atomicAdd(counters[firstCounter + POOL_COUNTER], count) + 1u; }

// Stores setup, followed by nodeCount uninitialized entries, and returns its index.
uint storeSetupRecord(TriangleSetup setup, uint nodeCount) {
  uint record = allocatePoolEntries(SETUP_RECORD_SIZE + nodeCount);
  if (record + SETUP_RECORD_SIZE <= poolCapacity) {
    for (int i = 0; i < 3; i++) pool[record + i] = floatBitsToUint(setup.edges[i]);
    pool[record + 3] = uvec4(floatBitsToUint(setup.depthPlane), packCoordinates(setup.bounds.xy));
  }
  return record;
}

void emitCell(TriangleSetup setup, ScreenTriangle triangle, ivec2 cell, uint record, uint node) {
  ivec2 gridSize = (elementRect.zw - elementRect.xy) >> CELL_SHIFT;
  uint next = atomicExchange(heads[linearIndex(cell - (elementRect.xy >> CELL_SHIFT), gridSize)], node);
  if (node < poolCapacity) pool[node] = uvec4(next, record, setup.id, 0u);
}

#else

const int CELL_SHIFT = 0;
const uint SETUP_RECORD_SIZE = 0u;

// key = (reversedDepth << 32) | ~triangleID, so atomicMax selects the nearest triangle and breaks ties by lowest ID.
// The keys are stored in one plane per sample, so that adjacent elements share a cache line.
uniform int elementCount;

#if INT64_ATOMICS
layout(std430) buffer Keys { uint64_t keys[]; };

void atomicDepthTest(int key, uint depthBits, uint id) { atomicMax(keys[key], packUint2x32(uvec2(~id, depthBits))); }
#else
// A first pass resolves the high word of each key, and a second pass the low word.
layout(std430) buffer Keys { uint keyWords[]; };
uniform bool isIDPass;

void atomicDepthTest(int key, uint depthBits, uint id) {
  if (!isIDPass) {
    atomicMax(keyWords[2 * key + 1], depthBits);
  } else if (keyWords[2 * key + 1] == depthBits) {
    atomicMax(keyWords[2 * key], ~id);
  }
}
#endif

// This method has no pool.
uint allocatePoolEntries(uint count) { return 0u; }
uint storeSetupRecord(TriangleSetup setup, uint nodeCount) { return 0u; }

void emitCell(TriangleSetup setup, ScreenTriangle triangle, ivec2 element, uint record, uint node) {
  uvec4 depthBits = floatBitsToUint(computeSampleDepths(setup, triangle, element, fetchDepthBounds(element)));
  int index = elementIndex(getTargetLayout(), element);
  for (int i = 0; i < 4; i++) {
    if (depthBits[i] != 0u) atomicDepthTest(i * elementCount + index, depthBits[i], setup.id);
  }
}

#endif

// Returns the rectangle of cells that contains the triangle's bounds.
ivec4 getCellRect(TriangleSetup setup) {
  return (setup.bounds + ivec4(0, 0, ivec2((1 << CELL_SHIFT) - 1))) >> CELL_SHIFT;
}

bool mayOverlapCell(TriangleSetup setup, ivec2 cell) {
  return mayOverlapRect(setup, cell << CELL_SHIFT, (cell + 1) << CELL_SHIFT);
}
