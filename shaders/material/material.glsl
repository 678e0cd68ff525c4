// Evaluates the parameters and textures of a material at a surface point. The HAS_ macros of scene.MaterialFeatures
// select the code that is compiled.
#include "scene/surface.glsl"
#include "material/texture.glsl"

struct Material {
  MaterialParameters parameters;  // multiplied by textures and the vertex color
  uint flags;                     // MATERIAL_ flags
  vec3 normal, clearcoatNormal;   // with normal maps applied
  float occlusion;                // the ambient visibility from the occlusion map
  vec3 anisotropyDirection;       // in which highlights stretch; 0 if the surface has no tangent
};

// The indices of refraction for red, green and blue, as KHR_materials_dispersion recommends.
vec3 getDispersedIORs(MaterialParameters parameters) {
  return parameters.ior + vec3(-0.025, 0.0, 0.025) * (parameters.ior - 1.0) * parameters.dispersion;
}

// The tangent, bitangent and normal of the front face. Without vertex tangents, they come from vertexUVs.
mat3 computeTangentFrame(SurfaceInteraction surface, mat3x2 vertexUVs) {
  SceneTriangle triangle = surface.triangle;
  vec3 normal = surface.normal * surface.facing;

  vec3 edge1 = triangle.positions[1] - triangle.positions[0];
  vec3 edge2 = triangle.positions[2] - triangle.positions[0];
  vec2 uvEdge1 = vertexUVs[1] - vertexUVs[0];
  vec2 uvEdge2 = vertexUVs[2] - vertexUVs[0];
  float uvWinding = sign(uvEdge1.x * uvEdge2.y - uvEdge1.y * uvEdge2.x);
  vec3 tangent = (edge1 * uvEdge2.y - edge2 * uvEdge1.y) * uvWinding;
  // In glTF, v points down and the green channel of a normal map points up.
  float bitangentSign = -uvWinding * dot(cross(edge1, edge2), normal) < 0.0 ? -1.0 : 1.0;

  int tangentOffset = fetchDraw(triangle.draw).tangents;
  if (tangentOffset != INVALID_OFFSET) {
    vec4 vertexTangent =
        interpolateVec4Attribute(tangentOffset, triangle.vertexIndices, surface.barycentrics.value, vec4(0.0));
    tangent = triangle.objectToScene * vertexTangent.xyz;
    bitangentSign = vertexTangent.w * triangle.handedness < 0.0 ? -1.0 : 1.0;
  }

  tangent = safeNormalize(tangent - normal * dot(normal, tangent), vec3(0.0));
  return mat3(tangent, cross(normal, tangent) * bitangentSign, normal);
}

// Perturbs the surface normal by a normal map's value.
vec3 applyNormalMap(SurfaceInteraction surface, mat3x2 vertexUVs, vec3 value, float scale) {
  mat3 frame = computeTangentFrame(surface, vertexUVs);
  return safeNormalize(frame * ((value * 2.0 - 1.0) * vec3(scale, scale, 1.0)), frame[2]) * surface.facing;
}

// Returns a direction of tangent space in scene space, after rotating it by angle.
vec3 computeAnisotropyDirection(SurfaceInteraction surface, vec2 direction, float angle) {
  int offset = fetchDraw(surface.triangle.draw).firstUVSet;
  mat3x2 vertexUVs = mat3x2(0.0);
  if (offset != INVALID_OFFSET) vertexUVs = fetchVec2Attribute(offset, surface.triangle.vertexIndices);
  mat2 rotation = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  return computeTangentFrame(surface, vertexUVs) * vec3(rotation * direction, 0.0);
}

// The textures of a material at a surface point.
struct SampledTextures {
  TextureSamples samples;
  mat3x2 normalUVs, clearcoatNormalUVs;  // the vertex UVs of the normal maps
};

// The loop only samples. Decoding happens afterwards, because llvmpipe would execute it in every iteration.
SampledTextures sampleAllTextures(MaterialRecord header, SurfaceInteraction surface) {
  UVFootprint footprint = computeUVFootprint(fetchTextureRecord(header, 0), surface.triangle, surface.barycentrics);
  SampledTextures textures = SampledTextures(getDefaultTextureSamples(), footprint.vertexUVs, footprint.vertexUVs);

  for (int i = 0; i < header.textureCount; i++) {
    TextureRecord record = fetchTextureRecord(header, i);
#ifdef HAS_PER_TEXTURE_UV
    footprint = computeUVFootprint(record, surface.triangle, surface.barycentrics);
    if ((record.slots & NORMAL_MAP) != 0u) textures.normalUVs = footprint.vertexUVs;
    if ((record.slots & CLEARCOAT_NORMAL_MAP) != 0u) textures.clearcoatNormalUVs = footprint.vertexUVs;
#endif
    storeTextureSample(textures.samples, record.slots, sampleTexture(record, footprint));
  }
  return textures;
}

void applyAllTextures(inout Material material, MaterialRecord header, SurfaceInteraction surface) {
  SampledTextures textures = sampleAllTextures(header, surface);
  TextureSamples samples = textures.samples;
  applyTextureSamples(material.parameters, samples);

  // The remaining slots do not multiply a parameter.
  material.occlusion = mix(1.0, samples.occlusionMap.r, material.parameters.occlusionStrength);
  if ((header.slots & NORMAL_MAP) != 0u) {
    float scale = material.parameters.normalScale;
    material.normal = applyNormalMap(surface, textures.normalUVs, samples.normalMap.xyz, scale);
  }
#ifdef HAS_CLEARCOAT
  if ((header.slots & CLEARCOAT_NORMAL_MAP) != 0u) {
    vec3 value = samples.clearcoatNormalMap.xyz;
    float scale = material.parameters.clearcoatNormalScale;
    material.clearcoatNormal = applyNormalMap(surface, textures.clearcoatNormalUVs, value, scale);
  }
#endif
#ifdef HAS_IRIDESCENCE
  material.parameters.iridescenceThickness = mix(material.parameters.iridescenceMinThickness,
                                                 material.parameters.iridescenceThickness,
                                                 samples.iridescenceThicknessMap.g);
#endif
#ifdef HAS_ANISOTROPY
  if ((header.slots & ANISOTROPY_MAP) != 0u) material.anisotropyDirection.xy = samples.anisotropyMap.rg * 2.0 - 1.0;
#endif
#ifdef HAS_SPECULAR
  if ((header.flags & MATERIAL_SPECULAR_GLOSSINESS) != 0u) {
    material.parameters.roughness = 1.0 - (1.0 - material.parameters.roughness) * samples.specularColorMap.a;
  }
#endif
}

void applyBaseColorTexture(inout Material material, MaterialRecord header, SurfaceInteraction surface) {
  TextureRecord record = fetchTextureRecord(header, 0);
  if ((header.slots & BASE_COLOR_MAP) != 0u) {
    vec4 value = sampleTexture(record, computeUVFootprint(record, surface.triangle, surface.barycentrics));
    material.parameters.baseColor *= vec4(fromSRGB(value.rgb), value.a);
  }
}

Material evaluateMaterial(SurfaceInteraction surface) {
  MaterialRecord header = fetchMaterialHeader(surface.triangle.draw);

  Material material;
  material.parameters = fetchMaterialParameters(surface.triangle.draw);
  material.parameters.baseColor *= interpolateVertexColor(surface.triangle, surface.barycentrics);
  material.flags = header.flags;
  material.normal = surface.normal;
  material.clearcoatNormal = surface.normal;
  material.occlusion = 1.0;
  material.anisotropyDirection = vec3(1.0, 0.0, 0.0);  // in tangent space until the textures are applied

  // glTF recommends drawing points and lines without normals unlit.
  bool isUnlit = (surface.triangle.flags & (POINT_OR_LINE | HAS_VERTEX_NORMALS)) == POINT_OR_LINE;
  if (isUnlit) material.flags |= MATERIAL_UNLIT;

#if defined(HAS_OTHER_TEXTURES)
  applyAllTextures(material, header, surface);
#elif defined(HAS_BASE_COLOR_TEXTURE)
  applyBaseColorTexture(material, header, surface);
#endif
#ifdef HAS_ANISOTROPY
  material.anisotropyDirection =
      computeAnisotropyDirection(surface, material.anisotropyDirection.xy, material.parameters.anisotropyRotation);
#endif

  bool isBlended = (material.flags & MATERIAL_BLENDED) != 0u;
  material.parameters.baseColor.a = isBlended ? saturate(material.parameters.baseColor.a) : 1.0;
  return material;
}
