// Computes the fraction of the pixels around each cell that other effects have lit, under a tent filter.
#include "common.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform samplerBuffer glow;
layout(r32f) writeonly uniform imageBuffer glowCoverage;
uniform ivec2 glowSize, glowCoverageSize;
uniform int glowCellSize;

const int TAPS_PER_AXIS = 16, TAP_COUNT = TAPS_PER_AXIS * TAPS_PER_AXIS;
const float FILTER_RADIUS = 1.5;  // in cells

void main() {
  ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(cell, glowCoverageSize)) return;

  float total = 0.0;
  for (int i = 0; i < TAP_COUNT; i++) {
    // The grid of taps is sheared, so that a horizontal or vertical line cannot fall between its rows.
    vec2 tap = vec2(i % TAPS_PER_AXIS, i / TAPS_PER_AXIS);
    vec2 offset = (tap + tap.yx / float(TAPS_PER_AXIS)) / float(TAPS_PER_AXIS) * 2.0 - 1.0;
    ivec2 pixel = ivec2((vec2(cell) + 0.5 + FILTER_RADIUS * offset) * float(glowCellSize));
    float weight = (1.0 - abs(offset.x)) * (1.0 - abs(offset.y));  // its mean is 1/4
    total += weight * saturate(4.0 * max3(fetchClamped(glow, glowSize, pixel).rgb));
  }
  imageStore(glowCoverage, linearIndex(cell, glowCoverageSize), vec4(total * 4.0 / float(TAP_COUNT)));
}
