// Counts the total and the occluded pixels of one target, and computes their bounds.
#include "occluders.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int BLOCK_SIZE = 8;  // each invocation reduces a square block, to issue fewer atomics

uniform usamplerBuffer visibilityDepths;
uniform ivec4 visibilityLayout, visibilityRect;
uniform int targetIndex;

// pixelCounts in measure.go.
struct PixelCounts {
  uint total, occluded;
  uint bounds[4];
};

layout(std430) buffer Counts { PixelCounts counts[]; };

void main() {
  ivec2 blockOrigin = visibilityRect.xy + ivec2(gl_GlobalInvocationID.xy) * BLOCK_SIZE;
  uint total = 0u, occluded = 0u;
  uvec4 bounds = uvec4(0u);
  for (int i = 0; i < BLOCK_SIZE * BLOCK_SIZE; i++) {
    ivec2 pixel = blockOrigin + ivec2(i % BLOCK_SIZE, i / BLOCK_SIZE);
    if (!inBounds(pixel, visibilityRect)) continue;
    float reversedDepth = fetchReversedDepths(visibilityDepths, visibilityLayout, pixel).x;
    if (reversedDepth == 0.0) continue;

    total++;
    occluded += uint(isOccluded(reversedDepth, fetchOccluderDepths(pixel).x));
    bounds = max(bounds, uvec4(~pixel, pixel + 1));
  }
  if (total == 0u) return;

  atomicAdd(counts[targetIndex].total, total);
  atomicAdd(counts[targetIndex].occluded, occluded);
  for (int i = 0; i < 4; i++) atomicMax(counts[targetIndex].bounds[i], bounds[i]);
}
