// Samples a shadow map of lighting.Shadow. Each element of shadowDepths holds 2 x 2 texels.
#include "raster/visibility.glsl"

uniform usamplerBuffer shadowDepths;
uniform ivec4 shadowLayout, shadowRect;
uniform mat4 toShadow;          // from scene space to (texel x, texel y, reversedDepth)
uniform mat4 toNearCascade;     // the same for a finer map of the foreground
uniform int nearCascadeOffset;  // the first element of that map
uniform vec3 sunDirection;      // toward the sun

const float MAX_SHADOW_FILTER_RADIUS = 2.5;  // in texels

// The reversedDepth of the caster nearest to the sun at a texel, or 0 if there is none.
float fetchCasterDepth(ivec2 texel) {
  return inBounds(texel, shadowRect) ? fetchReversedDepths(shadowDepths, shadowLayout, texel).x : 0.0;
}

// The scale factor of an orthographic projection along each of its output axes.
vec3 getAxisScales(mat4x3 toMap) { return sqrt(toMap[0] * toMap[0] + toMap[1] * toMap[1] + toMap[2] * toMap[2]); }

// A surface point in the space of a shadow map.
struct ShadowReceiver {
  vec3 position;     // (texel x, texel y, reversedDepth)
  vec2 depthSlope;   // of the surface's plane, per texel
  vec3 scale;        // from lengths in scene space
  int firstElement;  // of the map
};

// Projects a point into the finest map that contains it.
//
// The position is offset along the normal, and each texel is compared with the depth of the receiver's plane at that
// texel, so a filter needs no depth bias, which would detach shadows from their casters.
// Isidoro 2006, "Shadow Mapping: GPU-based Tips and Techniques".
ShadowReceiver projectShadowReceiver(vec3 position, vec3 faceNormal) {
  const int CASCADE_MARGIN = 8;  // in texels

  ivec2 cascadeTexel = ivec2((toNearCascade * vec4(position, 1.0)).xy);
  bool isInNearCascade = inBounds(cascadeTexel - CASCADE_MARGIN, shadowRect.zw - 2 * CASCADE_MARGIN);
  mat4x3 toMap = isInNearCascade ? mat4x3(toNearCascade) : mat4x3(toShadow);

  vec3 scale = getAxisScales(toMap);
  float texelSize = 1.0 / min(scale.x, scale.y);
  vec3 projected = toMap * vec4(position + (1.2 * faceNormal + 0.5 * sunDirection) * texelSize, 1.0);
  vec3 mapNormal = mat3(toMap) * faceNormal / scale;
  vec2 depthSlope = -mapNormal.xy / scale.xy * scale.z / max(mapNormal.z, 0.15);
  return ShadowReceiver(projected, depthSlope, scale, isInNearCascade ? nearCascadeOffset : 0);
}

// For three horizontally adjacent elements, sums the column weights of the lit texels in each of their two rows.
vec2 sumLitWeights(usamplerBuffer depths, ivec3 elements, mat3x4 weights, mat3x4 planeDepths, vec2 rowDepths) {
  vec4 lit = vec4(0.0);
  UNROLL_3(
    vec4 casterDepths = uintBitsToFloat(texelFetch(depths, elements[i]));
    vec4 receiverDepths = max(planeDepths[i].xyxy + rowDepths.xxyy, 0.0);
    lit += mix(vec4(0.0), weights[i].xyxy, lessThanEqual(casterDepths, receiverDepths)))
  return lit.xz + lit.yw;
}

// The visibility of a light under a tent filter of at most MAX_SHADOW_FILTER_RADIUS. The map has mapSize texels, in
// rows of rowStride elements.
float filterShadowMap(
    usamplerBuffer depths, ivec2 mapSize, int rowStride, ShadowReceiver receiver, float filterRadius) {
  // The filter covers 3 x 3 elements.
  ivec2 corner = ivec2(floor(receiver.position.xy * 0.5)) - 1;
  ivec2 maxElement = (mapSize - 1) >> 1;
  ivec3 columns = clamp(corner.x + ivec3(0, 1, 2), 0, maxElement.x) + receiver.firstElement;
  ivec3 rows = clamp(corner.y + ivec3(0, 1, 2), 0, maxElement.y) * rowStride;

  // Column i of these matrices has the two texel columns (xy) and the two texel rows (zw) of the i-th element.
  mat3x4 weights, planeDepths;
  vec4 firstOffsets = vec2(corner * 2).xxyy + vec4(0.5, 1.5, 0.5, 1.5) - receiver.position.xxyy;
  UNROLL_3(
    vec4 offsets = firstOffsets + 2.0 * i;
    weights[i] = max(filterRadius - abs(offsets), 0.0);
    planeDepths[i] = receiver.depthSlope.xxyy * offsets + vec2(receiver.position.z, 0.0).xxyy)

  float lit = 0.0;
  UNROLL_3(lit += dot(weights[i].zw, sumLitWeights(depths, columns + rows[i], weights, planeDepths, planeDepths[i].zw)))
  vec4 total = weights[0] + weights[1] + weights[2];
  return lit / ((total.x + total.y) * (total.z + total.w));
}

// The visibility of the sun at position.
float sampleShadowMap(vec3 position, vec3 faceNormal, float filterRadius) {
  ShadowReceiver receiver = projectShadowReceiver(position, faceNormal);
  return filterShadowMap(shadowDepths, shadowRect.zw, shadowLayout.z, receiver, filterRadius);
}
