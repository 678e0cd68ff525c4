// The tone curve. A tone is the fraction of light pixels: 0 is solid dark, and 1 is solid light.
#include "gbuffer.glsl"

uniform samplerBuffer toneCurve;  // the factor on brightness, and the contrast
uniform bool hasSolidShadows;

float computeTone(uvec4 texel) {
  vec2 curve = texelFetch(toneCurve, 0).xy;
  bool isDark = isEmpty(texel) || (hasSolidShadows && isShadowed(texel));
  return isDark ? 0.0 : saturate(0.5 + curve.y * (curve.x * getBrightness(texel) - 0.5));
}
