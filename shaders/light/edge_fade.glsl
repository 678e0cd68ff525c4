// The fade of a ground shadow toward the edge of the image.
#include "view.glsl"

// Fades the shadow out before the edge of the image, so that a transparent image shows no border when composited.
float computeEdgeFade(vec2 pixelCenter) {
  const float FADE_WIDTH = 0.12;  // as a fraction of the shorter side
  vec2 edgeDistance = min(pixelCenter - 0.5, viewSize - pixelCenter - 0.5);
  vec2 fade = smoothstep(0.0, FADE_WIDTH, edgeDistance / min(viewSize.x, viewSize.y));
  return fade.x * fade.y;
}
