// Merges the ground, water and foliage layers, rasterized from above, into the images of capture.glsl.
#include "surface.glsl"
#include "scene/screen_surface.glsl"
#include "raster/visibility.glsl"

layout(local_size_x = 16, local_size_y = 4) in;

uniform usamplerBuffer groundIDs, groundDepths, waterDepths, foliageIDs, foliageDepths;
uniform ivec4 groundLayout;  // the layout of all three layers
uniform usamplerBuffer drawSurfaces;
uniform bool keepsPrevious;  // texels where all layers are empty are not written
layout(rgba32f) writeonly uniform imageBuffer captureGround;
layout(rg32f) writeonly uniform imageBuffer captureCover;
layout(r32ui) writeonly uniform uimageBuffer captureIDs;
uniform ivec2 captureGroundSize;

const float COPLANAR_TOLERANCE = 2e-6;

float fetchHeight(usamplerBuffer layerDepths, ivec2 texel) {
  float reversedDepth = fetchReversedDepths(layerDepths, groundLayout, texel).x;
  return reversedDepth > 0.0 ? reconstructPosition(vec2(texel) + 0.5, reversedDepth).y : NO_HEIGHT;
}

bool isOnTop(float height, float heightBelow) {
  return height != NO_HEIGHT && height >= heightBelow - COPLANAR_TOLERANCE;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(texel, captureGroundSize)) return;
  float groundHeight = fetchHeight(groundDepths, texel);
  float waterHeight = fetchHeight(waterDepths, texel);
  float foliageHeight = fetchHeight(foliageDepths, texel);
  if (keepsPrevious && max3(vec3(groundHeight, waterHeight, foliageHeight)) == NO_HEIGHT) return;

  // Foliage with nothing under it, such as a lawn, is also the ground.
  bool isFoliageGround = max(groundHeight, waterHeight) == NO_HEIGHT;
  uint id = isFoliageGround ? fetchIDs(foliageIDs, groundLayout, texel).x : fetchIDs(groundIDs, groundLayout, texel).x;
  groundHeight = isFoliageGround ? foliageHeight : groundHeight;
  bool hasGround = id != INVALID_ID;
  SurfaceInteraction ground = reconstructSurface(hasGround ? id : 0u, vec2(texel) + 0.5);

  bool hasWater = isOnTop(waterHeight, groundHeight);
  bool hasFoliage = isOnTop(foliageHeight, max(groundHeight, waterHeight));
  uint groundSurface = hasGround ? texelFetch(drawSurfaces, ground.triangle.draw).x : NO_SURFACE;
  uint baseSurface = hasWater ? WATER : groundSurface;
  uint topSurface = hasFoliage ? FOLIAGE : baseSurface;
  vec3 normal = hasGround && !hasWater ? ground.faceNormal : vec3(0.0, 1.0, 0.0);
  vec2 coverHeights = vec2(hasWater ? waterHeight : NO_HEIGHT, hasFoliage ? foliageHeight : NO_HEIGHT);

  int index = linearIndex(texel, captureGroundSize);
  imageStore(captureGround, index, vec4(normal, groundHeight));
  imageStore(captureCover, index, vec4(coverHeights, 0.0, 0.0));
  imageStore(captureIDs, index, uvec4(topSurface | (baseSurface << 8)));
}
