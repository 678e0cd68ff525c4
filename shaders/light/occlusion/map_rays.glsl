// Tests the visibility of the environment along the axes of the occlusion maps.
#include "light/occlusion/directions.glsl"
#include "light/occlusion/maps.glsl"

uniform usamplerBuffer occlusionMaps;

struct MapRay {
  vec3 direction;
  vec4 radiance;  // the result of fetchDirectionRadiance
  bool isOccluded;
};

// Returns 0 outside the map. side is 1 for the negative end of the axis.
uint fetchOcclusionKey(int axisIndex, int side, ivec2 texel) {
  bool isInMap = inBounds(texel, ivec2(OCCLUSION_MAP_SIZE));
  uint key = texelFetch(occlusionMaps, isInMap ? getOcclusionTexelIndex(axisIndex, texel) + side : 0).x;
  return isInMap ? key : 0u;
}

// Roberts 2018, "The Unreasonable Effectiveness of Quasirandom Sequences".
vec2 advanceJitter(vec2 jitter) { return fract(jitter + vec2(0.754878, 0.569840)); }

// Traces toward the end of an axis that normal faces. position must be offset from its surface, and jitter is in the
// unit square.
MapRay traceMapRay(int axisIndex, vec3 position, vec3 normal, vec2 jitter) {
  const float JITTER_WIDTH = 1.5;  // in texels
  OcclusionAxis axis = getOcclusionAxis(axisIndex);
  vec3 mapNormal = normal * axis.basis;
  int side = int(mapNormal.z < 0.0);
  float sideSign = 1.0 - 2.0 * float(side);

  vec3 projected = projectOntoAxis(axis, position);
  vec2 texel = floor(projected.xy + (jitter - 0.5) * JITTER_WIDTH);
  uint key = fetchOcclusionKey(axisIndex, side, ivec2(texel));

  // An occluder must lie above the receiver's plane, so a convex surface never occludes itself.
  vec3 toOccluder = (vec3(texel + 0.5, sideSign * decodeOcclusionDepth(key)) - projected) / axis.scale;
  bool isOccluded = key != 0u && toOccluder.z * sideSign > 0.0 && dot(toOccluder, mapNormal) > 0.0;
  return MapRay(axis.basis[2] * sideSign, fetchDirectionRadiance(axisIndex, side), isOccluded);
}
