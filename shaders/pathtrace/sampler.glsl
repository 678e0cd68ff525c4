// Low-discrepancy samples: the first two Sobol dimensions, shuffled and Owen-scrambled anew for each pixel and each
// pair of dimensions. Burley 2020, "Practical Hash-based Owen Scrambling".
#include "noise.glsl"

struct Sampler {
  uint pixelSeed;
  uint sampleIndex;
  uint dimension;  // counts pairs
};

// The Laine-Karras permutation, with Nathan Vegdahl's constants. Each bit depends only on the lower bits.
uint permuteBits(uint bits, uint seed) {
  bits ^= bits * 0x3d20adeau;
  bits += seed;
  bits *= (seed >> 16) | 1u;
  bits ^= bits * 0x05526c56u;
  return bits ^ bits * 0x53a22864u;
}

// Multiplies by the Pascal matrix modulo 2, which gives the second Sobol dimension with its bits reversed.
uint applyPascalMatrix(uint bits) {
  bits ^= bits >> 1 & 0x55555555u;
  bits ^= bits >> 2 & 0x33333333u;
  bits ^= bits >> 4 & 0x0f0f0f0fu;
  bits ^= bits >> 8 & 0x00ff00ffu;
  return bits ^ bits >> 16;
}

// Returns a point in [0, 1) x [0, 1), and advances to the next pair of dimensions.
vec2 sample2D(inout Sampler state) {
  uvec3 seeds = hash(uvec3(state.pixelSeed, state.dimension++, 0x9e3779b9u));
  uint index = bitfieldReverse(permuteBits(bitfieldReverse(state.sampleIndex), seeds.x));
  uvec2 reversed = uvec2(permuteBits(index, seeds.y), permuteBits(applyPascalMatrix(index), seeds.z));
  return vec2(bitfieldReverse(reversed) >> 8) / 16777216.0;
}
