// One axis of an edge-preserving blur. By default it is a box of 4 cells, the period of the samples of trace.comp.
// With WIDE it spans a few texels of the occlusion maps and applies mainly to their visibility, in which it blends the
// shadows of the separate directions.
#include "light/occlusion/covered_cells.glsl"
#include "light/occlusion/maps.glsl"

uniform usamplerBuffer source;
uniform ivec2 axis;
layout(rgba32ui) writeonly uniform uimageBuffer target;

void main() {
  const vec4 OFFSETS = vec4(-2.0, -1.0, 1.0, 2.0);
  const float TOLERANCE = 2.5;    // in cells
  const float MAX_SPACING = 5.0;  // in cells

  ivec2 center;
  if (!findCoveredCell(center)) return;
  OcclusionTexel result = fetchOcclusionTexel(source, center);
  vec3 position = getCellPosition(center, result.depth);
  float cellSize = pixelFootprint(result.depth) * float(occlusionStep);
  float spacing = 1.0;
#ifdef WIDE
  spacing = min(getOcclusionTexelSize() / cellSize, MAX_SPACING);
#endif
  SurfacePlane plane = createSurfacePlane(position, result.normal, TOLERANCE * cellSize * sqrt(spacing));

  vec4 weights, softShadowWeights;
  mat4 visibilities, occluders;
  UNROLL_4(
    ivec2 cell = center + axis * int(floor(OFFSETS[i] * spacing + 0.5));
    OcclusionTexel texel = fetchOcclusionTexel(source, cell);
    visibilities[i] = texel.visibility;
    occluders[i] = texel.occluders;
    softShadowWeights[i] = texel.softShadowWeight;
    weights[i] = computeSurfaceWeight(texel, cell, plane))
  // The outer cells have the same samples, so they share one weight.
  weights.xw /= max(weights.x + weights.w, 1.0);

  result.occluders = (result.occluders + occluders * weights) / (1.0 + sum(weights));
  vec4 visibility = (result.visibility + visibilities * weights) / (1.0 + sum(weights));
#ifdef WIDE
  result.visibility.xy = visibility.xy;
  // From close by, the search for horizons spans so many cells that its steps would show as bands.
  result.visibility.z = mix(result.visibility.z, visibility.z, 0.75 * linearStep(2.5, MAX_SPACING, spacing));
#else
  result.visibility = visibility;
  result.softShadowWeight = (result.softShadowWeight + dot(softShadowWeights, weights)) / (1.0 + sum(weights));
#endif
  imageStore(target, getCellIndex(center), packOcclusionTexel(result));
}
