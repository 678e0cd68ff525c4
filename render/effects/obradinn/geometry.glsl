// Computes the parts of a G-buffer texel that edge detection reads.
#include "raster/covered.glsl"
#include "scene/screen_surface.glsl"
#include "noise.glsl"
#include "gbuffer.glsl"

struct VisibilitySample {
  uint triangleID;
  float reversedDepth;
  vec2 position;  // in pixels
};

// Returns the nearest of a pixel's samples, so that geometry thinner than a pixel has no gaps.
VisibilitySample findNearestSample(ivec2 pixel) {
  // The margin keeps rounding errors from selecting the sample on a plane that faces the camera.
  const float DEPTH_MARGIN = 1.00001;

  uvec4 triangleIDs = fetchIDs(visibilityIDs, visibilityLayout, pixel);
  vec4 reversedDepths = fetchReversedDepths(visibilityDepths, visibilityLayout, pixel);
  VisibilitySample nearest = VisibilitySample(INVALID_ID, 0.0, vec2(0.0));
  for (int i = 0; i < 4; i++) {
    if (reversedDepths[i] > nearest.reversedDepth * DEPTH_MARGIN) {
      nearest = VisibilitySample(triangleIDs[i], reversedDepths[i], vec2(pixel) + vec2(sampleX[i], sampleY[i]));
    }
  }
  return nearest;
}

// Returns a pseudo-random 24-bit color. The normal is rounded, so that coplanar triangles get the same one.
uint hashFaceNormal(vec3 faceNormal) { return hash(uvec3(ivec3(round(faceNormal * 32.0)))).x >> 8; }

// Returns the first three words of a texel, without the lighting.
uvec3 packGeometry(SurfaceInteraction surface, float reversedDepth) {
  uint id = usesFaceIDs ? hashFaceNormal(surface.faceNormal) : uint(fetchDraw(surface.triangle.draw).object);
  return uvec3(floatBitsToUint(reversedDepth), packNormals(surface.normal, surface.faceNormal), id & ID_MASK);
}
