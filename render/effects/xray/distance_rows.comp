// The horizontal half of a distance transform: finds the nearest pixel in each row that targets do not fully cover.
#include "coverage.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform usamplerBuffer coverageImage;
uniform int outlineRadius;
layout(r32ui) writeonly uniform uimageBuffer rowDistances;  // two halves: that pixel's distance and its coverage

const float MAX_DISTANCE = 1000.0;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(texel, highlightExtent())) return;

  vec2 nearest = vec2(MAX_DISTANCE, 0.0);
  for (int x = -outlineRadius; x <= outlineRadius; x++) {
    float coverage = unpackCoverage(fetchClamped(coverageImage, highlightExtent(), texel + ivec2(x, 0))).total;
    if (coverage < 1.0 && float(abs(x)) + coverage < nearest.x + nearest.y) nearest = vec2(abs(x), coverage);
  }
  imageStore(rowDistances, linearIndex(texel, highlightExtent()), uvec4(packHalf2x16(nearest)));
}
