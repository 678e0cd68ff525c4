// Draws one of the wave's masks.
#include "wave.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform ivec4 rect;
layout(rgba16f) writeonly uniform imageBuffer target;
uniform ivec2 targetSize;
uniform vec3 waveColor;
uniform int stageIndex;  // in waveStages

void main() {
  ivec2 pixel = rect.xy + ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, rect)) return;

  WaveMasks m = computeWaveMasks(pixel);
  vec3 sampleSums[] = vec3[](
      vec3(dot(m.inside, m.u), dot(m.inside, fract(m.v / lineSpacing)), 0.0),
      max(waveColor / max(max3(waveColor), 1e-6) * sum(m.rings), sum(m.frontLine)),
      vec3(sum(m.glow)),
      vec3(sum(m.darken)),
      vec3(sum(m.silhouette)));
  imageStore(target, linearIndex(pixel, targetSize), vec4(sampleSums[stageIndex], sum(m.coverage)) / 4.0);
}
