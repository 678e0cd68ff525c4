// The geometry of a pixel relative to the scan's origin. Each vec4 has one component for each sample.
#include "view.glsl"
#include "depth.glsl"
#include "raster/visibility.glsl"

uniform vec3 origin;
uniform int filterRadius;   // of the depth derivatives, in pixels
uniform float floorHeight;  // slightly above the bottom of the scene

struct WaveSamples {
  vec4 coverage;            // 1 where there is a surface, else 0
  vec4 x, y, z;             // the offset from the origin
  vec4 horizontalDistance;  // from the origin
  vec4 radius;              // the 3D distance from the origin
  vec4 radiusDx, radiusDy;  // its change per pixel along the surface
  vec4 footprint;           // the width of a pixel
  vec4 edgeStrength;        // the relative depth discontinuity, on its nearer side
};

// The derivatives of reversed depth along one axis of the screen.
struct DepthDerivatives {
  vec4 first;   // per pixel
  vec4 second;  // negated: 0 on any plane, and positive on the near side of a discontinuity
};

// An empty neighbor is ignored where isAboveFloor is 0, so that the border of the floor has no silhouette.
DepthDerivatives computeDepthDerivatives(ivec2 pixel, ivec2 axis, vec4 reversedDepth, vec4 isAboveFloor) {
  ivec2 previousPixel = pixel - axis * filterRadius, nextPixel = pixel + axis * filterRadius;
  vec4 previous = fetchScanDepths(previousPixel), next = fetchScanDepths(nextPixel);
  bvec4 ignoresPrevious =
      maskOr(bvec4(!inBounds(previousPixel, ivec2(viewSize))), equal(previous + isAboveFloor, vec4(0.0)));
  bvec4 ignoresNext = maskOr(bvec4(!inBounds(nextPixel, ivec2(viewSize))), equal(next + isAboveFloor, vec4(0.0)));

  vec4 backward = reversedDepth - previous, ahead = next - reversedDepth;
  backward = mix(backward, ahead, ignoresPrevious);
  ahead = mix(ahead, backward, ignoresNext);
  // The minmod limiter yields the slope of the surface itself, never that of a discontinuity.
  vec4 limited = max(min(backward, ahead), 0.0) + min(max(backward, ahead), 0.0);
  return DepthDerivatives(limited / float(filterRadius), backward - ahead);
}

// Returns one coordinate of the offset from the origin. Subtracting first keeps the precision near the camera.
vec4 reconstructOffset(int axis, vec4 screenX, vec4 screenY, vec4 depth) {
  return (rayOrigins[2][axis] - origin[axis]) + rayOrigins[0][axis] * screenX + rayOrigins[1][axis] * screenY +
         (rayDirections[0][axis] * screenX + rayDirections[1][axis] * screenY + rayDirections[2][axis]) * depth;
}

vec4 dotOffset(WaveSamples s, vec3 v) { return s.x * v.x + s.y * v.y + s.z * v.z; }

WaveSamples loadWaveSamples(ivec2 pixel) {
  WaveSamples s;
  vec4 reversedDepth = fetchScanDepths(pixel);
  bvec4 isCovered = greaterThan(reversedDepth, vec4(0.0));
  vec4 depth = orthographic ? viewRange.y - (viewRange.y - viewRange.x) * reversedDepth
                            : viewRange.x / mix(vec4(1.0), reversedDepth, isCovered);
  s.coverage = vec4(isCovered);

  vec4 screenX = float(pixel.x) + sampleX, screenY = float(pixel.y) + sampleY;
  s.x = reconstructOffset(0, screenX, screenY, depth);
  s.y = reconstructOffset(1, screenX, screenY, depth);
  s.z = reconstructOffset(2, screenX, screenY, depth);
  vec4 horizontalSquared = s.x * s.x + s.z * s.z + 1e-30;
  s.horizontalDistance = sqrt(horizontalSquared);
  s.radius = sqrt(horizontalSquared + s.y * s.y);

  vec4 isAboveFloor = step(floorHeight - origin.y, s.y);
  DepthDerivatives alongX = computeDepthDerivatives(pixel, ivec2(1, 0), reversedDepth, isAboveFloor);
  DepthDerivatives alongY = computeDepthDerivatives(pixel, ivec2(0, 1), reversedDepth, isAboveFloor);
  vec4 toRelativeDepth = orthographic ? vec4(viewRange.y - viewRange.x) : depth / viewRange.x;
  s.edgeStrength = (max(alongX.second, 0.0) + max(alongY.second, 0.0)) * toRelativeDepth;

  // The gradient of the radius, by the chain rule. One term of each of pixelDx and pixelDy is 0.
  vec3 pixelDx = rayOrigins[0] + rayDirections[0], pixelDy = rayOrigins[1] + rayDirections[1];
  vec4 pixelScale = orthographic ? vec4(1.0) : depth;
  vec4 perReversedDepth =
      -dotOffset(s, rayDirection(vec2(pixel) + 0.5)) * (orthographic ? toRelativeDepth : toRelativeDepth * depth);
  s.radiusDx = (dotOffset(s, pixelDx) * pixelScale + perReversedDepth * alongX.first) / s.radius;
  s.radiusDy = (dotOffset(s, pixelDy) * pixelScale + perReversedDepth * alongY.first) / s.radius;
  s.footprint = length(pixelDx) * pixelScale;
  return s;
}
