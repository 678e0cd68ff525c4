// Lets a rasterization with four samples per pixel find the triangles that one with a single sample needs to set up.
#include "scene/screen_triangle.glsl"

layout(r32ui) writeonly uniform uimageBuffer centerCandidates;  // for each triangle, its ID or INVALID_ID

// Returns false only if setUpTriangle, with one sample per pixel and back-face culling, covers no sample.
bool mayCoverPixelCenter(ScreenTriangle triangle) {
  // Up to MAX_COORDINATE, snapping and rounding move a vertex by less than MAX_ERROR pixels.
  const float MAX_COORDINATE = 16384.0;
  const float MAX_ERROR = 1.0 / 64.0;

  vec3 x = triangle.x / triangle.w;
  vec3 y = triangle.y / triangle.w;
  bool isSnapped = all(lessThanEqual(triangle.z, triangle.w)) && min3(triangle.w) > 0.0 &&
                   all(lessThan(max(abs(x), abs(y)), vec3(MAX_COORDINATE)));

  vec2 firstPixel = ceil(vec2(min3(x), min3(y)) - 0.5 - MAX_ERROR);
  vec2 lastPixel = floor(vec2(max3(x), max3(y)) - 0.5 + MAX_ERROR);

  vec4 edges = vec4(x.yz - x.x, y.yz - y.x);
  float signedArea = edges.x * edges.w - edges.y * edges.z;
  float maxAreaError = 2.0 * MAX_ERROR * (sum(abs(edges)) + 4.0 * MAX_ERROR);
  bool isCulled = signedArea * triangle.scene.handedness > maxAreaError && (triangle.scene.flags & DOUBLE_SIDED) == 0u;

  return triangle.scene.exists && (!isSnapped || (all(lessThanEqual(firstPixel, lastPixel)) && !isCulled));
}

void storeCenterCandidate(int index, uint id, ScreenTriangle triangle) {
  imageStore(centerCandidates, index, uvec4(mayCoverPixelCenter(triangle) ? id : INVALID_ID));
}
