// Lists the blocks of cells that have a surface. Each invocation tests one block.
#include "light/occlusion/grid.glsl"

layout(local_size_x = 16, local_size_y = 4) in;

uniform samplerBuffer cellDepths;
layout(std430) buffer Blocks {
  uint blockCount;
  uint blockCoordinates[];
};

void main() {
  ivec2 origin = occlusionRect.xy + ivec2(gl_GlobalInvocationID.xy) * CELL_BLOCK_SIZE;
  if (!inBounds(origin, occlusionRect)) return;

  float minDepth = EMPTY_DEPTH;
  UNROLL_4(
    minDepth = min(minDepth, texelFetch(cellDepths, getCellIndex(origin + ivec2(i, 0))).x);
    minDepth = min(minDepth, texelFetch(cellDepths, getCellIndex(origin + ivec2(i, 1))).x))
  if (minDepth == EMPTY_DEPTH) return;
  blockCoordinates[atomicAdd(blockCount, 1u)] = gl_GlobalInvocationID.x | gl_GlobalInvocationID.y << 16;
}
