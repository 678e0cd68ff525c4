// Luminance compression, which keeps an emissive overlay legible on bright surfaces.
#include "common.glsl"

// The exposed luminance below which a color is unchanged.
const float DIM_THRESHOLD = 0.04;
const float MAX_DIM_EXPONENT = 0.7;
// The gray that a dimmed color approaches, with a luminance of 1. It is cool, so that red stands out.
const vec3 DIM_TINT = vec3(0.85, 1.016, 1.28);
const float MAX_DIM_DESATURATION = 0.6;

// Returns a premultiplied color, dimmed by a strength in [0, 1]. The factor is a power of the luminance, so shading
// keeps its order and dark scenes keep their brightness.
vec4 dimColor(vec4 color, float exposure, float strength) {
  float exposedLuminance = luminance(color.rgb) * exposure / max(color.a, 1e-3);
  strength *= 1.0 - smoothstep(2.0, 8.0, exposedLuminance);  // lamps stay bright
  float factor = pow(max(exposedLuminance / DIM_THRESHOLD, 1.0), -MAX_DIM_EXPONENT * strength);
  vec3 desaturated = mix(color.rgb, luminance(color.rgb) * DIM_TINT, MAX_DIM_DESATURATION * (1.0 - factor));
  return vec4(desaturated * factor, color.a);
}
