// Combines the light of other effects with the scene's tones, if HAS_GLOW is defined.
#include "common.glsl"

uniform samplerBuffer glow, glowCoverage;
uniform ivec2 glowSize, glowCoverageSize;
uniform int glowCellSize;

struct Glow {
  float tone;
  float dimming;  // the fraction of the scene's tone to remove
};

// Returns the glow at a pixel of an image of the given size. It would be invisible on a light surface, so it has a dark
// border, and the scene is dimmed where its coverage is high.
Glow sampleGlow(ivec2 pixel, ivec2 size) {
#ifdef HAS_GLOW
  const float BORDER_WIDTH = 2.0;

  vec2 scale = vec2(glowSize) / vec2(size);
  vec2 center = (vec2(pixel) + 0.5) * scale;
  float intensity = max3(fetchClamped(glow, glowSize, ivec2(center)).rgb);
  float dilated = intensity;
  for (int i = 0; i < 4; i++) {
    vec2 diagonal = vec2(i & 1, i >> 1) * 2.0 - 1.0;
    dilated = max(dilated, max3(fetchClamped(glow, glowSize, ivec2(center + diagonal * BORDER_WIDTH * scale)).rgb));
  }
  float coverage = bilinear(glowCoverage, glowCoverageSize, center / float(glowCellSize)).x;
  return Glow(linearStep(0.05, 0.7, intensity), saturate(max(5.0 * dilated, 12.0 * coverage)));
#else
  return Glow(0.0, 0.0);
#endif
}

float applyGlow(float tone, Glow pixelGlow) { return saturate(tone * (1.0 - pixelGlow.dimming) + pixelGlow.tone); }
