// Rasterizes one icon per work group. Overlaps are resolved with atomicMax, so the result is independent of order.
#include "view.glsl"
#include "depth.glsl"
#include "glyphs.glsl"
#include "icon_fragment.glsl"

layout(local_size_x = 32, local_size_y = SOFTWARE == 1 ? 1 : 4) in;
const int GROUP_SIZE = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);

uniform samplerBuffer icons;  // iconRecord in classify.go
layout(r32ui) uniform uimageBuffer fragments;
uniform float frontRadius, dangerRadius;
uniform float time;
uniform float pulseTime;  // time in units of the pulse duration
uniform float opacity, dangerAlpha;
uniform float originDepth;  // the eye depth of the scan's origin
uniform float iconSize, bobHeight;
uniform float flashWidth;  // in pixels
uniform float flashAlpha;

const uint FLASH_COLOR_INDEX = 12u;
const uint FLASH_PRIORITY = 255u;
// In pixels. It keeps the loops of a work group within llvmpipe's iteration limit.
const float MAX_ICON_SIZE = 1200.0;

// Each pulse fades out slowly, stays off briefly and turns on quickly. Its phase is delayed with distance.
float computePulseAlpha(float horizontalDistance) {
  float phase = pulseTime - 0.2 * horizontalDistance / dangerRadius - 0.7;
  float t = fract(phase);
  return phase < 0.0 ? 1.0 : 1.0 - smoothstep(0.0, 0.32, t) + smoothstep(0.40, 0.44, t);
}

// Returns a fraction of flashWidth. The flash blinks twice in 0.15 s, and shrinks to 0 at an age of 1.5 s.
float computeFlashScale(float age) {
  if (age < 0.15) return fract(age / 0.075) < 0.6 ? 1.0 : 0.3;
  return 0.45 * pow(saturate((1.5 - age) / 1.35), 9.0);
}

// Returns the first pixel (xy) and the size (zw) of a rectangle, clipped to the view.
ivec4 computeQuad(vec2 center, vec2 halfSize, bool isVisible) {
  ivec2 start = ivec2(clamp(round(center - halfSize), vec2(0.0), viewSize));
  ivec2 end = ivec2(clamp(round(center + halfSize), vec2(0.0), viewSize));
  return isVisible ? ivec4(start, end - start) : ivec4(0);
}

ivec2 getQuadPixel(ivec4 quad, int index) {
  int row = int((float(index) + 0.5) / float(quad.z));
  return quad.xy + ivec2(index - row * quad.z, row);
}

void writeFragment(ivec2 pixel, uint fragment) {
  if (fragment != 0u) imageAtomicMax(fragments, linearIndex(pixel, ivec2(viewSize)), fragment);
}

// Returns the reversed depth for the depth test. It is biased towards the camera, or icons would intersect slopes.
float computeTestDepth(float depth) {
  float biased = depth - max(0.5 * iconSize, 2.0 * pixelFootprint(depth));
  return orthographic ? (viewRange.y - biased) / (viewRange.y - viewRange.x) : viewRange.x / max(biased, viewRange.x);
}

void drawGlyph(vec2 center, float depth, int flipbookIndex, float alpha, bool isVisible) {
  int glyph = GLYPH_FLIPBOOK[flipbookIndex];
  float size = clamp(iconSize / pixelFootprint(depth), 1e-3, MAX_ICON_SIZE);
  alpha *= orthographic ? 1.0 : linearStep(0.4, 0.2, size / viewSize.y);  // fades out close to the camera
  float testDepth = computeTestDepth(depth);
  uint priority = uint(mix(254.0, 1.0, saturate(0.5 + 0.5 * (depth - originDepth) / dangerRadius)));

  ivec4 quad = computeQuad(center, vec2(getGlyphRadius(glyph, size)), isVisible && alpha > 0.0);
  for (int i = int(gl_LocalInvocationIndex); i < quad.z * quad.w; i += GROUP_SIZE) {
    ivec2 pixel = getQuadPixel(quad, i);
    float visibility = inBounds(pixel, depthRect) ? 0.25 * sum(step(fetchScanDepths(pixel), vec4(testDepth))) : 1.0;
    vec2 shade = alpha * visibility * shadeGlyph(glyph, (vec2(pixel) + 0.5 - center) * vec2(1.0, -1.0), size);
    writeFragment(pixel, packIconFragment(shade, priority, uint(flipbookIndex)));
  }
}

// The flash has no depth test.
void drawFlash(vec2 center, float age, bool isVisible) {
  vec2 halfSize = 0.5 * flashWidth * computeFlashScale(age) * vec2(1.0, 1.0 / FLASH_ASPECT);
  ivec4 quad = computeQuad(center, halfSize + vec2(0.0, 1.0), isVisible && halfSize.x > 1.0);
  for (int i = int(gl_LocalInvocationIndex); i < quad.z * quad.w; i += GROUP_SIZE) {
    ivec2 pixel = getQuadPixel(quad, i);
    float alpha = flashAlpha * saturate(halfSize.y) * shadeFlash((vec2(pixel) + 0.5 - center) / halfSize, halfSize.y);
    writeFragment(pixel, packIconFragment(vec2(alpha), FLASH_PRIORITY, FLASH_COLOR_INDEX));
  }
}

void main() {
  int index = int(gl_WorkGroupID.x);
  vec4 position = texelFetch(icons, 3 * index);
  vec4 attributes = texelFetch(icons, 3 * index + 1);
  int flipbookIndex = max(int(attributes.x), 0);
  float horizontalDistance = attributes.y, radius = attributes.z, arrivalTime = attributes.w;
  bool isDangerous = flipbookIndex % 3 == 2;
  bool hasFlash = texelFetch(icons, 3 * index + 2).w > 0.0;

  // An icon can be outside the depth range of the scene, so only the camera's plane clips it.
  vec4 clip = viewProjection * vec4(position.xyz + vec3(0.0, bobHeight, 0.0), 1.0);
  bool isInFront = orthographic ? eyeDepth(clip.z) > 0.0 : clip.w > viewRange.x;
  bool isVisible = position.w > 0.0 && radius <= frontRadius && isInFront;
  vec3 center = isVisible ? clip.xyz / clip.w : vec3(0.5);

  float alpha = opacity * (isDangerous ? dangerAlpha : computePulseAlpha(horizontalDistance));
  drawGlyph(center.xy, eyeDepth(center.z), flipbookIndex, alpha, isVisible);
  drawFlash(center.xy, max(time - arrivalTime, 0.0), isVisible && isDangerous && hasFlash);
}
