// Continues a path from a surface.
#include "pathtrace/light_sampling.glsl"
#include "pathtrace/path.glsl"
#include "pathtrace/transmission_lobe.glsl"

// A reflection counts as diffuse if its lobe's density is below this.
const float MAX_DIFFUSE_PDF = 4.0;

// Tilts a shading normal so that it faces the viewer.
vec3 bendTowardViewer(vec3 normal, vec3 viewDirection) {
  const float MIN_COSINE = 0.02;
  return normalize(normal + max(MIN_COSINE - dot(normal, viewDirection), 0.0) * viewDirection);
}

// Returns the material of a path's vertex. After a diffuse reflection, sharp lobes are roughened, which turns the
// fireflies of caustics into a soft glow. Kaplanyan and Dachsbacher 2013, "Path Space Regularization".
Material evaluatePathMaterial(SurfaceInteraction surface, Path path) {
  const float MIN_INDIRECT_ROUGHNESS = 0.3;
  Material material = evaluateMaterial(surface);
  material.normal = bendTowardViewer(material.normal, surface.viewDirection);
  material.clearcoatNormal = bendTowardViewer(material.clearcoatNormal, surface.viewDirection);
  float minRoughness = (path.flags & PATH_IS_DIFFUSE) != 0u ? MIN_INDIRECT_ROUGHNESS : 0.0;
  material.parameters.roughness = max(material.parameters.roughness, minRoughness);
  material.parameters.clearcoatRoughness = max(material.parameters.clearcoatRoughness, minRoughness);
  return material;
}

bool isInsideVolume(SurfaceInteraction surface, Material material) {
  return surface.facing < 0.0 && material.parameters.thickness > 0.0 && material.parameters.transmission > 0.0;
}

// The probability with which the reflection lobes are sampled is left out of the densities on both sides of multiple
// importance sampling, whose weights therefore still sum to 1.
void scatterByReflection(inout Path path, SurfaceInteraction surface, BSDF bsdf, vec3 u) {
  BSDFSample result = sampleBSDF(bsdf, u);
  bool isAboveShadingNormal = dot(result.direction, bsdf.specular.normal) >= 0.0;
  path.direction = keepInHemisphere(result.direction, isAboveShadingNormal ? surface.faceNormal : -surface.faceNormal);
  path.throughput *= result.weight;
  path.bsdfPdf = result.pdf;
  path.environmentWeight = computeMISWeight(result.pdf, pdfEnvironment(result.direction));
  path.flags = path.flags & ~PATH_SEES_BACKGROUND | (result.pdf < MAX_DIFFUSE_PDF ? PATH_IS_DIFFUSE : 0u);
}

// Shadow rays pass through transmissive surfaces, so transmission keeps the weights of the path's last reflection.
void scatterByTransmission(inout Path path, TransmissionSample result) {
  path.direction = normalize(result.direction);
  path.throughput *= result.weight;
}

// Returns the index of refraction for a path that refracts. If it depends on the channel, u selects the path's channel.
float selectIOR(inout Path path, MaterialParameters parameters, float u) {
#ifdef HAS_DISPERSION
  if (parameters.dispersion > 0.0 && parameters.thickness > 0.0) {
    if (path.flags < PATH_IS_RED) path.flags |= PATH_IS_RED << min(uint(3.0 * u), 2u);
    return max(dot(getDispersedIORs(parameters), getChannelWeights(path)) / 3.0, 1.0);
  }
#endif
  return max(parameters.ior, 1.0);
}

// Samples the next direction of path. u.xy selects the direction, u.z the lobe and u.w the channel.
void scatter(inout Path path, SurfaceInteraction surface, Material material, BSDF bsdf, vec4 u) {
#ifdef HAS_TRANSMISSION
  // Reflection is oversampled, because glass reflects little but its highlights are bright.
  const float MAX_TRANSMISSION_PROBABILITY = 0.85;
  float transmittedFraction = computeTransmittedFraction(bsdf);
  float probability = min(transmittedFraction, MAX_TRANSMISSION_PROBABILITY);

  if (isInsideVolume(surface, material)) {
    float ior = selectIOR(path, material.parameters, u.w);
    TransmissionSample result = sampleExit(surface, material, ior, u.xyz);
    scatterByTransmission(path, result);
    if (result.isReflected) path.flags &= ~PATH_SEES_BACKGROUND;
  } else if (u.z < probability) {
    float ior = selectIOR(path, material.parameters, u.w);
    scatterByTransmission(path, sampleEntry(surface, material, ior, u.xy));
    path.throughput *= transmittedFraction / probability;
  } else {
    scatterByReflection(path, surface, bsdf, vec3(u.xy, (u.z - probability) / (1.0 - probability)));
    path.throughput /= 1.0 - probability;
  }
#else
  scatterByReflection(path, surface, bsdf, u.xyz);
#endif
  path.origin = offsetRayOrigin(surface, path.direction);
}

// Russian roulette. Returns whether the path continues, and if so compensates its throughput.
bool survivesRoulette(inout Path path, int vertex, float u) {
  const int FIRST_ROULETTE_VERTEX = 3;
  float strength = max3(path.throughput);
  float probability = vertex < FIRST_ROULETTE_VERTEX ? float(strength > 0.0) : saturate(2.0 * strength);
  path.throughput /= max(probability, 1e-20);
  return u < probability;
}
