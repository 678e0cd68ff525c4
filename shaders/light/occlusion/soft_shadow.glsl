// The sun's shadow with a penumbra that widens with the distance from its caster.
// Fernando 2005, "Percentage-Closer Soft Shadows".
#include "light/shadow.glsl"
#include "light/occlusion/horizons.glsl"

uniform float sunSpread;           // the tangent of the sun's angular radius
uniform float maxBlockerDistance;  // beyond it the penumbra stops widening

const int SOFT_SHADOW_TAP_COUNT = 6;

// The distance toward the sun from the receiver's plane to the caster at an offset in texels. It is negative if there
// is no caster.
float fetchBlockerDistance(ShadowReceiver receiver, vec2 offset) {
  ivec2 texel = ivec2(floor(receiver.position.xy + offset));
  float planeDepth = receiver.position.z + dot(receiver.depthSlope, vec2(texel) + 0.5 - receiver.position.xy);
  ivec4 cascadeLayout = shadowLayout - ivec4(receiver.firstElement, 0, 0, 0);
  float casterDepth = fetchReversedDepths(shadowDepths, cascadeLayout, clamp(texel, ivec2(0), shadowRect.zw - 1)).x;
  bool hasCaster = casterDepth > 0.0 && inBounds(texel, shadowRect);
  return hasCaster ? (casterDepth - max(planeDepth, receiver.position.z)) / receiver.scale.z : -1.0;
}

// Returns the sun's visibility, and its weight against the sharp shadow, which is better for a narrow penumbra.
vec2 computeSoftShadow(Receiver surface) {
  const mat2 GOLDEN_ROTATION = mat2(-0.737369, 0.675490, -0.675490, -0.737369);
  const float MAX_SEARCH_TEXELS = 48.0;
  vec3 position = surface.position + 0.5 * surface.cellSize * surface.normal;
  ShadowReceiver receiver = projectShadowReceiver(position, surface.normal);
  float searchRadius = min(sunSpread * maxBlockerDistance, MAX_SEARCH_TEXELS / receiver.scale.x);
  vec2 direction = vec2(cos(2.0 * PI * surface.noise.x), sin(2.0 * PI * surface.noise.x));

  // The taps are denser near the center, where the first one lies. A caster counts only if it can cover the sun.
  vec2 blockers = vec2(0.0);  // the sum of their distances, and their count
  for (int i = 0; i < SOFT_SHADOW_TAP_COUNT; i++) {
    float radius = searchRadius * square(max(float(i) - surface.noise.y, 0.0) / float(SOFT_SHADOW_TAP_COUNT - 1));
    float blockerDistance = fetchBlockerDistance(receiver, direction * radius * receiver.scale.xy);
    if (blockerDistance * sunSpread > 0.8 * radius) blockers += vec2(blockerDistance, 1.0);
    direction = GOLDEN_ROTATION * direction;
  }
  float penumbraRadius = min(sunSpread * blockers.x / max(blockers.y, 1.0), searchRadius);

  float litCount = 0.0;
  for (int i = 0; i < SOFT_SHADOW_TAP_COUNT; i++) {
    float radius = penumbraRadius * sqrt((float(i) + surface.noise.y) / float(SOFT_SHADOW_TAP_COUNT));
    litCount += float(fetchBlockerDistance(receiver, direction * radius * receiver.scale.xy) <= radius);
    direction = GOLDEN_ROTATION * direction;
  }
  return vec2(litCount / float(SOFT_SHADOW_TAP_COUNT), linearStep(1.0, 2.5, penumbraRadius / surface.cellSize));
}
