// Hashing and value noise.
#include "common.glsl"

// pcg3d, from Jarzynski and Olano, "Hash Functions for GPU Rendering" (2020).
uvec3 hash(uvec3 v) {
  v = v * 1664525u + 1013904223u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  v ^= v >> 16u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  return v;
}

// Returns a pseudorandom value in [0, 1), with 24 bits of precision, for lattice point p.
float random(ivec3 p) { return float(hash(uvec3(p)).x >> 8) / 16777216.0; }

float valueNoise(vec2 p, int seed) {
  ivec3 i = ivec3(floor(p), seed);
  vec2 f = smoothstep(0.0, 1.0, fract(p));
  float top = mix(random(i), random(i + ivec3(1, 0, 0)), f.x);
  float bottom = mix(random(i + ivec3(0, 1, 0)), random(i + ivec3(1, 1, 0)), f.x);
  return mix(top, bottom, f.y);
}

// Returns the entry of a 4 x 4 Bayer matrix, from 0 to 15.
int getBayerRank(ivec2 p) {
  int diagonal = p.x ^ p.y;
  return (diagonal & 1) << 3 | (p.y & 1) << 2 | (diagonal & 2) | (p.y & 2) >> 1;
}
