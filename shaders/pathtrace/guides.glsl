// Writes the denoiser's guides for the first hit of a path.
#include "light/environment_lighting.glsl"

layout(rgba32f) writeonly uniform imageBuffer guides;  // for each path, albedo and coverage, then normal and depth

// Returns the albedo as the environment lights it without occlusion, relative to the environment's brightness. The
// denoiser filters radiance divided by this, which keeps highlights and normal maps as well as texture detail.
// Heitz et al. 2018, "Combining Analytic Direct Illumination and Stochastic Shadows".
vec3 computeLitAlbedo(Material material, BSDF bsdf) {
  const float UNIFORM_FRACTION = 0.25;  // stands for the light of lamps and of other surfaces
  const vec3 UP = vec3(0.0, 1.0, 0.0);
  float brightness = 0.5 * luminance(sampleIrradiance(UP) + sampleIrradiance(-UP));
  vec3 albedo = material.parameters.baseColor.rgb;
  vec3 lit = computeEnvironmentLighting(bsdf, 1.0, NO_OCCLUSION) / brightness + albedo * bsdf.transmission;
  bool isLit = (material.flags & MATERIAL_UNLIT) == 0u && brightness > 0.0 && all(lessThan(abs(lit), vec3(1e4)));
  return isLit ? mix(lit, albedo, UNIFORM_FRACTION) : albedo;
}

// The depth of an unlit surface is negated. One NaN would erase every pixel that the denoiser's kernel reaches.
void writeGuides(int pathIndex, Material material, BSDF bsdf, float depth) {
  vec3 albedo = computeLitAlbedo(material, bsdf) + saturate(material.parameters.emissive);
  imageStore(guides, 2 * pathIndex, discardNonFinite(vec4(albedo, 1.0)));
  bool isUnlit = (material.flags & MATERIAL_UNLIT) != 0u;
  imageStore(guides, 2 * pathIndex + 1, discardNonFinite(vec4(material.normal, isUnlit ? -depth : depth)));
}
