// Detects edges in the G-buffer, as lines that are EDGE_WIDTH pixels wide.
#include "view.glsl"
#include "tone.glsl"

uniform usamplerBuffer gBuffer;
uniform float creaseCosine;

const float SILHOUETTE_WEIGHT = 32.0;  // relative to a crease
const vec3 NORMAL_SORT_AXIS = vec3(0.31, 0.83, 0.47);

ivec2 clampToGBuffer(ivec2 pixel) { return clamp(pixel, gBufferRect.xy, gBufferRect.zw - 1); }
uvec4 fetchGBuffer(ivec2 pixel) { return texelFetch(gBuffer, getGBufferIndex(clampToGBuffer(pixel))); }

vec3 getPosition(ivec2 pixel, uvec4 texel) {
  return reconstructPosition(vec2(clampToGBuffer(pixel)) + 0.5, getReversedDepth(texel));
}

// Reports whether either of two adjacent texels lies off the other's plane. offset is the vector between them.
bool hasDepthDiscontinuity(uvec4 a, uvec4 b, vec3 offset) {
  float planeDistance = max(abs(dot(offset, getFaceNormal(a))), abs(dot(offset, getFaceNormal(b))));
  float footprint = pixelFootprint(eyeDepth(max(getReversedDepth(a), getReversedDepth(b))));
  return planeDistance > 3.0 * footprint + 0.02 * length(offset);  // the last term allows for 8-bit normals
}

// Reports whether the line between two texels at the same depth belongs to a. Any order that is constant along the
// line would do. An order by screen position would double the lines in one diagonal direction.
bool ownsEdge(uvec4 a, uvec4 b) {
  if (getID(a) != getID(b)) return getID(a) < getID(b);
  return dot(getNormal(a) - getNormal(b), NORMAL_SORT_AXIS) > 0.0;
}

// Tests for an edge between pixel and its neighbor in direction. Returns zero if there is none or if the neighbor owns
// it; otherwise weight * (tone, 1), with the tone that the line must contrast with. A silhouette belongs to the nearer
// surface and contrasts with the farther one, so thin geometry stays unbroken and no line lies outside a shape.
vec2 detectEdge(ivec2 pixel, ivec2 direction) {
  uvec4 a = fetchGBuffer(pixel);
  uvec4 b = fetchGBuffer(pixel + direction);
  bool hasGap = hasDepthDiscontinuity(a, b, getPosition(pixel + direction, b) - getPosition(pixel, a));
  bool hasCrease = a.y != b.y && dot(getNormal(a), getNormal(b)) < creaseCosine;
  bool areDistinct = getID(a) != getID(b) || (!usesFaceIDs && (hasGap || hasCrease));
  bool isOwner = hasGap ? getReversedDepth(a) > getReversedDepth(b) : ownsEdge(a, b);
  bool isFound = !isEmpty(a) && (isEmpty(b) || (areDistinct && isOwner));

  vec2 silhouette = vec2(computeTone(b), 1.0) * SILHOUETTE_WEIGHT;
  vec2 crease = vec2(0.5 * (computeTone(a) + computeTone(b)), 1.0);
  return !isFound ? vec2(0.0) : isEmpty(b) || hasGap ? silhouette : crease;
}

// Reports whether pixel is on a line, and computes the tone that the line must contrast with.
bool isOnEdge(ivec2 pixel, out float surroundingTone) {
  vec2 total = vec2(0.0);
  for (int i = 0; i < EDGE_WIDTH; i++) {
    total += detectEdge(pixel + ivec2(i, 0), ivec2(1, 0)) + detectEdge(pixel - ivec2(i, 0), ivec2(-1, 0)) +
             detectEdge(pixel + ivec2(0, i), ivec2(0, 1)) + detectEdge(pixel - ivec2(0, i), ivec2(0, -1));
  }
  surroundingTone = total.x / max(total.y, 1.0);
  return total.y > 0.0;
}
