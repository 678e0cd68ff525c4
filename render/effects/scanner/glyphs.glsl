// The icons' glyphs, after Liu's designs, as distance fields over a unit square with y up.
#include "common.glsl"

uniform float minDotHalfSize;  // in pixels

const int DOT = 0, CROSS = 1, TRIANGLE = 2, SQUARE = 3, CHEVRONS = 4;

// One row for each surface, and one column for each danger level.
const int GLYPH_FLIPBOOK[12] = int[](DOT, DOT, CROSS,
                                     TRIANGLE, TRIANGLE, CROSS,
                                     SQUARE, SQUARE, SQUARE,
                                     CHEVRONS, CHEVRONS, CHEVRONS);

const float GLYPH_RADII[5] = float[](0.04, 0.37, 0.16, 0.185, 0.31);
const float STROKE_HALF_WIDTHS[5] = float[](0.04, 0.052, 0.016, 0.024, 0.036);
const float MIN_STROKE_HALF_WIDTH = 0.6;  // in pixels

const float HALO_WIDTH = 0.08;
const float HALO_ALPHA = 0.75;
const float HALO_BRIGHTNESS = 0.12;  // darker than most ground, so that a glyph is visible on snow

const float FLASH_ASPECT = 8.0;

// In the functions below, size is the side of the glyph's square in pixels.
float getHaloWidth(float size) { return max(HALO_WIDTH * size, 2.0); }

// Returns the radius in pixels of a glyph with its halo.
float getGlyphRadius(int glyph, float size) {
  return max(GLYPH_RADII[glyph] * size + MIN_STROKE_HALF_WIDTH, minDotHalfSize) + getHaloWidth(size);
}

float distanceToSegment(vec2 p, vec2 a, vec2 b) {
  return distance(p, mix(a, b, saturate(dot(p - a, b - a) / dot(b - a, b - a))));
}

// Returns the distance from p to the center line of the glyph's nearest stroke.
float distanceToStrokes(int glyph, vec2 p) {
  vec2 mirrored = vec2(abs(p.x), p.y);
  switch (glyph) {
    case CROSS:
      return min(distanceToSegment(abs(p), vec2(0.17), vec2(0.318)), max(length(p) - 0.025, 0.0));
    case TRIANGLE: {
      // The reflection maps each side onto the bottom one.
      const vec2 MIRROR_NORMAL = vec2(0.5, 0.8660254);
      vec2 q = mirrored - 2.0 * max(dot(mirrored, MIRROR_NORMAL), 0.0) * MIRROR_NORMAL;
      return distanceToSegment(vec2(abs(q.x), q.y), vec2(0.035, -0.07), vec2(0.121, -0.07));
    }
    case SQUARE: {
      vec2 q = p.x + p.y < 0.0 ? -p : p;
      return distanceToSegment(vec2(min(q.x, q.y), max(q.x, q.y)), vec2(-0.095, 0.161), vec2(0.161));
    }
    case CHEVRONS:
      return min(distanceToSegment(mirrored, vec2(0.07, 0.04), vec2(0.274, 0.245)),
                 distanceToSegment(mirrored, vec2(0.07, -0.245), vec2(0.274, -0.04)));
  }
  return length(p);
}

// Returns the brightness and alpha at an offset in pixels from the glyph's center. A stroke that would be thin enough
// to twinkle is widened and faded instead.
vec2 shadeGlyph(int glyph, vec2 offset, float size) {
  float nominalHalfWidth = STROKE_HALF_WIDTHS[glyph] * size;
  float halfWidth = max(nominalHalfWidth, glyph == DOT ? minDotHalfSize : MIN_STROKE_HALF_WIDTH);
  float strokeDistance = distanceToStrokes(glyph, offset / size) * size;

  vec2 dotCoverage = saturate(halfWidth + 0.5 - abs(offset));
  float coverage = glyph == DOT ? dotCoverage.x * dotCoverage.y : saturate(halfWidth + 0.5 - strokeDistance);
  float haloFalloff = square(saturate(1.0 - (strokeDistance - halfWidth) / getHaloWidth(size)));
  float halo = (1.0 - coverage) * HALO_ALPHA * haloFalloff;
  return vec2(coverage + HALO_BRIGHTNESS * halo, coverage + halo) * saturate(2.2 * nominalHalfWidth / halfWidth);
}

// Returns the alpha of the danger flash, a tapered streak with a round core, at p in [-1, 1]^2.
// halfHeight is in pixels.
float shadeFlash(vec2 p, float halfHeight) {
  float taper = saturate(1.0 - abs(p.x));
  float streak = taper * saturate((0.16 * taper - abs(p.y)) * halfHeight + 0.7);
  float core = saturate((0.35 - length(p * vec2(FLASH_ASPECT, 1.0))) * halfHeight + 0.5);
  return max(streak, core);
}
