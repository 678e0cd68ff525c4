// Copies the depths of one layer into the image of depth.glsl.
#include "depth.glsl"
#include "raster/visibility.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform usamplerBuffer visibilityDepths;
uniform ivec4 visibilityLayout, visibilityRect;
layout(rgba32f) uniform imageBuffer target;
uniform bool keepsPrevious;  // the nearer of the stored and the new depth is kept
// With 16 samples per pixel, each of the four patterns writes its second sample to this component. Otherwise -1.
uniform int patternIndex;

void main() {
  ivec2 pixel = visibilityRect.xy + ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, visibilityRect)) return;

  vec4 current = fetchReversedDepths(visibilityDepths, visibilityLayout, pixel);
  vec4 previous = vec4(0.0);
  if (keepsPrevious || patternIndex > 0) previous = imageLoad(target, depthIndex(pixel));
  if (patternIndex >= 0) current = mix(previous, current.yyyy, equal(ivec4(0, 1, 2, 3), ivec4(patternIndex)));
  imageStore(target, depthIndex(pixel), max(current, previous));
}
