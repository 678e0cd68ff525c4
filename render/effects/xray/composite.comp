// Draws the outline over the highlight, and blends both over an image of the whole frame.
#include "coverage.glsl"
#include "styles.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform samplerBuffer highlight;
uniform usamplerBuffer coverageImage, rowDistances;
uniform int outlineRadius;
uniform float occluderDim;
layout(rgba16f) uniform imageBuffer color;
uniform ivec2 colorSize;

const float MAX_DISTANCE = 1000.0;

// The vertical half of the distance transform. Returns the distance from the targets' silhouette to the inner edge of
// a pixel.
float computeSilhouetteDistance(ivec2 texel) {
  float minDistance = MAX_DISTANCE;
  for (int y = -outlineRadius; y <= outlineRadius; y++) {
    vec2 nearest = unpackHalf2x16(fetchClamped(rowDistances, highlightExtent(), texel + ivec2(0, y)).x);
    minDistance = min(minDistance, length(vec2(nearest.x, y)) + nearest.y);
  }
  return minDistance;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(texel, highlightExtent())) return;
  vec4 source = texelFetch(highlight, linearIndex(texel, highlightExtent()));
  Coverage coverage = unpackCoverage(texelFetch(coverageImage, linearIndex(texel, highlightExtent())));
  if (coverage.occluded == 0.0 && source.a == 0.0) return;

  // The outline is the silhouette minus a copy that is eroded by the outline's width.
  Style style = loadStyle(coverage.groupIndex);
  if (outlineRadius > 0 && style.outlineWidth > 0.0) {
    float erodedCoverage = saturate(computeSilhouetteDistance(texel) - style.outlineWidth);
    vec4 outline = vec4(style.color * style.intensity, 1.0) * coverage.occluded * style.opacity;
    source = mix(source, outline, saturate(1.0 - erodedCoverage / coverage.total));
  }

  int index = linearIndex(texel + highlightRect.xy, colorSize);
  vec4 background = imageLoad(color, index);
  background.rgb *= 1.0 - occluderDim * style.opacity * coverage.occluded;
  imageStore(color, index, source + (1.0 - min(source.a, 1.0)) * background);
}
