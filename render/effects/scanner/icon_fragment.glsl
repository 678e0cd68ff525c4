// A pixel of an icon, packed so that atomicMax selects the nearest solid stroke, or else the brightest fragment. From
// the highest bit: 8 bits of priority, 10 of brightness, 10 of alpha and 4 of color index. 0 is an empty pixel.
#include "common.glsl"

// Fragments that are dimmer than this, such as those of a halo, have no priority.
const float MIN_STROKE_BRIGHTNESS = 0.4;

// shade is (brightness, alpha). Returns 0 if the alpha rounds to 0.
uint packIconFragment(vec2 shade, uint priority, uint colorIndex) {
  uvec2 quantized = uvec2(saturate(shade) * 1023.0 + 0.5);
  uint priorityBits = shade.x > MIN_STROKE_BRIGHTNESS ? priority << 24 : 0u;
  return quantized.y > 0u ? priorityBits | (quantized.x << 14) | (quantized.y << 4) | colorIndex : 0u;
}

// Returns the premultiplied color of a fragment.
vec4 shadeIconFragment(uint fragment, samplerBuffer colorTable) {
  vec2 quantized = vec2(uvec2(fragment >> 14, fragment >> 4) & 1023u);
  return texelFetch(colorTable, int(fragment & 15u)) * quantized.xxxy / 1023.0;
}
