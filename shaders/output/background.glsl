// The backgrounds that vary across the image.
#include "noise.glsl"
#include "view.glsl"
#include "light/environment.glsl"

uniform vec3 gradientStart, gradientEnd;  // sRGB
uniform bool isRadialGradient;
uniform float skyBlur;  // from 0 to 1

// The linear color of the gradient. It is interpolated in sRGB, as in CSS, and dithered against banding.
vec3 sampleGradient(vec2 pixelCenter) {
  vec2 position = pixelCenter / viewSize;
  float fraction = isRadialGradient ? smoothstep(0.0, sqrt(0.5), length(position - 0.5)) : position.y;
  // The pattern repeats every 4 x 4 pixels, so it compresses well.
  float dither = (float(getBayerRank(ivec2(pixelCenter))) - 7.5) / (16.0 * 255.0);
  return fromSRGB(saturate(mix(gradientStart, gradientEnd, fraction) + dither));
}

// The radiance of the environment behind a pixel.
vec3 sampleSkyBackground(vec2 pixelCenter) {
  vec3 direction = normalize(rayDirection(pixelCenter));
#ifdef HAS_SKY_BLUR
  // The width of a lobe is proportional to the square of its roughness.
  const float MAX_ROUGHNESS = 0.6;
  return sampleRadiance(direction, MAX_ROUGHNESS * sqrt(skyBlur));
#else
  return sampleSky(direction);
#endif
}
