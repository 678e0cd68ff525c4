// The depths of the surfaces that can occlude a target.
#include "view.glsl"
#include "raster/visibility.glsl"

uniform usamplerBuffer occluderDepths;
uniform ivec4 occluderLayout;

vec4 fetchOccluderDepths(ivec2 pixel) { return fetchReversedDepths(occluderDepths, occluderLayout, pixel); }

// Both arguments are reversed depths. Coplanar surfaces do not occlude each other: the bias is a fraction of the scene,
// or the error that snapping vertices to the subpixel grid causes on a slope.
bool isOccluded(float targetDepth, float occluderDepth) {
  float depth = eyeDepth(occluderDepth);
  float bias = max(1e-4, pixelFootprint(depth) / 16.0);
  return targetDepth > 0.0 && occluderDepth > 0.0 && eyeDepth(targetDepth) > depth + bias;
}
