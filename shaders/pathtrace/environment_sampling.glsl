// Samples directions in proportion to the environment's luminance, as in pbrt's PiecewiseConstant2D.
#include "light/environment.glsl"
#include "pathtrace/environment_grid.glsl"

uniform samplerBuffer environmentCDF;

// Returns the cumulative weights before and after an entry of the distribution that starts at offset.
vec2 fetchInterval(int offset, int index) {
  float start = index > 0 ? texelFetch(environmentCDF, offset + index - 1).x : 0.0;
  return vec2(start, texelFetch(environmentCDF, offset + index).x);
}

// Inverts the distribution at offset, whose count is a power of two. The result is in [0, count).
float invertCDF(int offset, int count, float u) {
  float target = u * texelFetch(environmentCDF, offset + count - 1).x;
  int index = 0;
  for (int stride = count >> 1; stride > 0; stride >>= 1) {
    if (texelFetch(environmentCDF, offset + index + stride - 1).x <= target) index += stride;
  }
  vec2 interval = fetchInterval(offset, index);
  return float(index) + clamp((target - interval.x) / max(interval.y - interval.x, 1e-30), 0.001, 0.999);
}

float computeCellPdf(vec2 uv) {
  ivec2 cell = clamp(ivec2(uv * vec2(ENVIRONMENT_GRID)), ivec2(0), ENVIRONMENT_GRID - 1);
  vec2 interval = fetchInterval(cell.y * ENVIRONMENT_GRID.x, cell.x);
  float total = texelFetch(environmentCDF, MARGINAL_CDF_OFFSET + ENVIRONMENT_GRID.y - 1).x;
  float cellSolidAngle = 2.0 * PI * PI * max(sin(PI * uv.y), 1e-6) / float(MARGINAL_CDF_OFFSET);
  return (interval.y - interval.x) / (total * cellSolidAngle);
}

// The solid-angle density with which sampleEnvironment returns direction.
float pdfEnvironment(vec3 direction) { return computeCellPdf(toEquirect(toEnvironment * direction)); }

vec3 sampleEnvironment(vec2 u, out float pdf) {
  float y = invertCDF(MARGINAL_CDF_OFFSET, ENVIRONMENT_GRID.y, u.y);
  float x = invertCDF(int(y) * ENVIRONMENT_GRID.x, ENVIRONMENT_GRID.x, u.x);
  vec2 uv = vec2(x, y) / vec2(ENVIRONMENT_GRID);
  pdf = computeCellPdf(uv);
  return fromEquirect(uv) * toEnvironment;
}
