// Lists the blocks of 8x4 pixels in which a visibility buffer has a covered sample. Each invocation tests one block.
#include "raster/visibility.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform usamplerBuffer visibilityDepths;
uniform ivec4 visibilityLayout, visibilityRect;
layout(std430) buffer Blocks {
  uint blockCount;
  uint blockOrigins[];
};

const ivec2 BLOCK_SIZE = ivec2(8, 4);

void main() {
  ivec2 origin = visibilityRect.xy + ivec2(gl_GlobalInvocationID.xy) * BLOCK_SIZE;
  if (!inBounds(origin, visibilityRect)) return;

  int elementShift = visibilityLayout.w;
  uvec4 depthBits = uvec4(0u);
  for (int y = 0; y < (BLOCK_SIZE.y >> elementShift); y++) {
    for (int x = 0; x < BLOCK_SIZE.x; x++) {
      ivec2 pixel = min(origin + ivec2(x, y << elementShift), visibilityRect.zw - 1);
      depthBits |= texelFetch(visibilityDepths, elementIndex(visibilityLayout, pixel >> elementShift));
    }
  }
  if (depthBits != uvec4(0u)) blockOrigins[atomicAdd(blockCount, 1u)] = packCoordinates(origin);
}
