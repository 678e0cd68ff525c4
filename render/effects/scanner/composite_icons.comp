// Blends the fragments that icons.comp wrote over an image.
#include "icon_fragment.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform usamplerBuffer fragments;
uniform samplerBuffer colors;
layout(rgba16f) uniform imageBuffer target;
uniform ivec2 targetSize;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetSize)) return;
  int index = linearIndex(pixel, targetSize);
  uint fragment = texelFetch(fragments, index).x;
  if (fragment == 0u) return;

  vec4 color = shadeIconFragment(fragment, colors);
  imageStore(target, index, imageLoad(target, index) * (1.0 - color.a) + color);
}
