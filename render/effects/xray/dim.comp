// Dims the bright surfaces of the whole frame, so that the highlight and its bloom stand out.
#include "output/dim.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(rgba16f) uniform imageBuffer color;
uniform ivec2 colorSize;
uniform float dim, exposure;
uniform usamplerBuffer highlightFlag;
uniform bool needsHighlight;  // a frame without a highlight is not dimmed

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(pixel, colorSize) || (needsHighlight && texelFetch(highlightFlag, 0).x == 0u)) return;

  int index = linearIndex(pixel, colorSize);
  imageStore(color, index, dimColor(imageLoad(color, index), exposure, dim));
}
