// Draws the fraction of each pixel that occluded targets cover, as 8-bit gray.
#include "coverage.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform usamplerBuffer coverageImage;
layout(r32ui) writeonly uniform uimageBuffer target;
uniform ivec2 targetSize;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetSize)) return;

  float gray = 0.0;
  if (inBounds(pixel, highlightRect)) gray = unpackCoverage(texelFetch(coverageImage, highlightIndex(pixel))).occluded;
  imageStore(target, linearIndex(pixel, targetSize), uvec4(packUnorm4x8(vec4(vec3(gray), 1.0))));
}
