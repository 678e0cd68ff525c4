// Counts the covered pixels of a regular grid by their brightness, and those that are near an edge.
#include "gbuffer.glsl"
#include "histogram.glsl"
#include "view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform usamplerBuffer gBuffer;
uniform int stride;
uniform bool hasSolidShadows;
uniform vec3 subjectMin, subjectMax;

// The weight of a pixel of the subject, relative to one of a large ground plane or a sky.
const uint SUBJECT_WEIGHT = 6u;

// Reports whether the surface at offset from pixel is another object or has another orientation than texel.
bool differsAt(uvec4 texel, ivec2 pixel, ivec2 offset) {
  const float MIN_NORMAL_COSINE = 0.85;
  uvec4 other = texelFetch(gBuffer, getGBufferIndex(clamp(pixel + offset, gBufferRect.xy, gBufferRect.zw - 1)));
  bool hasOtherNormal = dot(getNormal(other), getNormal(texel)) < MIN_NORMAL_COSINE;
  return !isEmpty(other) && (getID(other) != getID(texel) || hasOtherNormal);
}

void main() {
  ivec2 pixel = bandRect.xy + ivec2(gl_GlobalInvocationID.xy) * stride;
  if (!inBounds(pixel, bandRect)) return;
  uvec4 texel = texelFetch(gBuffer, getGBufferIndex(pixel));
  if (isEmpty(texel)) return;

  vec3 position = reconstructPosition(vec2(pixel) + 0.5, getReversedDepth(texel));
  uint weight = position == clamp(position, subjectMin, subjectMax) ? SUBJECT_WEIGHT : 1u;

  const int DETAIL_RADIUS = 4;
  bool hasDetail = false;
  UNROLL_4(hasDetail = hasDetail || differsAt(texel, pixel, (2 * ivec2(i & 1, i >> 1) - 1) * DETAIL_RADIUS))
  if (hasDetail) atomicAdd(detailCount, weight);

  int bin = int(toBinPosition(getBrightness(texel)));
  if (isShadowed(texel)) {
    atomicAdd(shadowedCounts[hasSolidShadows ? 0 : bin], weight);
  } else {
    atomicAdd(sunlitCounts[bin], weight);
  }
}
