// Converts the source image to planes of BT.709 limited-range Y, U and V, and of alpha. Each invocation converts a
// block of 8 x 2 pixels. Chroma is subsampled to 4:2:0 unless FULL_CHROMA is defined.
#include "output/source.glsl"

layout(local_size_x = 32, local_size_y = 2) in;

uniform ivec2 size, blockCount;
uniform ivec4 planeOffsets;  // in bytes
layout(r32ui) writeonly uniform uimageBuffer planes;

const int Y_PLANE = 0, U_PLANE = 1, V_PLANE = 2, ALPHA_PLANE = 3;

// These sum horizontal pairs of four pixels into the left or the right half of a vector.
const mat4 SUM_PAIRS_LEFT = mat4(1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
const mat4 SUM_PAIRS_RIGHT = mat4(0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1);

void storeWord(int plane, int wordIndex, vec4 bytes) {
  imageStore(planes, (planeOffsets[plane] >> 2) + wordIndex, uvec4(packUnorm4x8(bytes / 255.0)));
}

// Returns the four pixels of a word, with one column for each channel.
mat4 fetchChannels(ivec2 word) {
  mat4 pixels;
  for (int x = 0; x < 4; x++) {
    pixels[x] = unpackUnorm4x8(fetchSourcePixel(min(ivec2(word.x * 4 + x, word.y), size - 1)) | opaqueAlphaMask);
  }
  return transpose(pixels);
}

void main() {
  ivec2 block = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(block, blockCount)) return;
  vec4 sumU = vec4(0.0), sumV = vec4(0.0), sumWeight = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    ivec2 word = block * 2 + ivec2(i & 1, i >> 1);
    mat4 channels = fetchChannels(word);
    vec4 luma = mat3x4(channels) * vec3(0.2126, 0.7152, 0.0722);
    vec4 u = 128.0 + 224.0 * (channels[2] - luma) / 1.8556;
    vec4 v = 128.0 + 224.0 * (channels[0] - luma) / 1.5748;

    int wordIndex = linearIndex(word, blockCount * 2);
    storeWord(Y_PLANE, wordIndex, 16.0 + 219.0 * luma);
    if (opaqueAlphaMask == 0u) storeWord(ALPHA_PLANE, wordIndex, 255.0 * channels[3]);
#ifdef FULL_CHROMA
    storeWord(U_PLANE, wordIndex, u);
    storeWord(V_PLANE, wordIndex, v);
#else
    // Weighting by alpha keeps the undefined color of transparent pixels out of their neighbors.
    vec4 weight = channels[3] + 1e-4;
    mat4 sumPairs = (i & 1) == 0 ? SUM_PAIRS_LEFT : SUM_PAIRS_RIGHT;
    sumU += sumPairs * (u * weight);
    sumV += sumPairs * (v * weight);
    sumWeight += sumPairs * weight;
#endif
  }
#ifndef FULL_CHROMA
  storeWord(U_PLANE, linearIndex(block, blockCount), sumU / sumWeight);
  storeWord(V_PLANE, linearIndex(block, blockCount), sumV / sumWeight);
#endif
}
