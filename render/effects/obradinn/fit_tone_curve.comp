// Searches for the tone curve that best divides the histogram into solid dark, mid-tones and solid light. Percentiles
// would not do, because a flat surface puts a large area into one bin. Each invocation tries the brightnesses
// of one bin as the tone 0.5.
#include "histogram.glsl"

layout(local_size_x = 256) in;  // BIN_COUNT

uniform float compensation;   // a factor on the resulting exposure
uniform float fixedContrast;  // negative to search for the contrast too
uniform vec2 exposureRange;

const int CONTRAST_STEPS = 12, STEPS_PER_BIN = 4, CANDIDATES_PER_BIN = CONTRAST_STEPS * STEPS_PER_BIN;
// The highest contrasts serve a flat surface, whose brightness varies only by the falloff.
const float MIN_CONTRAST = 1.1, MAX_CONTRAST = 8.0, PREFERRED_CONTRAST = 1.8;

// The fractions of the covered area, as (target, tolerance).
const vec2 DARK_AREA = vec2(0.27, 0.2), MID_TONE_AREA = vec2(0.44, 0.08), LIGHT_AREA = vec2(0.16, 0.1);
// Dense lines already read as a mid-tone, and stipple would obscure them. So the targets shift by this much per
// fraction of the area that is near an edge.
const float DARK_PER_DETAIL = 0.25, MID_TONE_PER_DETAIL = -0.42, LIGHT_PER_DETAIL = 0.08;
const float CONTRAST_OCTAVES_PER_DETAIL = 1.5;
const float MIN_SOLID_AREA = 0.06;
const float SHADOW_STIPPLE_TOLERANCE = 0.25;  // for the area that is in shadow but not solid dark

shared vec2 cumulativeCounts[BIN_COUNT + 1];  // of all pixels and of shadowed pixels, below each bin
shared uint bestKey;

// Returns the fractions of all pixels that are darker than tone, and that are also shadowed.
vec2 measureAreaBelow(float tone, float midBrightness, float curveContrast) {
  float position = toBinPosition(midBrightness * (1.0 + 2.0 * (tone - 0.5) / max(curveContrast, 1e-3)));
  int bin = int(position);
  return mix(cumulativeCounts[bin], cumulativeCounts[bin + 1], fract(position)) / cumulativeCounts[BIN_COUNT].x;
}

float computeDeviation(float area, vec2 goal) { return square((area - goal.x) / goal.y); }

float computeCost(float midBrightness, float curveContrast) {
  // Each boundary is the mean of two thresholds, which favors a flat surface that is well inside its range.
  vec2 dark = 0.5 * (measureAreaBelow(0.0, midBrightness, curveContrast) +
                     measureAreaBelow(0.06, midBrightness, curveContrast));
  float light = 1.0 - 0.5 * (measureAreaBelow(0.95, midBrightness, curveContrast).x +
                             measureAreaBelow(1.03, midBrightness, curveContrast).x);
  float midTones = 0.5 * (measureAreaBelow(0.84, midBrightness, curveContrast).x -
                          measureAreaBelow(0.16, midBrightness, curveContrast).x +
                          measureAreaBelow(0.78, midBrightness, curveContrast).x -
                          measureAreaBelow(0.22, midBrightness, curveContrast).x);
  // Shadows look best solid, except in an interior, where nearly everything is in shadow.
  float shadowed = cumulativeCounts[BIN_COUNT].y / cumulativeCounts[BIN_COUNT].x;
  float shadowStipple = max(min(shadowed, 0.9 - shadowed) - dark.y, 0.0);
  float detail = min(float(detailCount) / cumulativeCounts[BIN_COUNT].x, 0.7);

  return computeDeviation(dark.x - DARK_PER_DETAIL * detail, DARK_AREA) +
         computeDeviation(midTones - MID_TONE_PER_DETAIL * detail, MID_TONE_AREA) +
         computeDeviation(light - LIGHT_PER_DETAIL * detail, LIGHT_AREA) +
         square(shadowStipple / SHADOW_STIPPLE_TOLERANCE) +
         4.0 * (square(saturate(1.0 - dark.x / MIN_SOLID_AREA)) + square(saturate(1.0 - light / MIN_SOLID_AREA))) +
         0.5 * square(log2(max(curveContrast, 1e-3) / PREFERRED_CONTRAST) - CONTRAST_OCTAVES_PER_DETAIL * detail);
}

float getMidBrightness(int candidate) {
  return fromBinPosition(float(candidate / CONTRAST_STEPS) / float(STEPS_PER_BIN));
}

float getContrast(int candidate) {
  int index = candidate % CONTRAST_STEPS;
  float searched = MIN_CONTRAST * pow(MAX_CONTRAST / MIN_CONTRAST, float(index) / float(CONTRAST_STEPS - 1));
  return fixedContrast >= 0.0 ? fixedContrast : min(searched, MAX_CONTRAST);
}

void main() {
  int bin = int(gl_LocalInvocationIndex);
  cumulativeCounts[bin + 1] = vec2(sunlitCounts[bin] + shadowedCounts[bin], shadowedCounts[bin]);
  barrier();
  if (bin == 0) {
    bestKey = 0xffffffffu;
    cumulativeCounts[0] = vec2(0.0);
    for (int i = 1; i <= BIN_COUNT; i++) cumulativeCounts[i] += cumulativeCounts[i - 1];
  }
  barrier();

  // A key is a cost in 18 bits, above the index of a candidate in 14.
  bool hasPixels = cumulativeCounts[BIN_COUNT].x > 0.0;
  uint key = 0xffffffffu;
  for (int i = 0; i < CANDIDATES_PER_BIN; i++) {
    int candidate = bin * CANDIDATES_PER_BIN + i;
    float cost = hasPixels ? computeCost(getMidBrightness(candidate), getContrast(candidate)) : 0.0;
    key = min(key, uint(min(cost, 100.0) * 2500.0) << 14 | uint(candidate));
  }
  atomicMin(bestKey, key);
  barrier();

  if (bin == 0) {
    int best = int(bestKey & 0x3fffu);
    float factor = hasPixels ? 0.5 / getMidBrightness(best) : 1.0;
    exposure = compensation * clamp(factor, exposureRange.x, exposureRange.y);
    contrast = getContrast(best);
  }
}
