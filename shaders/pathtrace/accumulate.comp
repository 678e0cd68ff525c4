// Adds a batch's samples to the film. Each pixel sums its own in order, so the result is deterministic.
#include "pathtrace/film.glsl"

layout(local_size_x = 32, local_size_y = 2) in;

uniform samplerBuffer results, guides;
uniform ivec4 tileRect, filmRect;
uniform int batchSampleCount;
uniform float sampleWeight;
layout(rgba32f) uniform imageBuffer film;

// Bounds the variance, so that the denoiser does not spread a highlight over its neighbors.
const float MAX_BRIGHTNESS = 12.0;

void main() {
  ivec2 offset = ivec2(gl_GlobalInvocationID.xy);
  ivec2 tileSize = tileRect.zw - tileRect.xy;
  if (!inBounds(offset, tileSize)) return;

  mat4 sums = mat4(0.0);
  vec4 unlitSum = vec4(0.0);
  for (int i = 0; i < batchSampleCount; i++) {
    int pathIndex = i * tileSize.x * tileSize.y + linearIndex(offset, tileSize);
    vec4 color = texelFetch(results, pathIndex);
    vec4 albedo = texelFetch(guides, 2 * pathIndex);
    vec4 geometry = texelFetch(guides, 2 * pathIndex + 1);
    vec4 signal = demodulate(color, albedo);
    float brightness = min(luminance(signal.rgb), MAX_BRIGHTNESS);
    sums[FILM_COLOR] += color;
    sums[FILM_ALBEDO] += albedo;
    sums[FILM_GEOMETRY] += vec4(geometry.xyz, abs(geometry.w));
    unlitSum += geometry.w < 0.0 ? color : vec4(0.0);
    sums[FILM_MOMENTS] += vec4(brightness, square(brightness), signal.a, square(signal.a));
  }

  int row = FILM_ROWS * linearIndex(tileRect.xy - filmRect.xy + offset, filmRect.zw - filmRect.xy);
  UNROLL_4(imageStore(film, row + i, imageLoad(film, row + i) + sums[i] * sampleWeight))
  imageStore(film, row + FILM_UNLIT, imageLoad(film, row + FILM_UNLIT) + unlitSum * sampleWeight);
}
