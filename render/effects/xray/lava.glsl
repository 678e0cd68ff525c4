// Daniel Ilett's lava lamp material: a narrow interval of noise values that moves with time.
#include "noise.glsl"
#include "scene/screen_surface.glsl"
#include "styles.glsl"

uniform int seed;

const float MAX_NOISE = 0.875;  // the sum of the octaves' weights

// A rotation that leaves no horizontal or vertical face parallel to the noise lattice.
const mat3 SOLID_NOISE_ROTATION = mat3(2.0, 3.0, 6.0, 3.0, -6.0, 2.0, 6.0, 2.0, -3.0) / 7.0;

// Value noise in three dimensions. Its lattice repeats along y unless period is 0.
float evaluateValueNoise(vec3 p, float period) {
  vec3 cell = floor(p);
  vec3 t = smoothstep(0.0, 1.0, p - cell);
  vec2 rows = cell.y + vec2(0.0, 1.0);
  rows -= period * floor((rows + 0.5) / max(period, 1.0));

  float value = 0.0;
  for (int i = 0; i < 8; i++) {
    ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
    vec3 weights = mix(1.0 - t, t, vec3(corner));
    ivec3 latticePoint = ivec3(int(cell.x) + corner.x, rows[corner.y], int(cell.z) + corner.z + seed * 7919);
    value += weights.x * weights.y * weights.z * random(latticePoint);
  }
  return value;
}

// The three octaves of Shader Graph's Simple Noise node. The polar angle spans a whole number of cells, so that there
// is no seam.
float evaluateNoise(vec3 p, Style style) {
  bool isPolar = style.noiseMapping == MAPPING_POLAR;
  if (isPolar) p.xy = vec2(2.0 * length(p.xy), p.xy == vec2(0.0) ? 0.0 : atan(p.x, p.y) / (2.0 * PI));
  p = style.noiseMapping == MAPPING_SOLID ? SOLID_NOISE_ROTATION * p : vec3(p.xy, 0.0);

  float value = 0.0;
  for (int octave = 0; octave < 3; octave++) {
    float frequency = style.noiseScale / float(1 << octave);
    float period = isPolar ? max(floor(frequency + 0.5), 1.0) : 0.0;
    vec3 scale = vec3(frequency, isPolar ? period : frequency, frequency);
    value += evaluateValueNoise(p * scale, period) * float(1 << octave) / 8.0;
  }
  return value;
}

// Returns the noise on a surface (x) and its change across the pixel (y). MAPPING_UV is planar if a mesh has no UVs.
vec2 sampleNoise(SurfaceInteraction surface, Style style, Target target) {
  mat3 vertices = (surface.triangle.positions - mat3(target.center, target.center, target.center)) * target.noiseScale;
  int uvOffset = fetchDraw(surface.triangle.draw).firstUVSet;
  if (style.noiseMapping == MAPPING_UV && uvOffset != INVALID_OFFSET) {
    vertices = mat3(fetchVec2Attribute(uvOffset, surface.triangle.vertexIndices));
  }

  vec3 p = vertices * surface.barycentrics.value;
  float value = evaluateNoise(p, style);
  // The finite differences span a quarter of a pixel, which is less than a cell even of fine noise.
  vec2 neighbors = vec2(evaluateNoise(p + vertices * surface.barycentrics.dx / 4.0, style),
                        evaluateNoise(p + vertices * surface.barycentrics.dy / 4.0, style));
  return vec2(value, 4.0 * length(neighbors - value));
}

// Returns the fraction of a pixel inside the band, by box filtering over the pixel's interval of noise values.
float computeBandCoverage(vec2 noise, Style style) {
  vec2 interval = clamp(noise.x + vec2(-0.5, 0.5) * noise.y, 0.0, MAX_NOISE);
  // The noise is nearly normal, with thinner tails. This fit of its cumulative distribution makes it uniform.
  // Interpolation along a third axis lowers the standard deviation.
  vec2 z = (interval - MAX_NOISE / 2.0) / (style.noiseMapping == MAPPING_SOLID ? 0.106 : 0.123);
  if (!style.hasClassicBand) interval = 1.0 / (1.0 + exp(-z * (1.52 + 0.09 * z * z)));
  interval += vec2(0.0, 1e-4) - style.phase;

  vec2 integral = style.hasClassicBand ? clamp(interval, 0.0, style.thickness)
                                       : floor(interval) * style.thickness + min(fract(interval), style.thickness);
  return saturate((integral.y - integral.x) / (interval.y - interval.x));
}
