// Generates the camera ray of a path, with a box filter and a thin lens.
#include "view.glsl"
#include "pathtrace/path.glsl"
#include "pathtrace/trace.glsl"

uniform float lensRadius, focusDepth;  // in scene space
uniform vec2 clipRange;                // the near and far eye depths

Ray generateCameraRay(int pathIndex) {
  Sampler state = createSampler(pathIndex, 0);
  vec2 pixel = vec2(getPathPixel(pathIndex)) + sample2D(state);
  vec3 origin = rayOrigin(pixel);
  vec3 direction = rayDirection(pixel);  // advances by one unit of eye depth

  vec2 u = sample2D(state);
  vec2 diskPoint = lensRadius * sqrt(u.y) * vec2(cos(2.0 * PI * u.x), sin(2.0 * PI * u.x));
  vec3 right = normalize(rayOrigins[0] + rayDirections[0]);
  vec3 down = normalize(rayOrigins[1] + rayDirections[1]);
  vec3 lensOffset = diskPoint.x * right + diskPoint.y * down;
  direction -= lensOffset / focusDepth;

  float maxDistance = min((clipRange.y - clipRange.x) * length(direction), MAX_DISTANCE);
  return Ray(origin + lensOffset + direction * clipRange.x, normalize(direction), 0.0, maxDistance, INVALID_ID);
}
