// Stretches the shadow map over the target. White is nearest to the sun, and black has no caster.
#include "light/shadow.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(r32ui) writeonly uniform uimageBuffer target;
uniform ivec2 targetSize;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetSize)) return;
  float reversedDepth = fetchCasterDepth(ivec2((vec2(pixel) + 0.5) / vec2(targetSize) * vec2(shadowRect.zw)));
  imageStore(target, linearIndex(pixel, targetSize), uvec4(packUnorm4x8(vec4(vec3(reversedDepth), 1.0))));
}
