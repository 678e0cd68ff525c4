// Writes the geometry AOVs of frame.AOV from one sample per pixel. The WRITE_ macros select them.
#include "frame.glsl"
#include "raster/covered.glsl"
#include "scene/screen_surface.glsl"
#include "material/material.glsl"

layout(r32f) writeonly uniform imageBuffer depthImage;
layout(rgba32f) writeonly uniform imageBuffer normalImage;
layout(rgba32f) writeonly uniform imageBuffer albedoImage;
layout(r32ui) writeonly uniform uimageBuffer idImage;
layout(rgba32f) writeonly uniform imageBuffer positionImage;
layout(rgba32f) writeonly uniform imageBuffer roughnessImage;
layout(rgba32ui) writeonly uniform uimageBuffer hitImage;  // the input of output/flow.comp
uniform vec3 cameraForward;

// Returns the normal of evaluateMaterial, without sampling the material's other textures.
vec3 evaluateShadingNormal(SurfaceInteraction surface) {
#ifdef HAS_NORMAL_MAP
  MaterialRecord header = fetchMaterialHeader(surface.triangle.draw);
  if ((header.slots & NORMAL_MAP) != 0u) {
    int index = 0;
    while ((fetchTextureRecord(header, index).slots & NORMAL_MAP) == 0u && index < header.textureCount - 1) index++;
    TextureRecord record = fetchTextureRecord(header, index);
    UVFootprint footprint = computeUVFootprint(record, surface.triangle, surface.barycentrics);
    float scale = fetchMaterialParameters(surface.triangle.draw).normalScale;
    return applyNormalMap(surface, footprint.vertexUVs, sampleTexture(record, footprint).xyz, scale);
  }
#endif
  return surface.normal;
}

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel)) return;
  uint id = fetchIDs(visibilityIDs, visibilityLayout, pixel).x;
  if (id == INVALID_ID) return;
  SurfaceInteraction surface = reconstructSurface(id, vec2(pixel) + 0.5);
  int index = activePixelIndex(pixel);

#ifdef WRITE_DEPTH
  imageStore(depthImage, index, vec4(dot(surface.position - rayOrigin(viewSize * 0.5), cameraForward)));
#endif
#ifdef WRITE_POSITION
  imageStore(positionImage, index, vec4(surface.position, 1.0));
#endif
#ifdef WRITE_HITS
  imageStore(hitImage, index, uvec4(id, floatBitsToUint(surface.barycentrics.value)));
#endif
#if defined(WRITE_ALBEDO) || defined(WRITE_ROUGHNESS)
  Material material = evaluateMaterial(surface);
#endif
#ifdef WRITE_NORMALS
  imageStore(normalImage, index, vec4(evaluateShadingNormal(surface), 1.0));
#endif
#ifdef WRITE_ALBEDO
  imageStore(albedoImage, index, vec4(material.parameters.baseColor.rgb, 1.0));
#endif
#ifdef WRITE_ROUGHNESS
  imageStore(roughnessImage, index, vec4(material.parameters.roughness, material.parameters.metallic, 0.0, 1.0));
#endif
#ifdef WRITE_IDS
  imageStore(idImage, index, uvec4(fetchDraw(surface.triangle.draw).object + 1));
#endif
}
