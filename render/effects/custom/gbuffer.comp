// Writes the G-buffer of a custom effect. Each image has one word per sample, which is 0 where there is no surface.
#include "raster/covered.glsl"
#include "scene/samples.glsl"
#include "material/material.glsl"
#include "light/sphere.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer glimpseDepths;   // reversedDepth
layout(rgba32ui) writeonly uniform uimageBuffer glimpseNormals;  // an octahedral map, in 2 x 16 bits
layout(rgba32ui) writeonly uniform uimageBuffer glimpseAlbedos;  // 8-bit sRGB and alpha
layout(rgba32ui) writeonly uniform uimageBuffer glimpseObjects;  // (object index + 1) << 8 | selector bits
uniform usamplerBuffer selectorBits;                             // by draw
uniform ivec2 resolution;

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel)) return;
  uvec4 ids = fetchIDs(visibilityIDs, visibilityLayout, pixel);
  vec4 reversedDepths = fetchReversedDepths(visibilityDepths, visibilityLayout, pixel);
  PixelSamples samples = loadSamples(pixel, ids, reversedDepths);
  int index = linearIndex(pixel, resolution);

#ifdef GLIMPSE_HAS_DEPTH
  imageStore(glimpseDepths, index, floatBitsToUint(reversedDepths));
#endif
#ifdef GLIMPSE_HAS_OBJECTS
  uvec4 objects;
  UNROLL_4(
    int draw = fetchDrawIndex(samples.remaining[i] ? ids[i] : 0u);
    objects[i] = uint(fetchDraw(draw).object + 1) << 8 | texelFetch(selectorBits, draw).x)
  imageStore(glimpseObjects, index, objects * uvec4(samples.remaining));
#endif

#if defined(GLIMPSE_HAS_NORMALS) || defined(GLIMPSE_HAS_ALBEDO)
  if (!any(samples.remaining)) return;
  uvec4 normals = uvec4(0u);
  uvec4 albedos = uvec4(0u);
  do {
    vec4 sampleMask;
    SurfaceInteraction surface = takeNextSurface(samples, sampleMask);
    normals += uvec4(sampleMask) * max(packUnorm2x16(toOctahedron(surface.normal)), 1u);
#ifdef GLIMPSE_HAS_ALBEDO
    vec3 albedo = saturate(evaluateMaterial(surface).parameters.baseColor.rgb);
    albedos += uvec4(sampleMask) * packUnorm4x8(vec4(toSRGB(albedo), 1.0));
#endif
  } while (any(samples.remaining));
#endif
#ifdef GLIMPSE_HAS_NORMALS
  imageStore(glimpseNormals, index, normals);
#endif
#ifdef GLIMPSE_HAS_ALBEDO
  imageStore(glimpseAlbedos, index, albedos);
#endif
}
