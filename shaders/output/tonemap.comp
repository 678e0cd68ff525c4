// Converts premultiplied linear color to 8-bit sRGB with straight alpha, composited over the background.
// TONE_MAP names the curve. HAS_SKY composites over the environment instead, and HAS_BLOOM adds the glow.
// HAS_GRADIENT replaces the background color.
// With HAS_UNLIT_COLOR, the part of the color that is in unlitColor bypasses the curve.
#include "frame.glsl"
#include "output/background.glsl"
#include "output/tonemap.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform samplerBuffer color, unlitColor, bloom;
uniform ivec2 colorSize, bloomSize;
uniform float exposure, bloomStrength;
uniform vec4 background;  // premultiplied
layout(r32ui) writeonly uniform uimageBuffer target;

// Coverage is a sum of half floats, which can fall slightly short of 1.
const float MIN_FULL_COVERAGE = 0.998;
const float MAX_RADIANCE = 60000.0;

void main() {
  ivec2 size = activeRect.zw - activeRect.xy;
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, size)) return;
  vec2 center = vec2(pixel) + 0.5;

  // An effect's AOV may have another size than the frame.
  vec4 radiance = texelFetch(color, linearIndex(ivec2(center * vec2(colorSize) / vec2(size)), colorSize));
  radiance.a = radiance.a > MIN_FULL_COVERAGE ? 1.0 : radiance.a;
#ifdef HAS_SKY
  radiance = vec4(radiance.rgb + (1.0 - radiance.a) * sampleSkyBackground(center), 1.0);
#endif
  radiance.rgb *= exposure;
#ifdef HAS_BLOOM
  // Over a transparent background the glow adds its own coverage.
  vec3 glow = bloomStrength * bilinear(bloom, bloomSize, center * 0.5).rgb;
  radiance += vec4(glow, (1.0 - radiance.a) * min(max3(glow), 1.0));
#endif

  vec4 unlit = vec4(0.0);
#ifdef HAS_UNLIT_COLOR
  unlit = texelFetch(unlitColor, linearIndex(pixel, size)) * vec4(vec3(exposure), 1.0);
#endif

  vec4 backgroundColor = background;
#ifdef HAS_GRADIENT
  backgroundColor = vec4(sampleGradient(center), 1.0);
#endif

  vec4 lit = max(radiance - unlit, 0.0);
  vec3 mapped = saturate(TONE_MAP(min(lit.rgb / max(lit.a, 1e-6), MAX_RADIANCE)));
  vec4 composite = vec4(mapped * lit.a + min(unlit.rgb, unlit.a), radiance.a) + backgroundColor * (1.0 - radiance.a);
  uint encoded = packUnorm4x8(vec4(toSRGB(composite.rgb / composite.a), composite.a));
  imageStore(target, linearIndex(pixel, size), uvec4(composite.a < 0.5 / 255.0 ? 0u : encoded));
}
