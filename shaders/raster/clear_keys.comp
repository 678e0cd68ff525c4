// Zeroes the keys and counters of emit.glsl.
#include "common.glsl"

layout(local_size_x = 256) in;

uniform int elementCount, counterCount;
layout(std430) writeonly buffer Keys { uvec4 keyPairs[]; };
layout(std430) writeonly buffer Counters { uint counters[]; };

void main() {
  int i = GLOBAL_INDEX;
  if (i < counterCount) counters[i] = 0u;
  if (i < elementCount) {
    keyPairs[i] = uvec4(0u);
    keyPairs[elementCount + i] = uvec4(0u);
  }
}
