// The state of a path between two dispatches. Live paths are compacted, so pathIndex identifies the pixel and sample.
#include "common.glsl"
#include "pathtrace/sampler.glsl"
#include "pathtrace/trace.glsl"

uniform ivec4 tileRect;    // the pixels of this batch
uniform int firstSample;   // the index of the batch's first sample in each pixel
uniform int seed;

const int PATH_ROWS = 4;

// The camera sees the path's ray directly, or through transmission only. A miss then shows the background.
const uint PATH_SEES_BACKGROUND = 1u;
// The path has had a diffuse or glossy reflection.
const uint PATH_IS_DIFFUSE = 2u;
// After a dispersive refraction, a path carries one channel. The flags of green and blue follow this one.
const uint PATH_IS_RED = 4u;

struct Path {
  vec3 origin;  // of the next ray; a queue holds the hit instead
  int pathIndex;
  vec3 direction;
  vec3 throughput;
  // The solid-angle density of the last reflection, for multiple importance sampling. It is 0 before the first.
  float bsdfPdf;
  float environmentWeight;  // the weight of multiple importance sampling for a miss
  float coneWidth;          // of the ray's footprint at origin
  uint flags;
};

// Returns the weights of the channels. They are not part of throughput, which also determines alpha.
vec3 getChannelWeights(Path path) {
  vec3 isSelected = vec3(notEqual(path.flags & PATH_IS_RED * uvec3(1u, 2u, 4u), uvec3(0u)));
  return sum(isSelected) > 0.0 ? 3.0 * isSelected : vec3(1.0);
}

ivec2 getTileSize() { return tileRect.zw - tileRect.xy; }

// A batch holds one sample of each pixel, then the next sample of each, and so on.
ivec2 getPathPixel(int pathIndex) {
  ivec2 size = getTileSize();
  int pixelIndex = pathIndex % (size.x * size.y);
  return tileRect.xy + ivec2(pixelIndex % size.x, pixelIndex / size.x);
}

// Returns the sampler of a path's vertex. Vertex 0 is the camera.
Sampler createSampler(int pathIndex, int vertex) {
  const int DIMENSIONS_PER_VERTEX = 8;
  ivec2 size = getTileSize();
  uint pixelSeed = hash(uvec3(getPathPixel(pathIndex), seed)).x;
  return Sampler(pixelSeed, uint(firstSample + pathIndex / (size.x * size.y)), uint(vertex * DIMENSIONS_PER_VERTEX));
}

Path loadPath(usamplerBuffer paths, int slot, out Hit hit) {
  uvec4 rows[PATH_ROWS];
  UNROLL_4(rows[i] = texelFetch(paths, slot * PATH_ROWS + i))
  hit = Hit(rows[0].x, rows[3].w, uintBitsToFloat(rows[0].y), uintBitsToFloat(rows[0].zw));
  return Path(vec3(0.0), int(rows[1].w), uintBitsToFloat(rows[1].xyz), uintBitsToFloat(rows[2].xyz),
              uintBitsToFloat(rows[2].w), uintBitsToFloat(rows[3].x), uintBitsToFloat(rows[3].y), rows[3].z);
}

layout(rgba32ui) writeonly uniform uimageBuffer nextPaths;

void storePath(int slot, Path path, Hit hit) {
  int row = slot * PATH_ROWS;
  imageStore(nextPaths, row, uvec4(hit.id, floatBitsToUint(vec3(hit.distance, hit.barycentrics))));
  imageStore(nextPaths, row + 1, uvec4(floatBitsToUint(path.direction), path.pathIndex));
  imageStore(nextPaths, row + 2, floatBitsToUint(vec4(path.throughput, path.bsdfPdf)));
  uvec2 weightAndWidth = floatBitsToUint(vec2(path.environmentWeight, path.coneWidth));
  imageStore(nextPaths, row + 3, uvec4(weightAndWidth, path.flags, hit.flags));
}
