#include "common.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(rgba16f) uniform imageBuffer color;
uniform ivec2 colorSize;  // bound with the image
uniform vec3 tint;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, colorSize)) return;
  int index = linearIndex(pixel, colorSize);
  imageStore(color, index, imageLoad(color, index) * vec4(tint, 1.0));
}
