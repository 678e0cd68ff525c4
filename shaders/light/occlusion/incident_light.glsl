// Combines the environment's light with the light that occluders reflect.
#include "light/ambient_occlusion.glsl"
#include "light/environment.glsl"

// The mean radiance that arrives in the diffuse lobe and in the specular lobe.
struct AmbientLight {
  vec3 irradiance, reflection;
};

// open is the light without occluders, and albedo that of all lobes. mapVisibility is the visibility of both lobes in
// the material's occlusion map. It describes the same occluders, so the darker result applies.
AmbientLight occludeAmbientLight(
    AmbientLight open, Occlusion occlusion, vec3 albedo, float roughness, vec2 mapVisibility) {
  vec3 occluderRadiance = occlusion.occluderRadiance * environmentIntensity;
  float diffuseness = square(roughness);
  vec3 irradiance = open.irradiance * occlusion.diffuse + occluderRadiance * occlusion.occluderCoverage.x;
  vec3 reflection = open.reflection * mix(occlusion.specular, occlusion.diffuse, diffuseness) +
                    occluderRadiance * mix(occlusion.occluderCoverage.y, occlusion.occluderCoverage.x, diffuseness);
  vec3 maxIrradiance = max(open.irradiance, irradiance) * mapVisibility.x;
  vec3 maxReflection = max(open.reflection, reflection) * mapVisibility.y;

  // Nearby occluders resemble the surface in albedo and in illumination, so the bounces between them form a geometric
  // series. Stewart and Langer 1997, "Towards Accurate Recovery of Shape from Shading under Diffuse Lighting".
  const float MAX_ALBEDO = 0.75;  // keeps the shape of a white surface under fill light
  vec3 returned = min(albedo, MAX_ALBEDO) * (1.0 - occlusion.contact);
  irradiance *= occlusion.contact / (1.0 - returned);
  reflection = reflection * occlusion.contact + irradiance * returned;
  return AmbientLight(min(irradiance, maxIrradiance), min(reflection, maxReflection));
}
