// Fills the target with a night sky, whose tone increases toward the horizon and the sun.
#include "pattern.glsl"
#include "glow.glsl"
#include "palette.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform float skyTone;
uniform vec3 sunDirection;
uniform bool isTransparent;

float computeSkyTone(vec2 pixel) {
  vec3 ray = normalize(sphereRays * vec3(pixel, 1.0));
  float haze = square(square(saturate(1.0 - (ray.y > 0.0 ? 1.1 : -1.5) * ray.y)));
  float halo = 1.0 / (1.0 + 120.0 * (1.0 - dot(ray, sunDirection)));
  return isTransparent ? 0.0 : saturate(skyTone * (haze + 8.0 * halo * sqrt(halo)));
}

void drawPixel(ivec2 pixel, float tone, PatternCoordinates coordinates) {
#ifdef SUPERSAMPLED
  uint thresholds = fetchThresholds(mainMap, coordinates);
#else
  uint thresholds = fetchThreshold(mainMap, coordinates.position) * 0x01010101u;
#endif
  tone = applyGlow(tone, sampleGlow(pixel, targetSize));
  float level = applyThresholds(tone, thresholds);
  uint color = packPaletteColor(level);
#ifdef WRITE_STAGE
  if (stageIndex == LUMINANCE_STAGE) color = packGray(tone);
#endif
  if (inBounds(pixel, targetSize)) storePixel(pixel, isTransparent && level == 0.0 ? 0u : color);
}

// One invocation draws RUN_LENGTH pixels of a row. It interpolates linearly, to evaluate the trigonometry only once.
void main() {
  ivec2 firstPixel = ivec2(gl_GlobalInvocationID.xy) * ivec2(RUN_LENGTH, 1);
  vec2 center = vec2(firstPixel) + 0.5 * vec2(RUN_LENGTH, 1);
  vec2 halfRun = vec2(0.5 * RUN_LENGTH, 0.0);
#ifdef SCREEN_SPACE
  PatternCoordinates run = projectToScreen(center);
#else
  PatternCoordinates run = projectToSphere(mainMap, center);
#endif
  float leftTone = computeSkyTone(center - halfRun);
  float rightTone = computeSkyTone(center + halfRun);

  for (int i = 0; i < RUN_LENGTH; i++) {
    float x = float(i) + 0.5;
    vec2 position = run.position + run.jacobian[0] * (x - halfRun.x);
    float tone = mix(leftTone, rightTone, x / RUN_LENGTH);
    drawPixel(firstPixel + ivec2(i, 0), tone, PatternCoordinates(position, run.jacobian));
  }
}
