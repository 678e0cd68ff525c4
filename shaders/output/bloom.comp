// One step of the bloom pyramid (Jimenez 2014). THRESHOLD halves the frame and keeps radiance above 1. DOWNSAMPLE
// halves a level. With neither, the next smaller level is upsampled and mixed into the target.
#include "common.glsl"

layout(local_size_x = 16, local_size_y = 4) in;

uniform samplerBuffer source;
uniform ivec2 sourceSize, targetSize;
layout(rgba16f) uniform imageBuffer target;
uniform float exposure;

// The fraction of a level that comes from the smaller levels.
const float SCATTER = 0.7;
// Keeps a single specular highlight from flaring, and from flickering in a video.
const float MAX_EXCESS = 48.0;

vec3 fetchSource(ivec2 pixel) { return fetchClamped(source, sourceSize, pixel).rgb; }

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, targetSize)) return;
  int index = linearIndex(pixel, targetSize);
  vec3 total = vec3(0.0);
#if defined(THRESHOLD)
  for (int i = 0; i < 4; i++) {
    vec3 color = fetchSource(2 * pixel + ivec2(i & 1, i >> 1)) * exposure;
    float peak = max3(color);
    total += 0.25 * color * clamp(peak - 1.0, 0.0, MAX_EXCESS) / max(peak, 1.0);
  }
#elif defined(DOWNSAMPLE)
  const vec4 BINOMIAL = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;
  for (int i = 0; i < 16; i++) {
    total += BINOMIAL[i & 3] * BINOMIAL[i >> 2] * fetchSource(2 * pixel - 1 + ivec2(i & 3, i >> 2));
  }
#else
  // A quadratic B-spline, evaluated a quarter of a texel from its center.
  const vec3 SPLINE = vec3(9.0, 22.0, 1.0) / 32.0;
  vec3 weightsX = (pixel.x & 1) == 0 ? SPLINE : SPLINE.zyx;
  vec3 weightsY = (pixel.y & 1) == 0 ? SPLINE : SPLINE.zyx;
  for (int i = 0; i < 9; i++) {
    total += weightsX[i % 3] * weightsY[i / 3] * fetchSource((pixel >> 1) - 1 + ivec2(i % 3, i / 3));
  }
  total = mix(imageLoad(target, index).rgb, total, SCATTER);
#endif
  imageStore(target, index, vec4(total, 0.0));
}
