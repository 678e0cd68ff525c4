// Computes the opacity of the shadow on an invisible ground plane, from the occlusion of the sky and of the sun.
// The view is orthographic and looks up through the ground.
#include "view.glsl"
#include "light/ground_softness.glsl"
#include "light/shadow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform usamplerBuffer undersideDepths;
uniform ivec4 undersideLayout, undersideRect;
uniform float groundHeight, sunStrength, modelSize;
layout(r32f) writeonly uniform imageBuffer groundShadow;

const int TAP_COUNT = 192;

// One of TAP_COUNT points that cover the unit disk evenly.
// Vogel 1979, "A better way to construct the sunflower head".
vec2 getDiskPoint(int index) {
  const float GOLDEN_ANGLE = 2.399963;
  float angle = GOLDEN_ANGLE * float(index);
  return sqrt((float(index) + 0.5) / float(TAP_COUNT)) * vec2(cos(angle), sin(angle));
}

// Sums the form factors of patches of the model's underside. The patches are denser near pixel.
float computeSkyOcclusion(vec2 pixel) {
  float radius = 0.45 * modelSize;
  float occlusion = 0.0;
  for (int i = 0; i < TAP_COUNT; i++) {
    vec2 point = getDiskPoint(i);
    vec2 offset = point * length(point) * radius;
    ivec2 texel = ivec2(floor(pixel + offset / pixelFootprint(0.0)));
    float reversedDepth = 0.0;
    if (inBounds(texel, undersideRect)) reversedDepth = fetchReversedDepths(undersideDepths, undersideLayout, texel).x;

    float height = reconstructPosition(pixel, reversedDepth).y - groundHeight + (0.015 + 0.03 * softness) * modelSize;
    float areaOverPi = 2.0 * dot(point, point) * radius * radius / float(TAP_COUNT);
    float formFactor = areaOverPi * square(height / (dot(offset, offset) + height * height));
    if (reversedDepth > 0.0) occlusion += formFactor * saturate(1.0 - dot(point, point));
  }
  return saturate(occlusion);
}

// The mean distance from receiver, in shadow map space, to the casters around it. Nearby casters weigh more.
float findBlockerDistance(vec3 receiver, vec3 mapScale) {
  float totalDistance = 0.0;
  float totalWeight = 1e-9;
  for (int i = 0; i < TAP_COUNT; i++) {
    vec2 offset = getDiskPoint(i) * length(getDiskPoint(i));
    vec2 texel = receiver.xy + offset * getGroundSunSpread() * modelSize * mapScale.xy;
    float casterDepth = fetchCasterDepth(ivec2(floor(texel)));
    if (casterDepth > 0.0) {
      float inverseWeight = 0.002 + dot(offset, offset);
      totalDistance += max(casterDepth - receiver.z, 0.0) / mapScale.z / inverseWeight;
      totalWeight += 1.0 / inverseWeight;
    }
  }
  return totalDistance / totalWeight;
}

// The shadow blurs and fades with the distance from its caster.
// Fernando 2005, "Percentage-Closer Soft Shadows".
float computeSunOcclusion(vec3 position) {
  vec3 receiver = (toShadow * vec4(position, 1.0)).xyz;
  vec3 mapScale = getAxisScales(mat4x3(toShadow));
  float blockerDistance = findBlockerDistance(receiver, mapScale);
  float penumbraRadius = getGroundSunSpread() * blockerDistance + 0.02 * softness * modelSize;

  float occlusion = 0.0;
  for (int i = 0; i < TAP_COUNT; i++) {
    vec2 point = getDiskPoint(i);
    float casterDepth = fetchCasterDepth(ivec2(floor(receiver.xy + point * penumbraRadius * mapScale.xy)));
    if (casterDepth > 0.0) occlusion += 2.0 * (1.0 - dot(point, point));
  }
  return saturate(occlusion / float(TAP_COUNT)) * exp(-1.2 * blockerDistance / modelSize);
}

void main() {
  vec2 pixel = vec2(gl_GlobalInvocationID.xy) + 0.5;
  vec3 position = vec3(rayOrigin(pixel).x, groundHeight, rayOrigin(pixel).z);

  float skyVisibility = 1.0 - 0.75 * pow(computeSkyOcclusion(pixel), 1.3);
  float sunVisibility = 1.0 - sunStrength * computeSunOcclusion(position);
  float edgeFade = 1.0 - smoothstep(0.6, 1.0, length(pixel / viewSize * 2.0 - 1.0));
  float opacity = (1.0 - skyVisibility * sunVisibility) * edgeFade;
  imageStore(groundShadow, linearIndex(ivec2(pixel), undersideRect.zw), vec4(opacity));
}
