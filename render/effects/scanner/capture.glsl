// Accessors for the overhead capture that capture.comp writes. Coordinates are clamped to its edges.
#include "common.glsl"
#include "surface.glsl"

uniform samplerBuffer captureGround;
uniform samplerBuffer captureCover;
uniform usamplerBuffer captureIDs;
uniform ivec2 captureGroundSize;

const int TEXELS_PER_CELL = 5;

// Returns the normal (xyz) and the height (w) of the top surface that is neither water nor foliage.
vec4 fetchGround(ivec2 texel) { return fetchClamped(captureGround, captureGroundSize, texel); }

float fetchWaterHeight(ivec2 texel) { return fetchClamped(captureCover, captureGroundSize, texel).x; }
float fetchFoliageHeight(ivec2 texel) { return fetchClamped(captureCover, captureGroundSize, texel).y; }

// Returns the height of the ground, or of the water that covers it.
float fetchSurfaceHeight(ivec2 texel) { return max(fetchGround(texel).w, fetchWaterHeight(texel)); }

uint fetchTopSurface(ivec2 texel) { return fetchClamped(captureIDs, captureGroundSize, texel).x & 255u; }

// Returns the type of the surface under any foliage. It is FOLIAGE only where there is nothing else.
uint fetchBaseSurface(ivec2 texel) { return fetchClamped(captureIDs, captureGroundSize, texel).x >> 8; }
