// Converts one geometry AOV to packed 8-bit RGBA. DEPTH, ALBEDO or IDS names the AOV, and LINEAR is for the others.
// Each invocation converts four consecutive pixels, because a store costs llvmpipe more than the conversion. The last
// may access up to three texels of the buffers' padding.
#include "common.glsl"

layout(local_size_x = 128) in;

// With DEPTH or IDS, a texel holds four pixels.
#ifdef IDS
uniform usamplerBuffer source;
#else
uniform samplerBuffer source;
#endif
uniform int quadCount;
uniform vec2 depthRange;       // near and far, in scene space
uniform uint backgroundPixel;  // for pixels with no surface
uniform mat4 valueTransform;   // to the range 0 to 1
layout(rgba32ui) writeonly uniform uimageBuffer target;

// Above any depth in scene space. Pixels with no surface hold +Inf, but drivers may optimize isinf away.
const float MAX_DEPTH = 1e38;

uint quantize(int quad, int indexInQuad) {
#if defined(DEPTH)
  float depth = texelFetch(source, quad)[indexInQuad];
  uint level = max(uint(round(linearStep(depthRange.x, depthRange.y, depth) * 65535.0)), 1u);
  // RGB holds the high byte, which 8-bit formats show. Alpha holds the low byte.
  return depth < MAX_DEPTH ? (level >> 8) * 0x010101u | level << 24 : backgroundPixel;
#elif defined(IDS)
  uint id = texelFetch(source, quad)[indexInQuad];
  // Red holds the high byte.
  return id != 0u ? id >> 16 | (id & 0xff00u) | (id & 0xffu) << 16 | 0xff000000u : backgroundPixel;
#else
  vec4 value = texelFetch(source, 4 * quad + indexInQuad);
#ifdef LINEAR
  vec3 encoded = (valueTransform * vec4(value.xyz, 1.0)).xyz;
#else
  vec3 encoded = toSRGB(saturate(value.rgb));
#endif
  return value.a > 0.0 ? packUnorm4x8(vec4(encoded, 1.0)) : backgroundPixel;
#endif
}

void main() {
  int quad = GLOBAL_INDEX;
  if (quad >= quadCount) return;
  uvec4 pixels;
  UNROLL_4(pixels[i] = quantize(quad, i))
  imageStore(target, quad, pixels);
}
