// Shades the occluded samples of one layer of the targets. HAS_LAVA adds the lava lamp material, and SHOW_NOISE
// replaces every material with its noise.
#include "raster/covered.glsl"
#include "scene/samples.glsl"
#include "coverage.glsl"
#include "lava.glsl"
#include "occluders.glsl"

uniform usamplerBuffer occluderIDs;
uniform usamplerBuffer drawTargets;  // the target index of each draw, or INVALID_ID
uniform float sampleWeight;
uniform bool isFrontLayer;    // the layer defines the silhouette of the targets
uniform bool isNearestLayer;  // the layer is the nearest one that can be occluded
uniform bool isPeeledLayer;   // the layer is behind that one
uniform bool hasLayers;       // the tile has peeled layers
uniform ivec4 tileRect;

layout(rgba16f) uniform imageBuffer highlight;  // premultiplied
layout(rg32ui) uniform uimageBuffer coverageImage;
layout(rgba16f) uniform imageBuffer transmittance;  // of the previous layers, for each sample of tileRect
layout(r32ui) writeonly uniform uimageBuffer highlightFlag;

uint fetchTargetIndex(int draw) { return texelFetch(drawTargets, draw).x; }

float computeFresnel(SurfaceInteraction surface, float power) {
  // Some exporters leave the normals in other axes than the positions, which would make a whole character glow.
  float agreement = smoothstep(0.35, 0.6, dot(surface.normal, surface.faceNormal));
  vec3 normal = normalize(mix(surface.faceNormal, surface.normal, agreement));
  return pow(max(1.0 - saturate(dot(normal, surface.viewDirection)), 1e-6), power);
}

// Returns a premultiplied color.
vec4 shadeHighlight(SurfaceInteraction surface, Style style, Target target) {
#ifdef SHOW_NOISE
  return vec4(vec3(sampleNoise(surface, style, target).x), 1.0);
#else
  float fresnel = computeFresnel(surface, style.fresnelPower);
  float alpha = style.material == MATERIAL_FRESNEL ? fresnel : 1.0;
  float emission = alpha * alpha;
#ifdef HAS_LAVA
  if (style.material == MATERIAL_LAVA_LAMP) {
    alpha = computeBandCoverage(sampleNoise(surface, style, target), style);
    emission = alpha;
  }
#endif
  vec4 material = vec4(style.color * style.intensity * emission, alpha);
  float fill = isNearestLayer ? style.fill : 0.0;
  return (material + (1.0 - alpha) * vec4(style.color, 1.0) * fill) * style.opacity;
#endif
}

// Returns the samples that are behind an occluder that is not itself a target.
bvec4 findOccludedSamples(ivec2 pixel, vec4 reversedDepths) {
  uvec4 ids = fetchIDs(occluderIDs, occluderLayout, pixel);
  vec4 depths = fetchOccluderDepths(pixel);
  bvec4 result;
  for (int i = 0; i < 4; i++) {
    bool isBehind = isOccluded(reversedDepths[i], depths[i]);
    result[i] = isBehind && fetchTargetIndex(fetchDrawIndex(isBehind ? ids[i] : 0u)) == INVALID_ID;
  }
  return result;
}

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel)) return;
  PixelSamples samples = loadSamples(pixel, fetchIDs(visibilityIDs, visibilityLayout, pixel),
                                     fetchReversedDepths(visibilityDepths, visibilityLayout, pixel));
  int index = highlightIndex(pixel);
  Coverage coverage = unpackCoverage(imageLoad(coverageImage, index));
  if (isFrontLayer) coverage.total += sum(vec4(samples.remaining)) * sampleWeight;

  bvec4 isShaded = bvec4(isNearestLayer || isPeeledLayer);
  samples.remaining = maskAnd(findOccludedSamples(pixel, samples.reversedDepths), isShaded);
  if (isNearestLayer) coverage.occluded += sum(vec4(samples.remaining)) * sampleWeight;
  if (any(samples.remaining)) imageStore(highlightFlag, 0, uvec4(1u));

  int tileIndex = linearIndex(pixel - tileRect.xy, tileRect.zw - tileRect.xy);
  vec4 sampleTransmittance = vec4(1.0);
  if (isPeeledLayer) sampleTransmittance = imageLoad(transmittance, tileIndex);

  vec4 pixelColor = vec4(0.0);
  while (any(samples.remaining)) {
    vec4 sampleMask;
    SurfaceInteraction surface = takeNextSurface(samples, sampleMask);
    Target target = loadTarget(int(fetchTargetIndex(surface.triangle.draw)));
    vec4 color = shadeHighlight(surface, loadStyle(target.groupIndex), target);
    color = mix(vec4(0.0), color, greaterThan(color, vec4(0.0)));  // removes the NaN of a degenerate mesh

    pixelColor += color * dot(sampleMask, sampleTransmittance) * sampleWeight;
    sampleTransmittance *= 1.0 - sampleMask * color.a;
    if (isNearestLayer) coverage.groupIndex = target.groupIndex;
  }

  imageStore(highlight, index, imageLoad(highlight, index) + pixelColor);
  imageStore(coverageImage, index, packCoverage(coverage));
  if (hasLayers) imageStore(transmittance, tileIndex, sampleTransmittance);
}
