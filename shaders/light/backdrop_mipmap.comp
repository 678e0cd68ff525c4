// Builds one mip level of the backdrop with a binomial filter, which is wide enough to keep the level from looking
// blocky when it is magnified.
#include "light/backdrop.glsl"

layout(local_size_x = 16, local_size_y = 4) in;

layout(rgba16f) uniform imageBuffer backdrop;
uniform int level;
uniform ivec4 rect;  // the texels to write

const vec4 WEIGHTS = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;

vec4 filterRow(ivec2 first) {
  vec4 total = vec4(0.0);
  UNROLL_4(total += WEIGHTS[i] * imageLoad(backdrop, getBackdropIndex(level - 1, first + ivec2(i, 0))))
  return total;
}

void main() {
  ivec2 texel = rect.xy + ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(texel, rect)) return;
  vec4 total = vec4(0.0);
  UNROLL_4(total += WEIGHTS[i] * filterRow(2 * texel + ivec2(-1, i - 1)))
  imageStore(backdrop, getBackdropIndex(level, texel), total);
}
