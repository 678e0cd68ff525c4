// Anisotropic sampling of a material's textures.
#include "scene/scene_triangle.glsl"
#include "material/table.glsl"
#include "material/texels.glsl"

// A texture coordinate and its derivatives.
struct UVFootprint {
  vec2 uv, dx, dy;
  mat3x2 vertexUVs;  // before the texture's transform
};

UVFootprint computeUVFootprint(TextureRecord record, SceneTriangle triangle, Barycentrics barycentrics) {
  // Dynamic indexing is slow on llvmpipe.
  ivec4 offsets = fetchDraw(triangle.draw).uvSets;
  ivec2 pair = record.uvSet < 2 ? offsets.xy : offsets.zw;
  int offset = (record.uvSet & 1) == 0 ? pair.x : pair.y;
  mat3x2 vertexUVs = offset == INVALID_OFFSET ? mat3x2(0.0) : fetchVec2Attribute(offset, triangle.vertexIndices);

  mat3x2 transform = transpose(mat2x3(record.transformU, record.transformV));
  mat3x2 uvs = mat2(transform) * vertexUVs;
  return UVFootprint(uvs * barycentrics.value + transform[2], uvs * barycentrics.dx, uvs * barycentrics.dy, vertexUVs);
}

// The coordinate of one of probeCount probes that are spaced evenly along axis.
vec2 getProbeUV(vec2 center, vec2 axis, int index, float probeCount) {
  return center + axis * ((float(index) + 0.5) / probeCount - 0.5);
}

// Averages trilinear probes along the major axis of the footprint. An sRGB texture is returned encoded.
// McCormack et al. 1999, "Feline: Fast Elliptical Lines for Anisotropic Texture Mapping".
vec4 sampleTexture(TextureRecord record, UVFootprint footprint) {
  const float MAX_ANISOTROPY = SOFTWARE == 1 ? 2.0 : 8.0;
  const float PROBE_WIDTH = 1.5;  // of a bilinear probe, in texels

  vec2 dx = footprint.dx * getTextureSize(record);
  vec2 dy = footprint.dy * getTextureSize(record);
  float majorLength = sqrt(max(dot(dx, dx), dot(dy, dy)));
  float minorLength = abs(dx.x * dy.y - dx.y * dy.x) / max(majorLength, 1e-20);
  vec2 majorAxis = dot(dx, dx) > dot(dy, dy) ? footprint.dx : footprint.dy;
  float maxProbeCount = (record.flags & TEXTURE_MIN_NEAREST) != 0u && getMaxLevel(record) == 0 ? 1.0 : MAX_ANISOTROPY;
  float probeCount = clamp(floor(majorLength / max(minorLength, 1.0) * 0.7), 1.0, maxProbeCount);

  int maxLevel = getMaxLevel(record);
  float lod = clamp(log2(max(minorLength, majorLength / (PROBE_WIDTH * probeCount))), 0.0, float(maxLevel));
  // Two levels are blended only in the middle of each interval, so most pixels read one.
  float coarseWeight = linearStep(0.3, 0.7, fract(lod));
  if ((record.flags & TEXTURE_NEAREST_LEVEL) != 0u) coarseWeight = step(0.5, coarseWeight);
  int level = int(lod) + int(coarseWeight == 1.0);
  int levelCount = coarseWeight > 0.0 && coarseWeight < 1.0 ? 2 : 1;

  bool isNearest = (record.flags & (majorLength > 1.0 ? TEXTURE_MIN_NEAREST : TEXTURE_NEAREST)) != 0u;
  uint flags = isNearest ? record.flags | TEXTURE_NEAREST : record.flags & ~TEXTURE_NEAREST;

  vec4 total = vec4(0.0);
  int i = 0;
#if SOFTWARE
  // One level per iteration: every SIMD lane pays for the whole loop body.
  do {
    int levelOffset = i & (levelCount - 1);
    float weight = levelCount == 1 ? 1.0 : levelOffset == 1 ? coarseWeight : 1.0 - coarseWeight;
    vec2 uv = getProbeUV(footprint.uv, majorAxis, i >> (levelCount - 1), probeCount);
    total += weight * sampleBilinear(fetchMipLevel(record, level + levelOffset), uv, flags);
  } while (++i < int(probeCount) * levelCount);
#else
  // Both levels per iteration: each iteration waits for memory.
  MipLevelRecord fine = fetchMipLevel(record, level);
  MipLevelRecord coarse = fetchMipLevel(record, level + levelCount - 1);
  do {
    vec2 uv = getProbeUV(footprint.uv, majorAxis, i, probeCount);
    total += mix(sampleBilinear(fine, uv, flags), sampleBilinear(coarse, uv, flags), coarseWeight);
  } while (++i < int(probeCount));
#endif
  return fromFilterSpace(total * (1.0 / probeCount), flags);
}
