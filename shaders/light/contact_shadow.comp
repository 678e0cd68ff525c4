// Computes the opacity of the ground shadow where the model nearly touches the ground. The view is orthographic and
// looks up through the ground.
#include "view.glsl"
#include "raster/visibility.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform usamplerBuffer undersideDepths;
uniform ivec4 undersideLayout, undersideRect;
uniform float groundHeight, modelSize;
layout(r32f) writeonly uniform imageBuffer groundShadow;

const float FALLOFF_HEIGHT = 0.02;  // per model size
const float MAX_OPACITY = 0.8;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  float reversedDepth = fetchReversedDepths(undersideDepths, undersideLayout, texel).x;
  float height = max(reconstructPosition(vec2(texel) + 0.5, reversedDepth).y - groundHeight, 0.0);
  float opacity = reversedDepth > 0.0 ? MAX_OPACITY * exp(-height / (FALLOFF_HEIGHT * modelSize)) : 0.0;
  imageStore(groundShadow, linearIndex(texel, undersideRect.zw), vec4(opacity));
}
