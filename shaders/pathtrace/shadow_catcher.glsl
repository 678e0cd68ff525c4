// An invisible ground plane that only camera rays hit. Its alpha is the fraction of its light that is blocked.
#include "light/edge_fade.glsl"
#include "light/ground_softness.glsl"
#include "pathtrace/direct_lighting.glsl"

uniform float groundHeight;

// Returns an estimate of that fraction where ray meets the plane, or 0 if it does not.
float estimateGroundShadow(Ray ray, inout Sampler state) {
  const vec3 UP = vec3(0.0, 1.0, 0.0);
  bool hitsGround = ray.direction.y < -1e-6 && ray.origin.y > groundHeight;
  vec3 position = ray.origin + ray.direction * (groundHeight - ray.origin.y) / min(ray.direction.y, -1e-6);

  vec2 u = sample2D(state);
  LightReservoir reservoir = createLightReservoir(sample2D(state).x);
  LightSample environment = sampleEnvironmentLight(u);
  LightSample sun = sampleListedLight(0, getGroundSunSpread(), position, u);
  addCandidate(reservoir, environment, environment.weight * saturate(environment.direction.y));
  addCandidate(reservoir, sun, sun.weight * saturate(sun.direction.y));
  if (!hitsGround) reservoir = createLightReservoir(0.0);

  vec3 blocked = getUnshadowedLight(reservoir) * (1.0 - traceSelectedLight(reservoir, position, INVALID_ID));
  vec3 irradiance = PI * sampleIrradiance(UP) + sun.weight * saturate(sun.direction.y);
  return sum(blocked) / max(sum(irradiance), 1e-6);
}
