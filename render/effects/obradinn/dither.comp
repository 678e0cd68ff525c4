// Dithers the tones of the G-buffer and draws the edges over them. With WRITE_STAGE it writes one of those steps.
#include "raster/covered.glsl"
#include "edges.glsl"
#include "glow.glsl"
#include "palette.glsl"

uniform float lightEdgeThreshold;  // an edge is light if the surrounding tone is below this
uniform bool hasEdges, writesOnlyEdges;

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel) || !inBounds(pixel, bandRect)) return;
  uvec4 texel = fetchGBuffer(pixel);
  Glow pixelGlow = sampleGlow(pixel, targetSize);
  float tone = applyGlow(computeTone(texel), pixelGlow);
  float level = applyThresholds(tone, getThresholds(texel));

  float surroundingTone;
  bool isEdge = isOnEdge(pixel, surroundingTone) && hasEdges;
  float edgeLevel = float(surroundingTone * (1.0 - pixelGlow.dimming) < lightEdgeThreshold);
  uint color = packPaletteColor(isEdge && pixelGlow.tone == 0.0 ? edgeLevel : level);
#ifdef WRITE_STAGE
  isEdge = isEdge && stageIndex == EDGES_STAGE;
  float gray = stageIndex == LUMINANCE_STAGE ? tone : float(isEdge);
  color = stageIndex == DITHER_STAGE ? packPaletteColor(level) : packGray(gray);
#endif
  if (!isEmpty(texel) && (isEdge || !writesOnlyEdges)) storePixel(pixel, color);
}
