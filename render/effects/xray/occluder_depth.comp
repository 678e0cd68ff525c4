// Draws the depth of the occluders as 8-bit gray. Black means no occluder.
#include "occluders.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform vec2 depthRange;
layout(r32ui) writeonly uniform uimageBuffer target;
uniform ivec2 targetSize;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetSize)) return;

  float reversedDepth = fetchOccluderDepths(pixel).x;
  float gray = 0.0;
  if (reversedDepth > 0.0) gray = max(linearStep(depthRange.x, depthRange.y, eyeDepth(reversedDepth)), 1.0 / 255.0);
  imageStore(target, linearIndex(pixel, targetSize), uvec4(packUnorm4x8(vec4(vec3(gray), 1.0))));
}
