// Samples the three kinds of light: the environment, the light list, and with HAS_EMITTERS emissive triangles.
#include "light/light_list.glsl"
#include "material/material.glsl"
#include "pathtrace/environment_sampling.glsl"
#include "pathtrace/hit_surface.glsl"

uniform usamplerBuffer emitters;
uniform int emitterCount;
uniform float emitterPower;  // the sum of area times strength

struct LightSample {
  vec3 direction;
  float distance;
  vec3 weight;  // radiance / pdf, or the illuminance of a delta light
  float pdf;    // per solid angle, or 0 for a delta light
  uint id;      // the emissive triangle, or INVALID_ID
};

// The power heuristic. Veach and Guibas 1995, "Optimally Combining Sampling Techniques for Monte Carlo Rendering".
float computeMISWeight(float pdf, float otherPdf) { return pdf > 0.0 ? 1.0 / (1.0 + square(otherPdf / pdf)) : 1.0; }

LightSample sampleEnvironmentLight(vec2 u) {
  float pdf;
  vec3 direction = sampleEnvironment(u, pdf);
  return LightSample(direction, MAX_DISTANCE, pdf > 0.0 ? sampleSky(direction) / pdf : vec3(0.0), pdf, INVALID_ID);
}

// spread is the tangent of the light's angular radius.
LightSample sampleListedLight(int index, float spread, vec3 position, vec2 u) {
  IncidentLight incident = getIncidentLight(index, position);
  LightRecord record = loadLightRecord(lights, index * LIGHT_RECORD_ROWS);
  vec2 diskPoint = spread * sqrt(u.y) * vec2(cos(2.0 * PI * u.x), sin(2.0 * PI * u.x));
  vec3 direction = normalize(orthonormalBasis(incident.direction) * vec3(diskPoint, 1.0));
  float lightDistance = record.inverseRange < 0.0 ? MAX_DISTANCE : distance(record.position, position);
  return LightSample(direction, lightDistance, incident.illuminance, 0.0, INVALID_ID);
}

// The solid-angle density with which sampleEmitter returns a point that is seen at a distance.
float pdfEmitter(SurfaceInteraction emitter, float emitterDistance) {
#ifdef HAS_EMITTERS
  float areaPdf = max3(fetchMaterialParameters(emitter.triangle.draw).emissive) / emitterPower;
  return areaPdf * square(emitterDistance) / max(abs(dot(emitter.faceNormal, emitter.viewDirection)), 1e-6);
#else
  return 0.0;
#endif
}

// A single-sided surface emits only from its front.
bool isEmittingSide(SurfaceInteraction surface) {
  return surface.facing > 0.0 || (surface.triangle.flags & DOUBLE_SIDED) != 0u;
}

#ifdef HAS_EMITTERS
uint selectEmitter(float u) {
  int low = 0;
  int high = emitterCount - 1;
  while (low < high) {
    int middle = (low + high) >> 1;
    bool isAbove = loadEmitterRecord(emitters, middle).cumulativeProbability <= u;
    low = isAbove ? middle + 1 : low;
    high = isAbove ? high : middle;
  }
  return loadEmitterRecord(emitters, low).id;
}

LightSample sampleEmitter(vec3 position, vec2 u, float selector) {
  vec2 barycentrics = sqrt(u.x) * vec2(1.0 - u.y, u.y);
  Hit hit = Hit(selectEmitter(selector), 0u, 0.0, barycentrics);
  vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
  vec3 offset = fetchSceneTriangle(hit.id).positions * weights - position;
  vec3 direction = safeNormalize(offset, vec3(0.0, 1.0, 0.0));

  SurfaceInteraction emitter = createHitSurface(hit, direction, 0.0);
  MaterialParameters parameters = evaluateMaterial(emitter).parameters;
  float pdf = pdfEmitter(emitter, length(offset));
  bool isLit = isEmittingSide(emitter) && pdf > 0.0;
  vec3 weight = isLit ? parameters.emissive * parameters.baseColor.a / pdf : vec3(0.0);
  return LightSample(direction, length(offset), weight, pdf, hit.id);
}
#endif
