// A grid of cubic cells over the box of the occlusion maps, which tells the radiance of the surfaces around a point.
// A cell has a bin for each of the six axis directions. A bin sums the surfaces that send light in its direction,
// weighted by area and proximity: rgb is the sum of weight times radiance, and a the sum of the weights.
//
// The maps tell which directions are occluded, so only ratios of these sums are used.
// The bins are the ambient cube of McTaggart 2004, "Half-Life 2 / Valve Source Shading".
#include "light/occlusion/maps.glsl"

uniform samplerBuffer bounceVolume;
uniform ivec4 bounceCellCounts;  // along x, y and z
uniform float bounceCellSize;

const int BOUNCE_BIN_COUNT = 6;

// A position outside the grid is clamped to it.
ivec3 findBounceCell(vec3 position) {
  vec3 cell = (position - occlusionCenter) / bounceCellSize + 0.5 * vec3(bounceCellCounts.xyz);
  return ivec3(clamp(cell, vec3(0.0), vec3(bounceCellCounts.xyz) - 0.5));
}

// The index of a cell's first bin. Bin 2 * i has the light that travels along the positive axis i, and the next one
// the light in the opposite direction.
int getBounceCellIndex(ivec3 cell) {
  return BOUNCE_BIN_COUNT * ((cell.z * bounceCellCounts.y + cell.y) * bounceCellCounts.x + cell.x);
}

// The weighted sums of a set of directions, and of their absolute values.
struct DirectionSums {
  vec3 signedSum, absoluteSum;
};

// The set starts with a trace of the hemisphere about normal, so that it is never empty.
DirectionSums createDirectionSums(vec3 normal) { return DirectionSums(0.01 * normal, vec3(0.01)); }

void addDirection(inout DirectionSums sums, vec3 direction, float weight) {
  sums.signedSum += direction * weight;
  sums.absoluteSum += abs(direction) * weight;
}

// Returns twice the sums of the positive components, and those of the negative components.
mat2x3 splitBySign(DirectionSums sums) {
  return mat2x3(max(sums.absoluteSum + sums.signedSum, 0.0), max(sums.absoluteSum - sums.signedSum, 0.0));
}

// Returns the mean radiance of the surfaces that a point sees in a set of directions. jitter, which is in the unit
// cube, selects one of the eight nearest cells, so that the mean over jitter is a trilinear interpolation.
vec3 sampleBounceVolume(vec3 position, vec3 normal, DirectionSums directions, vec3 jitter) {
  int index = getBounceCellIndex(findBounceCell(position + (0.5 * normal + jitter - 0.5) * bounceCellSize));
  // Light arrives against the direction of a ray.
  mat2x3 weights = splitBySign(directions);
  vec4 total = vec4(0.0);
  UNROLL_3(
    total += weights[1][i] * texelFetch(bounceVolume, index + 2 * i);
    total += weights[0][i] * texelFetch(bounceVolume, index + 2 * i + 1))
  return total.rgb / max(total.a, 1e-20);
}
