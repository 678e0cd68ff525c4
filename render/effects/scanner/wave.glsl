// The masks of the wave. Each vec4 has one component for each sample of a pixel.
#include "wave_samples.glsl"

uniform vec3 forward;
uniform float arcVersine;  // 1 - cos(arc / 2)
uniform float sideSoftness;
uniform float frontRadius, frontLineRadius;
uniform float lineSpacing, glowWidth, darkenWidth;
uniform vec2 nearFade, trailFade;     // the start and the length of each fade
uniform float lineWidth, frontWidth;  // in pixels

// The largest fraction of frontRadius that one pixel of the front line may span. Without this limit, a ridge that is
// seen edge-on would light up far from the wavefront.
const float MAX_FRONT_GRADIENT = 1.0 / 64.0;

struct WaveMasks {
  vec4 coverage;  // 1 where there is a surface, else 0
  vec4 u;         // Liu's angular coordinate: 0 on the sector's axis and 1 on its sides
  vec4 v;         // the distance from the origin
  vec4 inside;    // in the sector and behind the wavefront
  vec4 sideFade, lineFade;
  vec4 glow, darken;
  vec4 rings, ringBorders;
  vec4 frontLine;
  vec4 silhouette;
};

// Returns the coverage of a line. Both arguments are in pixels.
vec4 computeLineCoverage(float width, vec4 centerDistance) {
  return min(width, 1.0) * saturate(0.5 * max(width, 1.0) + 0.5 - centerDistance);
}

WaveMasks computeWaveMasks(ivec2 pixel) {
  WaveSamples s = loadWaveSamples(pixel);
  WaveMasks m;
  m.coverage = s.coverage;
  m.v = s.radius;
  m.u = max(s.horizontalDistance - s.x * forward.x - s.z * forward.z - 1e-14, 0.0) /
        (s.horizontalDistance * arcVersine);
  m.sideFade = arcVersine < 2.0 ? saturate((1.0 - m.u) / sideSoftness) : vec4(1.0);
  vec4 inSector = s.coverage * vec4(greaterThan(m.sideFade, vec4(0.0)));

  // Lines are filtered analytically, so their distance is measured from the center of the pixel.
  vec4 pixelsPerUnit = inversesqrt(s.radiusDx * s.radiusDx + s.radiusDy * s.radiusDy + 1e-30);
  vec4 toPixelCenter = s.radiusDx * (0.5 - sampleX) + s.radiusDy * (0.5 - sampleY);

  vec4 behindFront = frontRadius - m.v;
  vec4 frontPixelsPerUnit = max(pixelsPerUnit, min(vec4(1.0 / (MAX_FRONT_GRADIENT * frontRadius)), 0.5 / s.footprint));
  vec4 frontOffset = toPixelCenter * pixelsPerUnit / frontPixelsPerUnit;
  m.inside = inSector * saturate((behindFront - frontOffset) * frontPixelsPerUnit + 0.5);
  m.frontLine =
      inSector * computeLineCoverage(frontWidth, abs(m.v + frontOffset - frontLineRadius) * frontPixelsPerUnit);

  m.lineFade = saturate((s.horizontalDistance - nearFade.x) / nearFade.y) *
               saturate(1.0 - (behindFront - trailFade.x) / trailFade.y);
  m.glow = m.inside * saturate(1.0 - behindFront / glowWidth);
  m.darken = m.inside * saturate(1.0 - behindFront / darkenWidth) * saturate(frontRadius / darkenWidth);
  m.silhouette = m.inside * saturate((s.edgeStrength - 0.01) / 0.04);

  // Rings fade out where they are less than 5 pixels apart, because they would alias.
  vec4 ringCoordinate = (m.v + toPixelCenter) / lineSpacing;
  vec4 spacingInPixels = lineSpacing * pixelsPerUnit;
  vec4 ringDistance = abs(ringCoordinate - max(round(ringCoordinate), 1.0)) * spacingInPixels;
  vec4 ringAlpha = m.inside * smoothstep(2.0, 5.0, spacingInPixels);
  m.rings = ringAlpha * computeLineCoverage(lineWidth, ringDistance);
  m.ringBorders = ringAlpha * saturate(1.5 - ringDistance / max(1.6 * lineWidth, 1e-6)) * min(lineWidth, 1.0);
  return m;
}
