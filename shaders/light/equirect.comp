// Fills the equirectangular texture of an environment, from the function named by PRESET or else from source.
#include "light/sphere.glsl"
#include "light/presets.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform samplerBuffer source;
uniform ivec2 sourceSize;
layout(rgba16f) writeonly uniform image2D target;

const float MAX_RADIANCE = 60000.0;  // within the range of a 16-bit float

// Averages the source over one texel of a target of targetSize.
vec3 resampleSource(ivec2 texel, ivec2 targetSize) {
  ivec2 tapGrid = (sourceSize + targetSize - 1) / targetSize;
  int tapCount = tapGrid.x * tapGrid.y;

  vec3 radiance = vec3(0.0);
  for (int i = 0; i < tapCount; i++) {
    vec2 offset = (vec2(i % tapGrid.x, i / tapGrid.x) + 0.5) / vec2(tapGrid);
    vec2 position = (vec2(texel) + offset) * vec2(sourceSize) / vec2(targetSize);
    radiance += bilinear(source, sourceSize, position).rgb / float(tapCount);
  }
  return radiance;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(target);
#ifdef PRESET
  vec3 radiance = PRESET(fromEquirect((vec2(texel) + 0.5) / vec2(size)));
#else
  vec3 radiance = resampleSource(texel, size);
#endif
  imageStore(target, texel, vec4(clamp(radiance, 0.0, MAX_RADIANCE), 1.0));
}
