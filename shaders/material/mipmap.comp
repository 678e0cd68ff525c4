// Builds a mip level of many images. Each invocation writes one element, which is four texels.
//
// By default the level is resampled bilinearly from the previous one. HALVE is a faster box filter for a source whose
// width is a multiple of 8 and whose height is even. HALVE_TWICE builds two levels from one read of the source. Both
// sum integers, which float represents exactly.
#include "material/texels.glsl"

layout(local_size_x = CHUNK_SIZE) in;

uniform usamplerBuffer jobs;  // the job records, then a ChunkRecord for each work group
uniform int firstChunk, chunkCount;
layout(rgba32ui) writeonly uniform uimageBuffer outputTexels;

// The sum of four packed texels, in filter space. Channels range from 0 to 255.
vec4 sumTexels(uvec4 block, uint flags) {
  vec4 total = vec4(0.0);
  UNROLL_4(total += toFilterSpace(vec4(ivec4((uvec4(block[i]) >> uvec4(0u, 8u, 16u, 24u)) & 255u)), flags))
  return total;
}

// The sums of four horizontally adjacent 2 x 2 blocks of the source. The first has its top left texel at corner.
mat4 sumBlocks(MipmapJobRecord job, ivec2 corner) {
  int top = (job.source + linearIndex(corner, job.sourceSize)) >> 2;
  int bottom = top + (job.sourceSize.x >> 2);
  uvec4 topLeft = texelFetch(texels, top);
  uvec4 topRight = texelFetch(texels, top + 1);
  uvec4 bottomLeft = texelFetch(texels, bottom);
  uvec4 bottomRight = texelFetch(texels, bottom + 1);
  return mat4(sumTexels(uvec4(topLeft.xy, bottomLeft.xy), job.flags),
              sumTexels(uvec4(topLeft.zw, bottomLeft.zw), job.flags),
              sumTexels(uvec4(topRight.xy, bottomRight.xy), job.flags),
              sumTexels(uvec4(topRight.zw, bottomRight.zw), job.flags));
}

uint packTexel(vec4 mean, uint flags) {
  ivec4 bytes = ivec4(roundEven(fromFilterSpace(mean, flags)));
  return uint(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}

uvec4 packElement(mat4 means, uint flags) {
  uvec4 element;
  UNROLL_4(element[i] = packTexel(means[i], flags))
  return element;
}

// Writes the intermediate level's element at position, and returns the sums of its two pairs of blocks.
mat2x4 writeIntermediateElement(MipmapJobRecord job, ivec2 position) {
  mat4 sums = sumBlocks(job, 2 * position);
  int firstTexel = job.intermediate + linearIndex(position, job.sourceSize >> 1);
  imageStore(outputTexels, firstTexel >> 2, packElement(sums * 0.25, job.flags));
  return mat2x4(sums[0] + sums[1], sums[2] + sums[3]);
}

// Returns the target level's element whose first texel is at position.
uvec4 computeElement(MipmapJobRecord job, ivec2 position) {
#if defined(HALVE_TWICE)
  ivec2 corner = 2 * position;
  mat2x4 left = writeIntermediateElement(job, corner);
  mat2x4 right = writeIntermediateElement(job, corner + ivec2(4, 0));
  left += writeIntermediateElement(job, corner + ivec2(0, 1));
  right += writeIntermediateElement(job, corner + ivec2(4, 1));
  return packElement(mat4(left[0], left[1], right[0], right[1]) * 0.0625, job.flags);
#elif defined(HALVE)
  return packElement(sumBlocks(job, 2 * position) * 0.25, job.flags);
#else
  MipLevelRecord source = MipLevelRecord(job.source, job.sourceSize);
  uint flags = job.flags | TEXTURE_CLAMP_S | TEXTURE_CLAMP_T;
  uvec4 element;
  for (int i = 0; i < 4; i++) {
    vec2 uv = (vec2(position) + 0.5) / vec2(job.targetSize);
    element[i] = packUnorm4x8(fromFilterSpace(sampleBilinear(source, uv, flags), flags));
    position = position.x + 1 == job.targetSize.x ? ivec2(0, position.y + 1) : ivec2(position.x + 1, position.y);
  }
  return element;
#endif
}

void main() {
  if (GROUP_INDEX >= chunkCount) return;
  ChunkRecord chunk = loadChunkRecord(jobs, firstChunk + GROUP_INDEX);
  MipmapJobRecord job = loadMipmapJobRecord(jobs, chunk.job);
  int firstTexel = chunk.firstItem + 4 * int(gl_LocalInvocationIndex);
  if (firstTexel >= job.targetSize.x * job.targetSize.y) return;

  int y = firstTexel / job.targetSize.x;
  ivec2 position = ivec2(firstTexel - y * job.targetSize.x, y);
  imageStore(outputTexels, (job.target + firstTexel) >> 2, computeElement(job, position));
}
