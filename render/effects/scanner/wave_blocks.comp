// Lists the blocks of 8x4 pixels that the wave may touch. The test is conservative.
#include "wave.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform ivec4 rect;
layout(std430) buffer Blocks {
  uint blockCount;
  uint blockOrigins[];
};

const ivec2 BLOCK_SIZE = ivec2(8, 4);

// Returns the reversed depths of the nearest (x) and the farthest (y) sample of a block. x is 0 if it is empty.
vec2 computeDepthRange(ivec2 blockOrigin) {
  vec4 maximum = vec4(0.0), minimum = vec4(1.0);
  for (int i = 0; i < BLOCK_SIZE.x * BLOCK_SIZE.y; i++) {
    vec4 reversedDepth = fetchScanDepths(blockOrigin + ivec2(i & 7, i >> 3));
    maximum = max(maximum, reversedDepth);
    minimum = min(minimum, mix(vec4(1.0), reversedDepth, greaterThan(reversedDepth, vec4(0.0))));
  }
  return vec2(max(max3(maximum.xyz), maximum.w), min(min3(minimum.xyz), minimum.w));
}

// Reports whether a segment, relative to the origin, is farther than margin outside the sector.
bool isOutsideSector(vec3 start, vec3 end, float margin) {
  float cosine = 1.0 - arcVersine;
  float sine = sqrt(saturate(1.0 - cosine * cosine));
  vec3 right = vec3(-forward.z, 0.0, forward.x);
  vec3 rightNormal = cosine * right - sine * forward, leftNormal = -cosine * right - sine * forward;
  bvec2 isOutsidePlane = bvec2(min(dot(rightNormal, start), dot(rightNormal, end)) > margin,
                               min(dot(leftNormal, start), dot(leftNormal, end)) > margin);
  return cosine > 0.0 ? any(isOutsidePlane) : all(isOutsidePlane);
}

void main() {
  ivec2 blockOrigin = rect.xy + ivec2(gl_GlobalInvocationID.xy) * BLOCK_SIZE;
  if (!inBounds(blockOrigin, rect)) return;
  vec2 range = computeDepthRange(blockOrigin);

  // All surfaces of the block are within margin of a segment of its center ray.
  vec2 center = vec2(blockOrigin) + 0.5 * vec2(BLOCK_SIZE);
  vec3 start = reconstructPosition(center, max(range.x, range.y)) - origin;
  vec3 end = reconstructPosition(center, range.y) - origin;
  float footprint = pixelFootprint(eyeDepth(range.y));
  float margin = 5.0 * footprint;

  vec3 segment = end - start;
  float minRadius = length(start + segment * saturate(-dot(start, segment) / max(dot(segment, segment), 1e-30)));
  float frontLineMargin = (0.5 * frontWidth + 2.0) * max(MAX_FRONT_GRADIENT * frontRadius, 2.0 * footprint);
  bool isReached = minRadius < frontRadius + margin + frontLineMargin;
  if (range.x > 0.0 && isReached && !isOutsideSector(start, end, margin)) {
    blockOrigins[atomicAdd(blockCount, 1u)] = packCoordinates(blockOrigin);
  }
}
