// Tone maps, from scene-referred to display-referred linear RGB.
#include "common.glsl"

vec3 toneMapNone(vec3 color) { return color; }

// Khronos PBR Neutral (Lalish 2024): base colors pass unchanged, and only highlights are compressed.
vec3 toneMapNeutral(vec3 color) {
  const float F0 = 0.04;
  const float KNEE = 0.8 - F0;
  const float DESATURATION = 0.15;
  float minimum = min3(color);
  color -= minimum < 2.0 * F0 ? minimum - minimum * minimum / (4.0 * F0) : F0;
  float peak = max3(color);
  float compressedPeak = 1.0 - square(1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  float saturation = 1.0 / (DESATURATION * (peak - compressedPeak) + 1.0);
  return peak < KNEE ? color : mix(vec3(compressedPeak), color * compressedPeak / peak, saturation);
}

// Stephen Hill's fit of the ACES transforms, with the exposure of three.js.
vec3 toneMapACES(vec3 color) {
  const mat3 TO_ACES = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
  const mat3 FROM_ACES = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
  vec3 x = TO_ACES * (color / 0.6);
  return FROM_ACES * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve.
vec3 toneMapAgX(vec3 color) {
  const mat3 INSET = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
  const float MIN_EV = -12.47393;
  const float MAX_EV = 4.026069;
  vec3 x = saturate((log2(max(INSET * color, 1e-10)) - MIN_EV) / (MAX_EV - MIN_EV));
  x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return pow(max(inverse(INSET) * x, 0.0), vec3(2.2));
}
