// Next event estimation with one shadow ray. Each kind of light proposes a sample, and one is selected in proportion to
// its unshadowed contribution. Talbot et al. 2005, "Importance Resampling for Global Illumination".
#include "light/bsdf.glsl"
#include "pathtrace/light_sampling.glsl"
#include "pathtrace/sampler.glsl"
#include "pathtrace/transparency.glsl"

uniform bool castsShadows;  // applies to the light list
uniform float sunSpread;    // the tangent of the sun's angular radius

// The number of the scene's own lights that are proposed at each vertex.
const int MAX_PUNCTUAL_CANDIDATES = 8;

struct LightReservoir {
  LightSample selected;
  vec3 contribution;  // of selected, divided by its selection weight
  float totalWeight;
  float u;  // uniform in [0, 1), and rescaled after each decision so that it stays stratified
};

LightReservoir createLightReservoir(float u) {
  return LightReservoir(LightSample(vec3(0.0, 1.0, 0.0), 0.0, vec3(0.0), 0.0, INVALID_ID), vec3(0.0), 0.0, u);
}

void addCandidate(inout LightReservoir reservoir, LightSample candidate, vec3 contribution) {
  float weight = sum(contribution);
  if (!(weight > 0.0)) return;
  reservoir.totalWeight += weight;
  float probability = weight / reservoir.totalWeight;
  if (reservoir.u < probability) {
    reservoir.selected = candidate;
    reservoir.contribution = contribution / weight;
    reservoir.u /= probability;
  } else {
    reservoir.u = (reservoir.u - probability) / (1.0 - probability);
  }
  reservoir.u = min(reservoir.u, 0.99999994);
}

// Returns the unshadowed contribution of the selected light, with its weight.
vec3 getUnshadowedLight(LightReservoir reservoir) { return reservoir.contribution * reservoir.totalWeight; }

vec3 traceSelectedLight(LightReservoir reservoir, vec3 origin, uint ignoredID) {
  const float END_MARGIN = 0.999;  // keeps the ray from hitting the emitter
  LightSample light = reservoir.selected;
  bool isShadowed = castsShadows || light.pdf > 0.0;
  return traceShadowRay(Ray(origin, light.direction, 0.0, isShadowed ? light.distance * END_MARGIN : 0.0, ignoredID));
}

// Adds a light that a BSDF sample may also hit.
void addBSDFCandidate(inout LightReservoir reservoir, LightSample light, BSDF bsdf) {
  float weight = computeMISWeight(light.pdf, pdfBSDF(bsdf, light.direction));
  addCandidate(reservoir, light, evaluateBSDF(bsdf, light.direction) * light.weight * weight);
}

vec3 estimateDirectLighting(SurfaceInteraction surface, BSDF bsdf, uint id, inout Sampler state) {
  vec2 u = sample2D(state);
  vec2 selectors = sample2D(state);
  LightReservoir reservoir = createLightReservoir(selectors.x);
  addBSDFCandidate(reservoir, sampleEnvironmentLight(u), bsdf);

  LightSample sun = sampleListedLight(0, sunSpread, surface.position, u);
  addCandidate(reservoir, sun, evaluateBSDF(bsdf, sun.direction) * sun.weight);
#ifdef HAS_PUNCTUAL_LIGHTS
  int stride = max((lightCount - 1 + MAX_PUNCTUAL_CANDIDATES - 1) / MAX_PUNCTUAL_CANDIDATES, 1);
  for (int i = 1 + int(selectors.y * float(stride)); i < lightCount; i += stride) {
    LightSample light = sampleListedLight(i, 0.0, surface.position, u);
    addCandidate(reservoir, light, evaluateBSDF(bsdf, light.direction) * light.weight * float(stride));
  }
#endif
#ifdef HAS_EMITTERS
  addBSDFCandidate(reservoir, sampleEmitter(surface.position, u, selectors.y), bsdf);
#endif

  vec3 origin = offsetShadowRayOrigin(surface, reservoir.selected.direction);
  return getUnshadowedLight(reservoir) * traceSelectedLight(reservoir, origin, id);
}
