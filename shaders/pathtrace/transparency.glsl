// Traces rays through the surfaces that do not stop them. HAS_ALPHA is defined if any is masked or blended.
#include "material/material.glsl"
#include "pathtrace/hit_surface.glsl"
#include "pathtrace/reversed_faces.glsl"

// The number of surfaces that one ray may pass. It keeps a dispatch within llvmpipe's limit on loop iterations.
const int MAX_TRANSPARENT_HITS = 32;

// Returns the base color and alpha at a surface, at the finest mip level that its footprint allows.
vec4 evaluateBaseColor(SurfaceInteraction surface) {
  Material material;
  material.parameters = fetchMaterialParameters(surface.triangle.draw);
  material.parameters.baseColor *= interpolateVertexColor(surface.triangle, surface.barycentrics);
#ifdef HAS_BASE_COLOR_TEXTURE
  applyBaseColorTexture(material, fetchMaterialHeader(surface.triangle.draw), surface);
#endif
  return material.parameters.baseColor;
}

// Returns the probability that a hit is on the surface, and not in a hole.
float computeOpacity(Hit hit, int draw, float alpha) {
  bool isBlended = (fetchMaterialHeader(draw).flags & MATERIAL_BLENDED) != 0u;
  float opacity = isBlended ? saturate(alpha) : step(fetchMaterialParameters(draw).alphaCutoff, alpha);
  return (hit.flags & TRIANGLE_HAS_ALPHA) != 0u ? opacity : 1.0;
}

// Returns the nearest hit that passes a stochastic alpha test. u is uniform in [0, 1).
Hit findOpaqueHit(Ray ray, bool isCameraRay, float u) {
#ifdef HAS_ALPHA
  Hit hit;
  float transmittance = 1.0;
  for (int i = 0; i < MAX_TRANSPARENT_HITS; i++) {
    hit = traceRayPastReversedCopy(ray, isCameraRay, false);
    if (hit.id == INVALID_ID) break;
    SurfaceInteraction surface = createHitSurface(hit, ray.direction, 0.0);
    transmittance *= 1.0 - computeOpacity(hit, surface.triangle.draw, evaluateBaseColor(surface).a);
    if (transmittance <= u) break;
    advancePastHit(ray, hit);
  }
  return hit;
#else
  return traceRayPastReversedCopy(ray, isCameraRay, false);
#endif
}

// Returns the fraction of light that passes a transmissive surface. It ignores refraction, so that glass casts a tinted
// shadow and not noisy caustics.
vec3 computeShadowTint(SurfaceInteraction surface) {
#ifdef HAS_TRANSMISSION
  MaterialParameters parameters = evaluateMaterial(surface).parameters;
  vec3 baseColor = parameters.baseColor.rgb;
  float reflectance = square((parameters.ior - 1.0) / (parameters.ior + 1.0));
  // A volume has two boundaries.
  vec3 tint = parameters.thickness > 0.0 ? sqrt(baseColor) : baseColor;
  return tint * parameters.transmission * (1.0 - parameters.metallic) * (1.0 - reflectance);
#else
  return vec3(0.0);
#endif
}

// Returns the fraction of light that passes along a shadow ray.
vec3 traceShadowRay(Ray ray) {
#if defined(HAS_ALPHA) || defined(HAS_TRANSMISSION)
  vec3 transmittance = vec3(1.0);
  for (int i = 0; i < MAX_TRANSPARENT_HITS; i++) {
    Hit hit = traceRayPastReversedCopy(ray, false, true);
    if (hit.id == INVALID_ID) return transmittance;
    if ((hit.flags & (TRIANGLE_HAS_ALPHA | TRIANGLE_IS_TRANSMISSIVE)) == 0u) break;

    SurfaceInteraction surface = createHitSurface(hit, ray.direction, 0.0);
    float opacity = computeOpacity(hit, surface.triangle.draw, evaluateBaseColor(surface).a);
    transmittance *= mix(vec3(1.0), computeShadowTint(surface), opacity);
    if (max3(transmittance) == 0.0) break;
    advancePastHit(ray, hit);
  }
  return vec3(0.0);
#else
  return vec3(traceRayPastReversedCopy(ray, false, true).id == INVALID_ID);
#endif
}
