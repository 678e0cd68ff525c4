// Composites the wave over the scene's radiance. DIM_ONLY omits the wave, and only dims the ground under the icons.
#include "wave.glsl"
#include "output/dim.glsl"

layout(local_size_x = 32, local_size_y = SOFTWARE == 1 ? 1 : 4) in;

uniform ivec4 rect;
uniform usamplerBuffer blocks;  // the output of wave_blocks.comp
layout(rgba16f) uniform imageBuffer target;
uniform ivec2 targetSize;
uniform vec3 waveColor;
uniform float opacity, glow, darken, silhouette, frontIntensity;
uniform float dim, exposure;
uniform float iconOpacity, iconRadius;

// Returns how much of the dimming applies to a pixel. Its sides are sharper than the wave's, because icons reach them.
float computeDimMask(WaveMasks m) {
  float radius = min(frontRadius, iconRadius);
  vec4 mask = iconOpacity * m.coverage * smoothstep(0.0, 0.2, 1.0 - m.v / radius);
#ifndef DIM_ONLY
  mask = max(mask, opacity * m.inside);
#endif
  return dot(mask, smoothstep(0.0, 0.45, m.sideFade)) / max(sum(m.coverage), 1.0);
}

// Returns false if the invocation has no pixel.
bool findPixel(out ivec2 pixel) {
#if SOFTWARE
  pixel = ivec2(0);
  if (GROUP_INDEX >= int(texelFetch(blocks, 0).x)) return false;
  uint lane = gl_LocalInvocationID.x;
  pixel = unpackCoordinates(texelFetch(blocks, GROUP_INDEX + 1).x) + ivec2(lane & 7u, lane >> 3);
#else
  pixel = rect.xy + ivec2(gl_GlobalInvocationID.xy);
#endif
  return inBounds(pixel, rect);
}

void main() {
  ivec2 pixel;
  if (!findPixel(pixel)) return;
  WaveMasks m = computeWaveMasks(pixel);
  int index = linearIndex(pixel, targetSize);
  vec4 color = dimColor(imageLoad(target, index), exposure, dim * computeDimMask(m));

#ifndef DIM_ONLY
  vec4 weights = opacity * m.sideFade / max(sum(m.coverage), 1.0);

  // Purely additive light would saturate to white on bright ground. Lines therefore occlude the ground and have a dark
  // border, and the tail of the glow is more saturated than its head.
  vec4 lines = m.lineFade * max(m.rings, 0.6 * silhouette * m.silhouette);
  vec4 glowHead = m.glow * m.glow * m.glow;
  vec3 tailColor = waveColor * waveColor / max(max3(waveColor), 1e-6);
  vec3 emission = waveColor * dot(weights, 1.3 * lines + 0.5 * glow * glowHead) +
                  tailColor * 0.5 * glow * dot(weights, m.glow * m.glow) +
                  frontIntensity * dot(weights, m.frontLine);
  vec4 transmittance = (1.0 - darken * m.darken) * (1.0 - 0.7 * darken * m.lineFade * m.ringBorders) *
                       (1.0 - saturate(lines * max3(waveColor)));
  color.rgb = color.rgb * (1.0 - dot(weights, 1.0 - transmittance)) + emission * color.a;
#endif
  imageStore(target, index, color);
}
