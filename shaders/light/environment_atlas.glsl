// The layout of a prefiltered environment: one image with an octahedral map for each roughness level and one for
// irradiance. The centers of a map's edge texels lie on the fold, so bilinear filtering shows no seam.
#include "light/records.glsl"

const ivec2 ATLAS_SIZE = ivec2(2 * ENVIRONMENT_MAP_SIZE, ENVIRONMENT_MAP_SIZE);

struct AtlasRegion {
  ivec2 origin;
  int size;
};

// The maps halve in size from left to right. The smallest ones are stacked in a column.
AtlasRegion getAtlasRegion(int level) {
  int size = ENVIRONMENT_MAP_SIZE >> min(level, MAX_ENVIRONMENT_SHRINK);
  int row = max(level - MAX_ENVIRONMENT_SHRINK, 0);
  return AtlasRegion(ivec2(2 * (ENVIRONMENT_MAP_SIZE - size), row * size), size);
}
