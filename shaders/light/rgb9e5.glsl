// The format of EXT_texture_shared_exponent: three 9-bit mantissas, red lowest, and one 5-bit exponent.
#include "common.glsl"

const uint RGB9E5_EXPONENT_SHIFT = 27u;
const uint RGB9E5_FLOAT_BIAS = 127u - 15u - 9u;  // from its exponent to that of a float that scales the mantissas

vec3 getRGB9E5Mantissas(uint bits) { return vec3(ivec3(uvec3(bits) >> uvec3(0u, 9u, 18u) & 511u)); }

float getRGB9E5Scale(uint bits) { return uintBitsToFloat((bits >> RGB9E5_EXPONENT_SHIFT) + RGB9E5_FLOAT_BIAS << 23); }

uint packRGB9E5(vec3 color) {
  const float MAX_VALUE = 65408.0;
  const float MIN_NORMAL = 1.0 / 65536.0;
  const uint ROUNDING = 1u << 14;  // half of the last mantissa bit, which may carry into the exponent

  color = clamp(color, 0.0, MAX_VALUE);
  uint floatExponent = floatBitsToUint(max(max3(color), MIN_NORMAL)) + ROUNDING >> 23;
  uint exponentBits = floatExponent - 8u - RGB9E5_FLOAT_BIAS << RGB9E5_EXPONENT_SHIFT;
  uvec3 mantissas = uvec3(color / getRGB9E5Scale(exponentBits) + 0.5);
  return exponentBits | mantissas.r | mantissas.g << 9 | mantissas.b << 18;
}
