// The coverage image. Like the highlight image, it stores only the pixels of highlightRect.
#include "common.glsl"

uniform ivec4 highlightRect;

ivec2 highlightExtent() { return highlightRect.zw - highlightRect.xy; }
int highlightIndex(ivec2 pixel) { return linearIndex(pixel - highlightRect.xy, highlightExtent()); }

// The fractions are stored in sixteenths of a pixel, so that their sums are exact.
struct Coverage {
  float total;     // the fraction of the pixel that targets cover
  float occluded;  // the fraction that they cover behind an occluder
  int groupIndex;  // of one of the occluded targets
};

Coverage unpackCoverage(uvec4 bits) {
  return Coverage(float(bits.x & 255u) / 16.0, float(bits.x >> 8) / 16.0, int(bits.y));
}

uvec4 packCoverage(Coverage c) {
  return uvec4(uint(c.total * 16.0) | (uint(c.occluded * 16.0) << 8), c.groupIndex, 0, 0);
}
