// The material table of gpuscene.Scene. render/gpuscene/records.go documents the records.
#include "scene/tables.glsl"
#include "material/parameters.glsl"

uniform usamplerBuffer materials;

MaterialRecord fetchMaterialHeader(int draw) { return loadMaterialRecord(materials, fetchDraw(draw).material); }

// The parameters of a draw's material, before textures are applied.
MaterialParameters fetchMaterialParameters(int draw) {
  return loadMaterialParameters(materials, fetchDraw(draw).material + MATERIAL_RECORD_ROWS);
}

// A material's textures are in slot order, so the base color, if it has one, is at index 0.
TextureRecord fetchTextureRecord(MaterialRecord header, int index) {
  return loadTextureRecord(materials, header.firstTexture + index * TEXTURE_RECORD_ROWS);
}

vec2 getTextureSize(TextureRecord record) { return vec2(ivec2(record.packedSize & 0xffffu, record.packedSize >> 16)); }

int getMaxLevel(TextureRecord record) { return int(record.flags >> TEXTURE_MAX_LEVEL_SHIFT); }

// level is clamped to the levels that the texture may read.
MipLevelRecord fetchMipLevel(TextureRecord record, int level) {
  int row = record.firstLevel + clamp(level, 0, getMaxLevel(record)) * MIP_LEVEL_RECORD_ROWS;
  return loadMipLevelRecord(materials, row);
}
