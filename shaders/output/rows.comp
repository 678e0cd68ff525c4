// Packs a rectangle of the source image into rows with BITS bits per pixel. Each invocation writes WORD_COUNT
// 32-bit words. With 1 or 2 bits a pixel is a palette index. Wider pixels are Paeth residuals, unless UNFILTERED is
// defined.
#include "output/paeth.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform ivec4 rect;
uniform int wordsPerRow;
uniform uint paletteColor1, paletteColor2;  // any other color has index 0
layout(r32ui) writeonly uniform uimageBuffer rows;

const int WORD_COUNT = max(BITS / 8, 1);  // four pixels, unless they are palette indices

uvec4 packWords(ivec2 first) {
  uvec4 words = uvec4(0u);
#if defined(UNFILTERED)
  UNROLL_4(words[i] = fetchSourcePixel(first + ivec2(i, 0)) | opaqueAlphaMask)
#elif BITS == 32
  words = filterPixels(first);
#elif BITS == 24
  uvec4 residuals = filterPixels(first);
  words.xyz = residuals.xyz >> uvec3(0, 8, 16) | residuals.yzw << uvec3(24, 16, 8);
#elif BITS == 16
  uvec4 residuals = filterPixels(first);
  words.xy = residuals.xz | residuals.yw << 16;
#else
  for (int i = 0; i < 32 / BITS; i++) {
    uint color = fetchSourcePixel(first + ivec2(i, 0));
    uint index = color == paletteColor1 ? 1u : BITS == 2 && color == paletteColor2 ? 2u : 0u;
    words.x |= index << (i * BITS ^ 8 - BITS);  // the leftmost pixel takes each byte's high bits
  }
#endif
  return words;
}

void main() {
  ivec2 word = ivec2(gl_GlobalInvocationID.xy) * ivec2(WORD_COUNT, 1);
  if (!inBounds(word, ivec2(wordsPerRow, rect.w - rect.y))) return;
  uvec4 words = packWords(rect.xy + ivec2(int(gl_GlobalInvocationID.x) * (32 * WORD_COUNT / BITS), word.y));
  UNROLL_4(
    if (i < WORD_COUNT && word.x + i < wordsPerRow) imageStore(rows, word.y * wordsPerRow + word.x + i, words.xxxx);
    words.xyz = words.yzw)
}
