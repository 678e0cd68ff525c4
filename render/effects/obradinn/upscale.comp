// Replicates each source pixel into a square of pixelSize x pixelSize target pixels, without filtering.
#include "common.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform usamplerBuffer source;
layout(r32ui) writeonly uniform uimageBuffer target;
uniform ivec2 sourceSize, targetSize;
uniform int pixelSize;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  uvec4 color = fetchClamped(source, sourceSize, pixel);
  ivec2 start = pixel * pixelSize;
  ivec2 end = min(start + pixelSize, targetSize);
  for (int y = start.y; y < end.y; y++) {
    for (int x = start.x; x < end.x; x++) imageStore(target, linearIndex(ivec2(x, y), targetSize), color);
  }
}
