// Screen-space transmission: refracts and blurs an image of the scene behind the transmissive surfaces.
#include "view.glsl"
#include "material/material.glsl"
#include "light/backdrop.glsl"
#include "light/environment.glsl"

uniform samplerBuffer backdrop;
uniform vec2 backdropLODRange;  // at roughness 0 and 1
uniform int backdropMaxLevel;
uniform bool hasBackdrop, showSky;
uniform vec3 backgroundColor;  // white if the background is transparent

vec4 sampleBackdropLevel(vec2 uv, int level) {
  vec2 position = saturate(uv) * vec2(backdropSize) / float(1 << level) - 0.5;
  ivec2 first = ivec2(floor(position));
  vec2 weight = position - vec2(first);
  mat4 texels;
  UNROLL_4(texels[i] = texelFetch(backdrop, getBackdropIndex(level, first + ivec2(i & 1, i >> 1))))
  return mix(mix(texels[0], texels[1], weight.x), mix(texels[2], texels[3], weight.x), weight.y);
}

// Filters trilinearly. Smooth glass reads only level 0, and the loop lets llvmpipe skip the other level.
vec4 sampleBackdrop(vec2 uv, float roughness) {
  if (!hasBackdrop) return vec4(0.0);
  float lod = clamp(mix(backdropLODRange.x, backdropLODRange.y, roughness), 0.0, float(backdropMaxLevel));
  vec4 color = vec4(0.0);
  int level = int(lod);
  do {
    color += sampleBackdropLevel(uv, level) * (1.0 - abs(lod - float(level)));
  } while (float(level++) < lod);
  return color;
}

// Returns the transmitted radiance for one index of refraction, and in alpha the coverage of the background.
vec4 sampleRefraction(SurfaceInteraction surface, Material material, float ior, float thickness) {
  vec3 refracted = refract(-surface.viewDirection, material.normal, 1.0 / max(ior, 1.0));
  // An index of refraction of 1 does not bend light, so it does not blur either.
  float roughness = material.parameters.roughness * saturate(ior * 2.0 - 2.0);
  vec4 exitPoint = viewProjection * vec4(surface.position + refracted * thickness, 1.0);
  vec4 sceneColor = sampleBackdrop(exitPoint.xy / (exitPoint.w * viewSize), roughness);

  vec3 background = backgroundColor;
  if (showSky) background = sampleRadiance(thickness > 0.0 ? refracted : -surface.viewDirection, roughness);
  return vec4(sceneColor.rgb + (1.0 - sceneColor.a) * background, 1.0 - sceneColor.a);
}

// Returns the transmitted radiance, and in alpha the fraction of the background that passes through unchanged.
vec4 computeTransmittedLight(SurfaceInteraction surface, Material material, vec3 tint) {
  MaterialParameters parameters = material.parameters;
  float thickness = parameters.thickness * length(surface.triangle.objectToScene[0]);

  // The Beer-Lambert law.
  vec3 absorption = -log(max(parameters.attenuationColor, 1e-6)) / parameters.attenuationDistance;
  tint *= exp(-absorption * thickness);

#ifdef HAS_DISPERSION
  // Each iteration sets its own channel and the later ones, so one suffices without dispersion.
  vec3 iors = getDispersedIORs(parameters);
  vec4 refraction = vec4(1.0);
  int channel = 0;
  do {
    vec4 value = sampleRefraction(surface, material, iors.x, thickness);
    refraction.rgb = mix(value.rgb, refraction.rgb, lessThan(ivec3(0, 1, 2), ivec3(channel)));
    refraction.a = min(refraction.a, value.a);
    iors.xy = iors.yz;
  } while (++channel < (parameters.dispersion > 0.0 ? 3 : 1));
#else
  vec4 refraction = sampleRefraction(surface, material, parameters.ior, thickness);
#endif

  // Alpha can represent only the colorless part of the transmittance. The remainder is added as color.
  float neutralFraction = showSky ? 0.0 : min3(tint) * refraction.a;
  return vec4(tint * refraction.rgb - neutralFraction * backgroundColor, neutralFraction);
}
