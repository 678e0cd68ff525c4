// The first half of a separable distance transform. Finds the nearest covered pixel in the same row, and returns its
// offset and coverage, relative to the search radius so that the stage is visible.
#include "width.glsl"

vec4 effect(ivec2 pixel) {
  int radius = getSearchRadius();
  vec2 nearest = vec2(radius + 1, 0.0);
  for (int x = -radius; x <= radius; x++) {
    float coverage = getPass(PASS_MASK, pixel + ivec2(x, 0)).r;
    if (coverage > 0.0 && float(abs(x)) - coverage < nearest.x - nearest.y) nearest = vec2(abs(x), coverage);
  }
  return vec4(nearest.x / float(radius), nearest.y, 0.0, 1.0);
}
