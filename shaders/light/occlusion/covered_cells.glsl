// The work group layout of a shader that runs on the cells that have a surface. Eight invocations process one block of
// 4 x 2 cells, which is one SIMD vector of llvmpipe.
#include "light/occlusion/grid.glsl"

layout(local_size_x = 64) in;

uniform usamplerBuffer cellBlocks;  // with SOFTWARE, the list of list_blocks.comp
uniform int cellBlockCount;

// Computes this invocation's cell. Returns false if the invocation has none. A cell may be empty.
bool findCoveredCell(out ivec2 cell) {
  int index = GLOBAL_INDEX >> 3;
#if SOFTWARE
  int coordinates = int(texelFetch(cellBlocks, index + 1).x);
  ivec2 block = ivec2(coordinates & 0xffff, coordinates >> 16);
#else
  int blocksPerRow = (occlusionRect.z - occlusionRect.x + CELL_BLOCK_SIZE.x - 1) / CELL_BLOCK_SIZE.x;
  ivec2 block = ivec2(index % blocksPerRow, index / blocksPerRow);
#endif
  cell = occlusionRect.xy + block * CELL_BLOCK_SIZE + ivec2(GLOBAL_INDEX & 3, GLOBAL_INDEX >> 2 & 1);
  return index < cellBlockCount && inBounds(cell, occlusionRect);
}
