// Expands a float AOV from the active rectangle to the whole frame, with straight alpha. SINGLE_CHANNEL keeps only red.
#include "frame.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

#ifdef INTEGER_SOURCE
uniform usamplerBuffer source;
#else
uniform samplerBuffer source;  // premultiplied
#endif
uniform ivec2 targetSize;
uniform mat4 valueTransform;
uniform float backgroundValue;  // of every channel outside activeRect
#ifdef SINGLE_CHANNEL
layout(r32f) writeonly uniform imageBuffer target;
#else
layout(rgba32f) writeonly uniform imageBuffer target;
#endif

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetSize)) return;
  vec4 value = vec4(backgroundValue);
  if (inBounds(pixel, activeRect)) {
    value = vec4(texelFetch(source, activePixelIndex(pixel)));
    value.rgb = value.a > 0.0 ? (valueTransform * vec4(value.rgb / value.a, 1.0)).rgb : vec3(0.0);
  }
  imageStore(target, linearIndex(pixel, targetSize), value);
}
