// Fills an image with opaque black.
#include "common.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(rgba16f) writeonly uniform imageBuffer target;
uniform ivec2 targetSize;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (inBounds(pixel, targetSize)) imageStore(target, linearIndex(pixel, targetSize), vec4(0.0, 0.0, 0.0, 1.0));
}
