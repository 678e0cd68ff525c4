// Writes the geometry of a transparent surface to the G-buffer, and keeps the lighting of the surface behind it.
#include "geometry.glsl"

layout(rgba32ui) uniform uimageBuffer gBuffer;

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel)) return;
  VisibilitySample nearest = findNearestSample(pixel);
  if (nearest.triangleID == INVALID_ID) return;

  uvec4 behind = imageLoad(gBuffer, getGBufferIndex(pixel));
  uvec3 geometry = packGeometry(reconstructSurface(nearest.triangleID, nearest.position), nearest.reversedDepth);
  imageStore(gBuffer, getGBufferIndex(pixel), uvec4(geometry.xy, geometry.z | (behind.z & ~ID_MASK), behind.w));
}
