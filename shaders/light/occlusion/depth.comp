// Copies the eye depth of each cell whose sample lies in a band of the view.
#include "raster/visibility.glsl"
#include "light/occlusion/grid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform usamplerBuffer bandDepths;
uniform ivec4 bandLayout, bandRect;
layout(r32f) writeonly uniform imageBuffer cellDepths;

void main() {
  ivec2 cell = ivec2(gl_GlobalInvocationID.xy) + bandRect.xy / occlusionStep;
  ivec2 pixel = cell * occlusionStep;
  if (!inBounds(pixel, bandRect) || !inBounds(cell, occlusionRect)) return;
  float reversedDepth = fetchReversedDepths(bandDepths, bandLayout, pixel).x;
  imageStore(cellDepths, getCellIndex(cell), vec4(reversedDepth > 0.0 ? eyeDepth(reversedDepth) : EMPTY_DEPTH));
}
