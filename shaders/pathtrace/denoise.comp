// One iteration of an edge-avoiding a-trous filter, guided by normal, depth, albedo and variance. The first iteration
// (IS_FIRST) reads the film, and the others the previous iteration.
// Dammertz et al. 2010, "Edge-Avoiding A-Trous Wavelet Transform for fast Global Illumination Filtering".
// Schied et al. 2017, "Spatiotemporal Variance-Guided Filtering".
#include "pathtrace/film.glsl"

layout(local_size_x = 16, local_size_y = 4) in;

uniform samplerBuffer film, sourceSignal, sourceVariance;
uniform ivec2 filmSize;
uniform int stepSize;
uniform int sampleCount;
uniform vec2 pixelWidth;  // in scene space: x + y * depth
layout(rgba32f) writeonly uniform imageBuffer targetSignal;
layout(rg32f) writeonly uniform imageBuffer targetVariance;

// The tolerated differences in brightness and in alpha, in standard deviations.
const vec2 SIGNAL_TOLERANCE = vec2(2.5, 6.0);
const float NORMAL_SHARPNESS = 40.0;
const float ALBEDO_SHARPNESS = 12.0;
// The tolerated difference in depth, in multiples of the distance between the pixels.
const float MAX_SLOPE = 12.0;

struct Texel {
  vec4 signal;
  vec2 variance;  // of the mean brightness and residual alpha
  vec4 albedo;
  vec3 normal;
  float depth;
};

vec4 fetchFilm(int index, int row) { return texelFetch(film, FILM_ROWS * index + row); }

Texel fetchTexel(ivec2 pixel) {
  int index = linearIndex(clamp(pixel, ivec2(0), filmSize - 1), filmSize);
  Texel texel;
  texel.albedo = fetchFilm(index, FILM_ALBEDO);
  vec4 geometry = fetchFilm(index, FILM_GEOMETRY) / max(texel.albedo.a, 1e-6);
  texel.normal = geometry.xyz;
  texel.depth = geometry.w;
#ifdef IS_FIRST
  vec4 moments = fetchFilm(index, FILM_MOMENTS);
  texel.signal = demodulate(fetchFilm(index, FILM_COLOR), texel.albedo);
  // One sample has no variance of its own, so its square stands in.
  vec2 squaredMeans = sampleCount > 1 ? moments.xz * moments.xz : vec2(0.0);
  texel.variance = max(moments.yw - squaredMeans, 0.0) / float(max(sampleCount - 1, 1));
#else
  texel.signal = texelFetch(sourceSignal, index);
  texel.variance = texelFetch(sourceVariance, index).xy;
#endif
  return texel;
}

bool isPartlyCovered(Texel texel) { return texel.albedo.a > 0.0 && texel.albedo.a < 0.9999; }

// A lit albedo exceeds 1 in a highlight, whose gradient must not stop the filter.
vec3 compressAlbedo(vec4 albedo) { return albedo.rgb / (albedo.rgb + albedo.a + 1e-6); }

float computeGuideDistance(Texel center, Texel tap, float pixelDistance) {
  vec3 normalDifference = center.normal - tap.normal;
  vec3 albedoDifference = compressAlbedo(center.albedo) - compressAlbedo(tap.albedo);
  float depthTolerance = MAX_SLOPE * pixelDistance * (pixelWidth.x + pixelWidth.y * center.depth);
  float featureDistance = NORMAL_SHARPNESS * dot(normalDifference, normalDifference) +
                          ALBEDO_SHARPNESS * dot(albedoDifference, albedoDifference);
  // A distant tap adds more bias, so it must match more closely.
  return featureDistance * pixelDistance + square((center.depth - tap.depth) / max(depthTolerance, 1e-20));
}

// Returns the squared differences in brightness and alpha, in units of their variance. The sum of both variances makes
// the weights symmetric, so that filtering conserves energy.
float computeSignalDistance(Texel center, Texel tap) {
  vec4 difference = center.signal - tap.signal;
  vec2 squaredDifference = vec2(luminance(difference.rgb * difference.rgb), square(difference.a));
  vec2 tolerance = SIGNAL_TOLERANCE * SIGNAL_TOLERANCE * (center.variance + tap.variance) + 1e-6;
  return squaredDifference.x / tolerance.x + squaredDifference.y / tolerance.y;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, filmSize)) return;

  Texel center = fetchTexel(pixel);
  vec4 signalSum = center.signal;
  vec2 varianceSum = center.variance;
  vec2 weightSum = vec2(1.0);
  for (int i = 0; i < 8; i++) {
    int cell = i + i / 4;  // skips the center of a 3 x 3 kernel
    ivec2 offset = ivec2(cell % 3, cell / 3) - 1;
    Texel tap = fetchTexel(pixel + offset * stepSize);
    float distanceSum = computeGuideDistance(center, tap, float(stepSize)) + computeSignalDistance(center, tap);
    float weight = exp2(-float(abs(offset.x) + abs(offset.y)) * 0.7 - distanceSum);
    // Pixels that the scene does not cover mix only with each other, which keeps the silhouette's alpha.
    if (!inBounds(pixel + offset * stepSize, filmSize) || (center.albedo.a > 0.0) != (tap.albedo.a > 0.0)) weight = 0.0;

    // The residual alpha of a partly covered pixel depends on its coverage, so it is neither filtered nor shared.
    vec2 weights = vec2(weight, isPartlyCovered(center) || isPartlyCovered(tap) ? 0.0 : weight);
    signalSum += weights.xxxy * tap.signal;
    varianceSum += weights * weights * tap.variance;
    weightSum += weights;
  }

  int index = linearIndex(pixel, filmSize);
  imageStore(targetSignal, index, signalSum / weightSum.xxxy);
  imageStore(targetVariance, index, vec4(varianceSum / (weightSum * weightSum), 0.0, 0.0));
}
