// Converts tones to the palette's colors, and writes them.
#include "common.glsl"

layout(r32ui) writeonly uniform uimageBuffer target;
uniform ivec2 targetSize;
uniform vec3 darkColor, lightColor;  // sRGB
uniform bool isSoft;
uniform int stageIndex;

const int LUMINANCE_STAGE = 0, DITHER_STAGE = 1, EDGES_STAGE = 2;

// Compares tone with four packed thresholds, and returns a level from 0 for dark to 1 for light. Unless isSoft, the
// majority decides. The first sample breaks a tie, because unlike a checkerboard it moves with the surface.
float applyThresholds(float tone, uint thresholds) {
  uvec4 unpacked = (uvec4(thresholds) >> uvec4(0, 8, 16, 24)) & 255u;
  vec4 isLight = step(vec4(unpacked) + 0.5, vec4(tone * 256.0));
  return isSoft ? sum(isLight) / 4.0 : step(2.25, sum(isLight) + 0.5 * isLight.x);
}

uint packPaletteColor(float level) { return packUnorm4x8(vec4(mix(darkColor, lightColor, level), 1.0)); }
uint packGray(float linear) { return packUnorm4x8(vec4(toSRGB(vec3(saturate(linear))), 1.0)); }

void storePixel(ivec2 pixel, uint color) { imageStore(target, linearIndex(pixel, targetSize), uvec4(color)); }
