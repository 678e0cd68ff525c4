// One axis of a Gaussian blur, which hides the sampling pattern of the ground shadow.
#include "common.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform samplerBuffer source;
uniform ivec2 sourceSize, axis;
layout(r32f) writeonly uniform imageBuffer target;

const int RADIUS = 6;
const float SIGMA = 2.5;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  float total = 0.0;
  float totalWeight = 0.0;
  for (int i = -RADIUS; i <= RADIUS; i++) {
    float weight = exp(-0.5 * square(float(i) / SIGMA));
    total += weight * fetchClamped(source, sourceSize, texel + i * axis).x;
    totalWeight += weight;
  }
  imageStore(target, linearIndex(texel, sourceSize), vec4(total / totalWeight));
}
