// Shades one layer of surfaces and accumulates it into the frame's color. Layers arrive from front to back, and
// opacity records for each sample how much the earlier layers hide.
#include "frame.glsl"
#include "raster/covered.glsl"
#include "scene/samples.glsl"
#include "light/shading.glsl"

layout(rgba16f) uniform imageBuffer color;       // premultiplied
layout(rgba16f) uniform imageBuffer opacity;     // four samples for each pixel of tileRect; only if hasLayers
layout(rgba16f) uniform imageBuffer unlitColor;  // the part of color from unlit surfaces; only with HAS_UNLIT_COLOR
uniform ivec4 tileRect;
uniform bool hasLayers;
uniform float sampleWeight;
uniform float fogDensity;  // optical depth per unit of length
uniform usamplerBuffer visibilityOpticalDepths;  // only with MERGES_LAYERS

const float MAX_RADIANCE = 10000.0;

// Returns the premultiplied color of a surface.
vec4 computeSurfaceColor(SurfaceInteraction surface, ivec2 pixel, LightRecord sun, out bool isUnlit) {
  Material material = evaluateMaterial(surface);
  isUnlit = (material.flags & MATERIAL_UNLIT) != 0u;

  Occlusion occlusion = NO_OCCLUSION;
#ifdef HAS_OCCLUSION
  bool isTransparent = material.parameters.baseColor.a < 0.5 || material.parameters.transmission > 0.0;
  occlusion = sampleOcclusion(surface.position, surface.faceNormal, isTransparent);
#endif
  vec4 result = shadeSurface(surface, material, occlusion, sun);

#ifdef HAS_FOG
  float viewDistance = dot(rayOrigin(vec2(pixel)) - surface.position, surface.viewDirection);
  result.rgb = mix(sampleFogColor(-surface.viewDirection) * result.a, result.rgb, exp(-fogDensity * viewDistance));
#endif

  // Extreme material parameters can produce NaN, for which the comparison is false.
  result = mix(vec4(0.0), min(result, MAX_RADIANCE), greaterThan(result, vec4(0.0)));
#ifdef MERGES_LAYERS
  vec4 alphas = fetchMergedAlphas(visibilityOpticalDepths, visibilityLayout, pixel);
  return result * sum(alphas) / max(sum(sign(alphas)), 1.0);  // the mean over the covered samples
#else
  return result * material.parameters.baseColor.a;
#endif
}

// A pixel of 16 samples is shaded once in each quadrant, so textures and highlights are filtered over a quadrant.
void narrowFootprint(inout SurfaceInteraction surface) {
  float areaFraction = 4.0 * sampleWeight;
  surface.barycentrics.dx *= sqrt(areaFraction);
  surface.barycentrics.dy *= sqrt(areaFraction);
  surface.normalVariance *= areaFraction;
}

// A pixel while its surfaces are being shaded.
struct PendingPixel {
  int nextRunIndex;
  PixelSamples samples;  // those that earlier layers hide do not remain
  vec4 transmittance;
  vec4 total, unlitTotal;
};

int getTileIndex(ivec2 pixel) { return linearIndex(pixel - tileRect.xy, tileRect.zw - tileRect.xy); }

// Moves to the next pixel of the run that has a visible sample. If there is none, no sample remains.
void loadNextPixel(inout PendingPixel pixel) {
  ivec2 position;
  uvec4 ids;
  do {
    bool exists = findPixelInRun(pixel.nextRunIndex, position) && pixel.nextRunIndex < getRunLength();
    ids = exists ? fetchIDs(visibilityIDs, visibilityLayout, position) : uvec4(INVALID_ID);
    pixel.transmittance = hasLayers && exists ? 1.0 - imageLoad(opacity, getTileIndex(position)) : vec4(1.0);
    ids = mix(uvec4(INVALID_ID), ids, greaterThan(pixel.transmittance, vec4(0.0)));
  } while (++pixel.nextRunIndex < getRunLength() && ids == uvec4(INVALID_ID));

  pixel.samples = loadSamples(position, ids, fetchReversedDepths(visibilityDepths, visibilityLayout, position));
  pixel.total = vec4(0.0);
  pixel.unlitTotal = vec4(0.0);
}

void shadeNextSurface(inout PendingPixel pixel, LightRecord sun) {
  vec4 sampleMask;
  SurfaceInteraction surface = takeNextSurface(pixel.samples, sampleMask);
  narrowFootprint(surface);
  bool isUnlit;
  vec4 surfaceColor = computeSurfaceColor(surface, pixel.samples.pixel, sun, isUnlit);
  vec4 contribution = surfaceColor * dot(sampleMask, pixel.transmittance) * sampleWeight;
  pixel.total += contribution;
  pixel.unlitTotal += isUnlit ? contribution : vec4(0.0);
  pixel.transmittance *= 1.0 - sampleMask * surfaceColor.a;
}

void storePixel(PendingPixel pixel) {
  int colorIndex = activePixelIndex(pixel.samples.pixel);
  imageStore(color, colorIndex, imageLoad(color, colorIndex) + pixel.total);
#ifdef HAS_UNLIT_COLOR
  imageStore(unlitColor, colorIndex, imageLoad(unlitColor, colorIndex) + pixel.unlitTotal);
#endif
  if (hasLayers) imageStore(opacity, getTileIndex(pixel.samples.pixel), 1.0 - pixel.transmittance);
}

// One loop covers both pixels and their surfaces, so a SIMD lane that has finished a pixel starts its next one while
// other lanes shade a second surface. Aila and Laine 2009, "Understanding the Efficiency of Ray Traversal on GPUs".
void main() {
  PendingPixel pixel;
  pixel.nextRunIndex = 0;
  loadNextPixel(pixel);
  if (!any(pixel.samples.remaining)) return;

  LightRecord sun = fetchLight(0);
  do {
    shadeNextSurface(pixel, sun);
    if (!any(pixel.samples.remaining)) {
      storePixel(pixel);
#if SOFTWARE
      loadNextPixel(pixel);
#endif
    }
  } while (any(pixel.samples.remaining));
}
