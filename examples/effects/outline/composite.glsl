// Completes the distance transform along the columns, and draws the pixels within the outline's width.
#include "width.glsl"

vec4 effect(ivec2 pixel) {
  int radius = getSearchRadius();
  float maskDistance = 1e6;
  for (int y = -radius; y <= radius; y++) {
    vec2 nearest = getPass(PASS_ROWS, pixel + ivec2(0, y)).xy;
    maskDistance = min(maskDistance, length(vec2(nearest.x * float(radius), y)) - nearest.y);
  }
  float opacity = mix(saturate(getWidth() - maskDistance), parameters.fill, getPass(PASS_MASK, pixel).r);
  return mix(getColor(pixel), vec4(parameters.color, 1.0), opacity);
}
