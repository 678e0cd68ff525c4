// The entry point of a custom pass. It averages the author's function over the samples of a pixel, which antialiases
// whatever that function derives from the G-buffer.
#ifdef GLIMPSE_AFTER_TONE_MAP
layout(r32ui) writeonly uniform uimageBuffer glimpseTarget;
#else
layout(rgba16f) writeonly uniform imageBuffer glimpseTarget;
#endif
layout(rgba32f) writeonly uniform imageBuffer glimpseResult;
uniform int glimpseSampleCount;

// Stores a linear, premultiplied color in the format of the frame's color.
void glimpseStoreColor(int index, vec4 color) {
  float alpha = saturate(color.a);
#ifdef GLIMPSE_AFTER_TONE_MAP
  uint encoded = packUnorm4x8(vec4(toSRGB(saturate(color.rgb / max(alpha, 1e-6))), alpha));
  imageStore(glimpseTarget, index, uvec4(alpha < 0.5 / 255.0 ? 0u : encoded));
#else
  imageStore(glimpseTarget, index, vec4(clamp(color.rgb, 0.0, 65504.0), alpha));  // the range of a half float
#endif
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, glimpseResolution)) return;
  glimpseLoadParameters();

  vec4 total = vec4(0.0);
  for (glimpseSampleIndex = 0; glimpseSampleIndex < glimpseSampleCount; glimpseSampleIndex++) {
    vec4 value = glimpseCallEffect(pixel);
    total += mix(value, vec4(0.0), isnan(value));  // bloom would spread a NaN over the whole image
  }
  vec4 mean = total / float(glimpseSampleCount);

#ifdef GLIMPSE_STORES_RESULT
  imageStore(glimpseResult, glimpseGetIndex(pixel), mean);
#endif
#ifdef GLIMPSE_WRITES_COLOR
  glimpseStoreColor(glimpseGetIndex(pixel), mean);
#endif
}
