// Copies the film, or with IS_DENOISED its filtered signal, to the frame's color.
#include "frame.glsl"
#include "pathtrace/film.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform samplerBuffer film, signal;
uniform ivec4 filmRect, targetRect;
layout(rgba16f) writeonly uniform imageBuffer color, unlitColor;

// Returns the residual alpha of a pixel on the silhouette. Its own ground shadow is not filtered, and would form a
// dashed outline beside the filtered one, so it takes the shadow of its uncovered neighbors.
float getSilhouetteShadow(ivec2 pixel, float coverage, float unfiltered) {
  vec2 shadowAndCount = vec2(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 neighbor = clamp(pixel + ivec2(i % 3, i / 3) - 1, filmRect.xy, filmRect.zw - 1);
    int index = linearIndex(neighbor - filmRect.xy, filmRect.zw - filmRect.xy);
    bool isUncovered = texelFetch(film, FILM_ROWS * index + FILM_ALBEDO).a == 0.0;
    if (isUncovered) shadowAndCount += vec2(texelFetch(signal, index).a, 1.0);
  }
  return shadowAndCount.y > 0.0 ? (1.0 - coverage) * shadowAndCount.x / shadowAndCount.y : unfiltered;
}

void main() {
  ivec2 pixel = targetRect.xy + ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetRect)) return;
  int index = linearIndex(pixel - filmRect.xy, filmRect.zw - filmRect.xy);
#ifdef IS_DENOISED
  vec4 filtered = texelFetch(signal, index);
  vec4 albedo = texelFetch(film, FILM_ROWS * index + FILM_ALBEDO);
  if (albedo.a > 0.0 && filtered.a > 1e-3) filtered.a = getSilhouetteShadow(pixel, albedo.a, filtered.a);
  vec4 result = remodulate(filtered, albedo);
#else
  vec4 result = texelFetch(film, FILM_ROWS * index + FILM_COLOR);
#endif
  imageStore(color, activePixelIndex(pixel), vec4(clamp(result.rgb, 0.0, 1e4), saturate(result.a)));
#ifdef HAS_UNLIT_COLOR
  imageStore(unlitColor, activePixelIndex(pixel), texelFetch(film, FILM_ROWS * index + FILM_UNLIT));
#endif
}
