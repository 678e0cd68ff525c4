// Converts the keys of emit.glsl to the depths and IDs of a visibility buffer. Each invocation converts one element.
#include "common.glsl"

layout(local_size_x = 256) in;

uniform int elementCount;
layout(std430) readonly buffer Keys { uvec2 keys[]; };
layout(std430) writeonly buffer Depths { uvec4 depths[]; };
layout(std430) writeonly buffer IDs { uvec4 ids[]; };

void main() {
  int element = GLOBAL_INDEX;
  if (element >= elementCount) return;

  uvec4 depthBits, id;
  UNROLL_4(uvec2 key = keys[i * elementCount + element]; depthBits[i] = key.y; id[i] = ~key.x)
  depths[element] = depthBits;
#ifndef DEPTH_ONLY
  ids[element] = id;
#endif
}
