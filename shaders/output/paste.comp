// Copies the source image into one cell of a sprite sheet.
#include "output/source.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(r32ui) writeonly uniform uimageBuffer sheet;
uniform ivec2 sheetSize;
uniform ivec4 cell;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(cell.xy + pixel, cell)) return;
  imageStore(sheet, linearIndex(cell.xy + pixel, sheetSize), uvec4(fetchSourcePixel(pixel)));
}
