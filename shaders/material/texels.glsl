// Bilinear filtering of a scene's images, which are stored consecutively in one buffer. So one dispatch can shade any
// number of materials, and filtering is the same on every driver.
//
// SINGLE_TEXEL_VIEW selects a faster view that covers only the first gpu.MaxViewTexels texels.
#include "common.glsl"
#include "scene/records.glsl"

#ifdef SINGLE_TEXEL_VIEW
uniform samplerBuffer singleTexels;

vec4 fetchTexel(int index) { return texelFetch(singleTexels, index); }
#else
uniform usamplerBuffer texels;  // four RGBA8 texels per element, for a range of 2 GiB

vec4 fetchTexel(int index) {
  uvec4 element = texelFetch(texels, index >> 2);
  uvec2 pair = (index & 2) == 0 ? element.xy : element.zw;
  return unpackUnorm4x8((index & 1) == 0 ? pair.x : pair.y);
}
#endif

// sRGB colors are filtered with gamma 2, which approximates linear light and is exact where the texels are equal.
vec4 toFilterSpace(vec4 stored, uint flags) {
  return vec4(stored.rgb * ((flags & TEXTURE_SRGB) != 0u ? stored.rgb : vec3(1.0)), stored.a);
}

// Rounding can make an interpolation toward 0 slightly negative.
vec4 fromFilterSpace(vec4 filtered, uint flags) {
  return vec4((flags & TEXTURE_SRGB) != 0u ? sqrt(max(filtered.rgb, 0.0)) : filtered.rgb, filtered.a);
}

// Returns a value in filter space. flags is a set of TEXTURE_ flags.
vec4 sampleBilinear(MipLevelRecord level, vec2 uv, uint flags) {
  const uvec2 CLAMP_FLAGS = uvec2(TEXTURE_CLAMP_S, TEXTURE_CLAMP_T);
  const uvec2 MIRROR_FLAGS = uvec2(TEXTURE_MIRROR_S, TEXTURE_MIRROR_T);
  bvec2 mirrors = notEqual(uvec2(flags) & MIRROR_FLAGS, uvec2(0u));
  bvec2 repeats = equal(uvec2(flags) & (CLAMP_FLAGS | MIRROR_FLAGS), uvec2(0u));
  vec2 mirroredUV = 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0);
  uv = saturate(mix(mix(uv, mirroredUV, mirrors), fract(uv), repeats));

  vec2 position = uv * vec2(level.size) - 0.5;
  vec2 weight = fract(position);
  if ((flags & TEXTURE_NEAREST) != 0u) weight = step(0.5, weight);

  ivec2 last = level.size - 1;
  ivec2 low = clamp(ivec2(floor(position)), ivec2(-1), last);
  ivec2 high = low + 1;
  low = mix(low, mix(ivec2(0), last, repeats), lessThan(low, ivec2(0)));
  high = mix(high, mix(last, ivec2(0), repeats), greaterThan(high, last));

  int topRow = level.firstTexel + low.y * level.size.x;
  int bottomRow = level.firstTexel + high.y * level.size.x;
  vec4 topLeft = toFilterSpace(fetchTexel(topRow + low.x), flags);
  vec4 topRight = toFilterSpace(fetchTexel(topRow + high.x), flags);
  vec4 bottomLeft = toFilterSpace(fetchTexel(bottomRow + low.x), flags);
  vec4 bottomRight = toFilterSpace(fetchTexel(bottomRow + high.x), flags);
  return mix(mix(topLeft, topRight, weight.x), mix(bottomLeft, bottomRight, weight.x), weight.y);
}
