// Emits the cells of the queued tiles of large triangles. Each row of a work group processes one tile at a time.
#include "raster/emit.glsl"

// The invocations of a row cover CELL_STRIDE cells at once.
#ifdef BINNED
const ivec2 CELL_STRIDE = ivec2(4, 2);
layout(local_size_x = 8) in;
#else
const ivec2 CELL_STRIDE = ivec2(8, 4);
layout(local_size_x = 32, local_size_y = 4) in;
#endif

void emitTile(uint id, ivec2 offset, uint record, int size) {
  ScreenTriangle triangle = fetchScreenTriangle(id);
  TriangleSetup setup;
  setUpTriangle(id, triangle, setup);

  ivec4 cells = getCellRect(setup);
  cells.xy += offset;
  cells.zw = min(cells.zw, cells.xy + size);
  if (!mayOverlapRect(setup, cells.xy << CELL_SHIFT, cells.zw << CELL_SHIFT)) return;

  ivec2 firstCell = cells.xy + ivec2(gl_LocalInvocationID.x % CELL_STRIDE.x, gl_LocalInvocationID.x / CELL_STRIDE.x);
  ivec2 cell = firstCell;
  do {
    if (inBounds(cell, cells) && mayOverlapCell(setup, cell)) {
      emitCell(setup, triangle, cell, record, allocatePoolEntries(1u));
    }
    bool isRowEnd = cell.x + CELL_STRIDE.x >= cells.z;
    cell = isRowEnd ? ivec2(firstCell.x, cell.y + CELL_STRIDE.y) : ivec2(cell.x + CELL_STRIDE.x, cell.y);
  } while (cell.y < cells.w);
}

void main() {
  uint tileCount = counters[firstCounter + TILE_COUNTER];
  uint groupCount = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
  uint firstTile = uint(GROUP_INDEX) + groupCount * gl_LocalInvocationID.y;
  for (uint i = firstTile; i < tileCount; i += groupCount * gl_WorkGroupSize.y) {
    uvec4 entry = tileQueue[i];
    emitTile(entry.x, unpackCoordinates(entry.y), entry.z, int(entry.w));
  }
}
