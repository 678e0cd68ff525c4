// The work group layout and inputs of a shader that raster.Visibility.Dispatch runs on covered pixels. Each row of a
// work group processes one block of 8x4 pixels.
#include "raster/visibility.glsl"

layout(local_size_x = 32, local_size_y = SOFTWARE == 1 ? 1 : 4) in;

uniform usamplerBuffer visibilityIDs, visibilityDepths;
uniform ivec4 visibilityLayout, visibilityRect;
uniform usamplerBuffer blocks;  // from blocks.comp: the count, then the origin of each block that is not empty
uniform int blockCount;
uniform int blocksPerGroup;     // 1, unless the dispatch is a raster.Visibility.DispatchRuns

// Computes the pixel at index in this invocation's run. Returns false if there is none. A pixel may have no covered
// sample.
bool findPixelInRun(int index, out ivec2 pixel) {
  // llvmpipe runs eight invocations as one SIMD vector, so each eight map to 4x2 adjacent pixels. They rotate from one
  // block to the next, so that a horizontal edge is not in the same lanes throughout.
  int i = int(gl_LocalInvocationID.x) ^ (5 * index & 7);
  pixel = ivec2((i & 3) | ((i >> 1) & 4), ((i >> 2) & 1) | ((i >> 3) & 2));
#if SOFTWARE
  int block = GROUP_INDEX * blocksPerGroup + index;
  pixel += unpackCoordinates(texelFetch(blocks, block + 1).x);
  return block < blockCount && inBounds(pixel, visibilityRect);
#else
  pixel += visibilityRect.xy + ivec2(gl_WorkGroupID.x * 8u, gl_GlobalInvocationID.y * 4u);
  if (!inBounds(pixel, visibilityRect)) return false;
  return fetchReversedDepths(visibilityDepths, visibilityLayout, pixel) != vec4(0.0);
#endif
}

int getRunLength() { return SOFTWARE == 1 ? blocksPerGroup : 1; }

// For a shader that processes one pixel per invocation.
bool findCoveredPixel(out ivec2 pixel) { return findPixelInRun(0, pixel); }
