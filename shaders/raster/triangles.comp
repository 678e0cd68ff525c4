// Sets up one triangle per invocation. It emits the cells of a small triangle, and queues the tiles of a large one.
#include "raster/center_candidates.glsl"
#include "raster/emit.glsl"

layout(local_size_x = 128) in;

uniform usamplerBuffer clusterList;
uniform int firstCluster, clusterCount;
uniform uint maxExtraTiles;  // the capacity of the queue beyond one tile per triangle
uniform bool measuresArea;

const int MAX_SMALL_TRIANGLE_CELLS = SOFTWARE == 1 ? 36 : 24;
const int MIN_TILE_SIZE = 16;                            // in cells
const uint MAX_UNSPLIT_TILES = SOFTWARE == 1 ? 4u : 1u;  // a triangle with this many tiles is queued as one
const int UNSPLIT_TILE_SHIFT = 16;                       // log2 of a tile size that covers any triangle

void emitSmallTriangle(TriangleSetup setup, ScreenTriangle triangle, ivec4 cells, uint record) {
  ivec2 cell = cells.xy;
  uint node = record + SETUP_RECORD_SIZE;
  do {
    if (mayOverlapCell(setup, cell)) emitCell(setup, triangle, cell, record, node++);
    cell = cell.x + 1 == cells.z ? ivec2(cells.x, cell.y + 1) : ivec2(cell.x + 1, cell.y);
  } while (cell.y < cells.w);
}

// Reserves count of the queue's extra entries, and reports whether they were available.
bool reserveExtraTiles(uint count) {
  // The first test keeps the counter from wrapping around.
  return counters[firstCounter + EXTRA_TILE_COUNTER] <= maxExtraTiles &&
         atomicAdd(counters[firstCounter + EXTRA_TILE_COUNTER], count) + count <= maxExtraTiles;
}

void enqueueTiles(uint id, ivec2 sizeInCells, uint record) {
  // One invocation writes all tiles of a triangle, so the tile size limits them to 16x16.
  int tileShift = findMSB(max(max(sizeInCells.x, sizeInCells.y) >> 3, MIN_TILE_SIZE));
  ivec2 tileGrid = (sizeInCells + (1 << tileShift) - 1) >> tileShift;
  uint tileCount = uint(tileGrid.x * tileGrid.y);
  bool isSplit = tileCount > MAX_UNSPLIT_TILES && reserveExtraTiles(tileCount);
  int tileSize = 1 << (isSplit ? tileShift : UNSPLIT_TILE_SHIFT);

  uint entry = atomicAdd(counters[firstCounter + TILE_COUNTER], isSplit ? tileCount : 1u);
  ivec2 tile = ivec2(0);
  do {
    tileQueue[entry++] = uvec4(id, packCoordinates(tile) << tileShift, record, tileSize);
    tile = tile.x + 1 == tileGrid.x ? ivec2(0, tile.y + 1) : ivec2(tile.x + 1, tile.y);
  } while (isSplit && tile.y < tileGrid.y);
}

void main() {
  int listIndex = GLOBAL_INDEX / CLUSTER_SIZE;
  if (listIndex >= clusterCount) return;
#ifdef READS_CANDIDATES
  uint id = texelFetch(clusterList, firstCluster * CLUSTER_SIZE + GLOBAL_INDEX).x;
  if (id == INVALID_ID) return;  // padding
#else
  uint cluster = texelFetch(clusterList, firstCluster + listIndex).x;
  if (cluster == INVALID_ID) return;  // culled
  uint id = cluster * CLUSTER_SIZE + gl_LocalInvocationIndex % CLUSTER_SIZE;
#endif

  ScreenTriangle triangle = fetchScreenTriangle(id);
#ifdef LISTS_CANDIDATES
  storeCenterCandidate(firstCluster * CLUSTER_SIZE + GLOBAL_INDEX, id, triangle);
#endif
  TriangleSetup setup;
  if (!setUpTriangle(id, triangle, setup)) return;

  ivec4 cells = getCellRect(setup);
  ivec2 sizeInCells = cells.zw - cells.xy;
  int cellCount = sizeInCells.x * sizeInCells.y;
  bool isSmall = cellCount <= MAX_SMALL_TRIANGLE_CELLS;
  uint record = storeSetupRecord(setup, isSmall ? cellCount : 0);
  if (isSmall) {
    emitSmallTriangle(setup, triangle, cells, record);
  } else {
    enqueueTiles(id, sizeInCells, record);
#ifndef BINNED
    if (measuresArea) atomicAdd(counters[firstCounter + AREA_COUNTER], uint(cellCount + 255) >> 8);
#endif
  }
}
