// Extends each queued path by one vertex: adds the emitted and direct light of its hit to the path's result, samples
// the next ray and traces it. With IS_FIRST_HIT it also writes the denoiser's guides.
// Laine et al. 2013, "Megakernels Considered Harmful: Wavefront Path Tracing on GPUs".
#include "view.glsl"
#include "pathtrace/advance.glsl"
#include "pathtrace/direct_lighting.glsl"
#include "pathtrace/fill_light.glsl"
#include "pathtrace/guides.glsl"
#include "pathtrace/scatter.glsl"

uniform usamplerBuffer paths;
uniform int vertex;  // 1 for the first hit
uniform int maxBounces;
uniform float fogDensity;
uniform float pixelFootprintScale;  // the width of a camera ray's footprint, in pixels

// The angle by which the footprint of a ray widens after a diffuse reflection.
const float DIFFUSE_CONE_SPREAD = 0.05;

vec3 computeEmission(Path path, SurfaceInteraction surface, Material material, BSDF bsdf, float hitDistance) {
  float weight = computeMISWeight(path.bsdfPdf, pdfEmitter(surface, hitDistance));
  return isEmittingSide(surface) ? material.parameters.emissive * bsdf.layerTransmittance * weight : vec3(0.0);
}

// Returns the light that a hit sends along the path, and replaces path with its continuation.
vec3 shadeHit(inout Path path, Hit hit, inout Sampler state, float rouletteSample, out bool continues) {
  bool isDiffuse = (path.flags & PATH_IS_DIFFUSE) != 0u;
  float spread = isDiffuse ? DIFFUSE_CONE_SPREAD : length(rayDirections[0]) * pixelFootprintScale;
  path.coneWidth += spread * hit.distance;
#ifdef IS_FIRST_HIT
  path.coneWidth += length(rayOrigins[0]) * pixelFootprintScale;
#endif
  SurfaceInteraction surface = createHitSurface(hit, path.direction, path.coneWidth);
  Material material = evaluatePathMaterial(surface, path);
  BSDF bsdf = createBSDF(material, surface.viewDirection, 0.0);
  bool isUnlit = (material.flags & MATERIAL_UNLIT) != 0u;
  bool isInside = isInsideVolume(surface, material);
  vec3 baseColor = material.parameters.baseColor.rgb;
  vec3 radiance = vec3(0.0);

#ifdef IS_FIRST_HIT
  writeGuides(path.pathIndex, material, bsdf, hit.distance);
  float fogTransmittance = exp(-fogDensity * hit.distance);
  radiance = sampleFogColor(path.direction) * (1.0 - fogTransmittance);
  path.throughput *= fogTransmittance;
#endif
#ifdef HAS_TRANSMISSION
  if (isInside) path.throughput *= computeVolumeTransmittance(material.parameters, hit.distance);
#endif

  vec3 emitted = isUnlit ? baseColor : computeEmission(path, surface, material, bsdf, hit.distance);
  radiance += clampIndirect(path.throughput * emitted, path, vertex - 1);
#ifdef HAS_FILL_LIGHT
  vec3 fill = computeFillLight(path, material.parameters, hit.distance, vertex > maxBounces);
  if (!isUnlit) radiance += path.throughput * fill;
#endif
  continues = !isUnlit && vertex <= maxBounces;
  vec3 direct = estimateDirectLighting(surface, bsdf, hit.id, state);
  if (continues && !isInside) radiance += clampIndirect(path.throughput * direct, path, vertex);

  vec2 directionSample = sample2D(state);
  scatter(path, surface, material, bsdf, vec4(directionSample, sample2D(state)));
  continues = survivesRoulette(path, vertex, rouletteSample) && continues;
  return radiance;
}

void main() {
  if (GLOBAL_INDEX >= queueSizes[vertex]) return;
  Hit hit;
  Path path = loadPath(paths, GLOBAL_INDEX, hit);
  Sampler state = createSampler(path.pathIndex, vertex);
  float rouletteSample = sample2D(state).y;  // advancePath has used x

  bool continues;
  vec3 channelWeights = getChannelWeights(path);
  vec4 result = discardNonFinite(vec4(shadeHit(path, hit, state, rouletteSample, continues) * channelWeights, 0.0));

  Ray ray = Ray(path.origin, path.direction, 0.0, continues ? MAX_DISTANCE : 0.0, hit.id);
  if (!advancePath(path, ray, vertex + 1) && continues) {
    result += discardNonFinite(shadeMiss(path, vertex) * vec4(getChannelWeights(path), 1.0));
  }
  imageStore(results, path.pathIndex, imageLoad(results, path.pathIndex) + result);
}
