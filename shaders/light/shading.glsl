// The rasterizer's estimate of the radiance that leaves a surface: direct, environment and transmitted light.
#include "light/ambient_occlusion.glsl"
#include "light/bsdf.glsl"
#include "light/environment_lighting.glsl"
#include "light/light_list.glsl"
#include "light/shadow_atlas.glsl"
#include "light/transmission.glsl"

// The face normal on the side from which the surface receives light.
vec3 getLitNormal(SurfaceInteraction surface, BSDF bsdf, vec3 lightDirection) {
#ifdef HAS_DIFFUSE_TRANSMISSION
  if (bsdf.diffuseTransmission > 0.0 && dot(surface.faceNormal, lightDirection) < 0.0) return -surface.faceNormal;
#endif
  return surface.faceNormal;
}

vec3 computeDirectLighting(SurfaceInteraction surface, BSDF bsdf, Occlusion occlusion, LightRecord sunRecord) {
  IncidentLight sun = getDirectionalLight(sunRecord);
  float sunVisibility = 1.0;
  if (sun.shadowIndex != NO_SHADOW) {
    vec3 litNormal = getLitNormal(surface, bsdf, sun.direction);
    float softWeight = litNormal == surface.faceNormal ? occlusion.softShadowWeight : 0.0;
    float sharpShadow = sampleShadowMap(surface.position, litNormal, MAX_SHADOW_FILTER_RADIUS);
    sunVisibility = mix(sharpShadow, occlusion.softShadow, softWeight);
  }
  vec3 radiance = evaluateBSDF(bsdf, sun.direction) * sun.illuminance * sunVisibility;

  // The loops are separate because llvmpipe would execute the shadow lookup for every light.
  int index = 1;
#ifdef HAS_SHADOW_ATLAS
  for (; index <= shadowedLightCount; index++) {
    IncidentLight light = getIncidentLight(index, surface.position);
    float visibility = sampleShadowAtlas(light, surface.position, getLitNormal(surface, bsdf, light.direction));
    radiance += evaluateBSDF(bsdf, light.direction) * light.illuminance * visibility;
  }
#endif
#ifdef HAS_PUNCTUAL_LIGHTS
  for (; index < lightCount; index++) {
    IncidentLight light = getIncidentLight(index, surface.position);
    radiance += evaluateBSDF(bsdf, light.direction) * light.illuminance;
  }
#endif
  return radiance;
}

// Returns the radiance toward the viewer, and in alpha the fraction of the background that the surface hides.
vec4 shadeSurface(SurfaceInteraction surface, Material material, Occlusion occlusion, LightRecord sun) {
  BSDF bsdf = createBSDF(material, surface.viewDirection, surface.normalVariance);
  vec3 emitted = material.parameters.emissive * bsdf.layerTransmittance;
  vec3 direct = computeDirectLighting(surface, bsdf, occlusion, sun);
  vec3 environment = computeEnvironmentLighting(bsdf, material.occlusion, occlusion);
  vec4 color = vec4(emitted + direct + environment, 1.0);

#ifdef HAS_TRANSMISSION
  if (bsdf.transmission > 0.0) {
    vec3 tint = computeDirectionalAlbedo(bsdf).diffuse * bsdf.transmission;
    vec4 transmitted = computeTransmittedLight(surface, material, tint) * bsdf.layerTransmittance;
    color += vec4(transmitted.rgb, -transmitted.a);
  }
#endif
  return (material.flags & MATERIAL_UNLIT) != 0u ? vec4(material.parameters.baseColor.rgb, 1.0) : color;
}
