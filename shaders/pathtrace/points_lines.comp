// Copies the rasterizer's color to the pixels in which a point or a line is visible.
#include "frame.glsl"
#include "raster/covered.glsl"
#include "scene/tables.glsl"

uniform samplerBuffer rasterizedColor;
layout(rgba16f) writeonly uniform imageBuffer color;

bool isPointOrLine(uint id) {
  return id != INVALID_ID && (fetchCluster(getClusterIndex(id)).countAndFlags & POINT_OR_LINE) != 0u;
}

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel)) return;
  uvec4 ids = fetchIDs(visibilityIDs, visibilityLayout, pixel);
  if (isPointOrLine(ids.x) || isPointOrLine(ids.y) || isPointOrLine(ids.z) || isPointOrLine(ids.w)) {
    int index = activePixelIndex(pixel);
    imageStore(color, index, texelFetch(rasterizedColor, index));
  }
}
