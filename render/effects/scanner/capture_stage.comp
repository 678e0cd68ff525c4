// Draws one image of the capture, scaled to fit the frame, with the scan's direction up.
#include "capture.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(rgba16f) writeonly uniform imageBuffer target;
uniform ivec2 targetSize;
uniform int stageIndex;  // in captureStages
uniform vec2 heightRange;
uniform float dangerDepth;

const vec3 SURFACE_COLORS[] = vec3[](vec3(0.5), vec3(1.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), vec3(0.0, 1.0, 0.0));

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  vec2 captureSize = vec2(captureGroundSize);
  vec2 sizeRatio = captureSize / vec2(targetSize);
  vec2 fromCenter = vec2(pixel) + 0.5 - 0.5 * vec2(targetSize);
  ivec2 texel = ivec2(floor(fromCenter * max(sizeRatio.x, sizeRatio.y) + 0.5 * captureSize));
  uint surface = fetchTopSurface(texel);
  if (!inBounds(pixel, targetSize) || !inBounds(texel, captureGroundSize) || surface == NO_SURFACE) return;

  vec4 ground = fetchGround(texel);
  vec3 stageValues[] = vec3[](
      ground.xyz * 0.5 + 0.5,
      vec3(linearStep(heightRange.x, heightRange.y, ground.w)),
      SURFACE_COLORS[surface & 3u],
      vec3(saturate(computeWaterDepth(fetchWaterHeight(texel), ground.w) / dangerDepth)));
  // The values are data, so this cancels the sRGB encoding of the output.
  imageStore(target, linearIndex(pixel, targetSize), vec4(fromSRGB(stageValues[stageIndex]), 1.0));
}
