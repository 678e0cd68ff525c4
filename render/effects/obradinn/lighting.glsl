// The lighting model. All intensities are relative to the sun's.
#include "scene/surface.glsl"
#include "light/ambient_occlusion.glsl"
#include "light/shadow_atlas.glsl"

uniform float ambient, fill, specular, shininess;
uniform vec3 falloffCenter;
uniform float falloffRadius, falloffStops;

const float SHADOW_FILTER_RADIUS = 2.0;
const float SUN_ILLUMINANCE = 2.0;  // to which punctual lights are relative

vec3 evaluateBlinnPhong(SurfaceInteraction surface, vec3 albedo, vec3 lightDirection) {
  float NoL = dot(surface.normal, lightDirection);
  float NoH = dot(surface.normal, safeNormalize(lightDirection + surface.viewDirection, surface.normal));
  return NoL > 0.0 ? albedo * NoL + specular * pow(max(NoH, 1e-6), shininess) : vec3(0.0);
}

bool isInSunShadow(SurfaceInteraction surface) {
  if (dot(surface.normal, sunDirection) <= 0.0) return true;
  return sampleShadowMap(surface.position, surface.faceNormal, SHADOW_FILTER_RADIUS) < 0.5;
}

// The fill light comes from the sun's direction and casts no shadow, so planes differ in tone where the sun does not
// reach. It is Valve's half-Lambert term (Mitchell et al. 2006, "Shading in Valve's Source Engine").
float computeIndirectLight(vec3 normal) { return ambient + fill * square(0.5 + 0.5 * dot(normal, sunDirection)); }

// The fraction of the indirect light that nearby surfaces do not block.
float computeAmbientVisibility(SurfaceInteraction surface) {
#ifdef HAS_OCCLUSION
  Occlusion occlusion = sampleOcclusion(surface.position, surface.faceNormal, false);
  return occlusion.diffuse * occlusion.contact;
#else
  return 1.0;
#endif
}

// The factor on the sun and the indirect light. It gives a flat surface a gradient, as the lamps in the game do, so
// that the tone curve can divide any scene.
float computeFalloff(vec3 position) {
  vec3 offset = (position - falloffCenter) / falloffRadius;
  return exp2(-falloffStops * (1.0 - 1.0 / (1.0 + dot(offset, offset))));
}

// The radiance due to the punctual lights of the scene and the request.
vec3 evaluatePunctualLights(SurfaceInteraction surface, vec3 albedo) {
  vec3 total = vec3(0.0);
  // The loops are separate because llvmpipe would execute the shadow lookup for every light.
  int index = 1;
#ifdef HAS_SHADOW_ATLAS
  for (; index <= shadowedLightCount; index++) {
    IncidentLight light = getIncidentLight(index, surface.position);
    float visibility = step(0.5, sampleShadowAtlas(light, surface.position, surface.faceNormal));
    total += visibility * luminance(light.illuminance) * evaluateBlinnPhong(surface, albedo, light.direction);
  }
#endif
#ifdef HAS_PUNCTUAL_LIGHTS
  for (; index < lightCount; index++) {
    IncidentLight light = getIncidentLight(index, surface.position);
    total += luminance(light.illuminance) * evaluateBlinnPhong(surface, albedo, light.direction);
  }
#endif
  return total / SUN_ILLUMINANCE;
}
