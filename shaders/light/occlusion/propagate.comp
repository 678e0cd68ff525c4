// Spreads each bin of the bounce volume along one axis. Along its own axis, a bin spreads only in its direction.
// An invocation filters one bin of one row of cells. With FROM_SUMS it reads the integers of inject.comp.
#include "light/occlusion/bounce_volume.glsl"

layout(local_size_x = 64) in;

#ifdef FROM_SUMS
uniform usamplerBuffer source;
#else
uniform samplerBuffer source;
#endif
uniform int axisIndex;
layout(rgba32f) writeonly uniform imageBuffer target;

// The weight falls exponentially with distance, as does the probability that no nearer surface is in the way.
const float WEIGHT_PER_CELL = 0.6;

void main() {
  bvec3 isAxis = equal(ivec3(axisIndex), ivec3(0, 1, 2));
  ivec3 counts = bounceCellCounts.xyz;
  ivec3 rowCounts = mix(counts, ivec3(1), isAxis);
  int bin = GLOBAL_INDEX % BOUNCE_BIN_COUNT;
  int row = GLOBAL_INDEX / BOUNCE_BIN_COUNT;
  ivec3 firstCell = ivec3(row % rowCounts.x, row / rowCounts.x % rowCounts.y, row / (rowCounts.x * rowCounts.y));
  if (firstCell.z >= rowCounts.z) return;
  int first = getBounceCellIndex(firstCell) + bin;
  int stride = getBounceCellIndex(ivec3(isAxis));
  int cellCount = isAxis.x ? counts.x : isAxis.y ? counts.y : counts.z;
  if (bin == 2 * axisIndex + 1) {
    first += (cellCount - 1) * stride;
    stride = -stride;
  }

  // Two recursive filters, one in each direction. Each has half of a cell's own value.
  vec4 fromBehind[MAX_BOUNCE_CELLS_PER_SIDE];
  vec4 total = vec4(0.0);
  for (int i = cellCount - 1; i >= 0; i--) {
    vec4 value = vec4(texelFetch(source, first + i * stride));
    fromBehind[i] = total + 0.5 * value;
    total = (total + value) * WEIGHT_PER_CELL;
  }
  total = vec4(0.0);
  for (int i = 0; i < cellCount; i++) {
    vec4 value = vec4(texelFetch(source, first + i * stride));
    imageStore(target, first + i * stride, total + 0.5 * value + (bin / 2 == axisIndex ? vec4(0.0) : fromBehind[i]));
    total = (total + value) * WEIGHT_PER_CELL;
  }
}
