// The mip levels of the image behind the transmissive surfaces, stored one after another. Colors are premultiplied.
#include "common.glsl"

uniform ivec2 backdropSize;    // of level 0
uniform int backdropCapacity;  // the texel count of all levels of the smallest power-of-two square that contains it

ivec2 getBackdropSize(int level) { return (backdropSize - 1 >> level) + 1; }

int getBackdropOffset(int level) { return backdropCapacity - (backdropCapacity >> 2 * level); }

// Returns the index of a texel, with clamp-to-edge addressing.
int getBackdropIndex(int level, ivec2 texel) {
  ivec2 size = getBackdropSize(level);
  return getBackdropOffset(level) + linearIndex(clamp(texel, ivec2(0), size - 1), size);
}
