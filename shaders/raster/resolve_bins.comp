// Finds the nearest triangle at each sample by traversing the list of its bin, without atomics. emit.glsl builds the
// lists.
#include "raster/coverage.glsl"

// An invocation resolves a square of elements, which amortizes the cost of fetching each triangle.
#if defined(ALPHA_TEST) || defined(MERGES_LAYERS)
const int SQUARE_SIZE = 1;
#define FOR_EACH_ELEMENT(body) { const int i = 0; body; }
#else
const int SQUARE_SIZE = 2;
#define FOR_EACH_ELEMENT UNROLL_4
#endif
const uint SQUARES_PER_BIN_ROW = 4 / SQUARE_SIZE;

layout(local_size_x = 32) in;

uniform usamplerBuffer bins;  // the first node and the packed origin of each bin that is not empty
uniform int binCount;
uniform usamplerBuffer pool;
uniform usamplerBuffer previousDepths, previousIDs;  // views of Depths and IDs, which llvmpipe reads faster
layout(std430) writeonly buffer Depths { uvec4 depths[]; };
layout(std430) writeonly buffer IDs { uvec4 ids[]; };
#ifdef MERGES_LAYERS
layout(std430) buffer OpticalDepths { uvec4 opticalDepths[]; };
#endif

struct Element {
  ivec2 position;
  int index;
  DepthBounds bounds;
  vec4 nearestDepth;
  uvec4 nearestID;
  uvec4 opticalDepth;  // of the triangles in this batch
};

Element loadElement(ivec2 position) {
  int index = elementIndex(getTargetLayout(), position);
  vec4 reversedDepth = uintBitsToFloat(texelFetch(previousDepths, index));
  uvec4 id = texelFetch(previousIDs, index);
  return Element(position, index, fetchDepthBounds(position), reversedDepth, id, uvec4(0u));
}

uvec4 addOpticalDepths(uvec4 a, uvec4 b) { return min(a + b, uint(MAX_OPTICAL_DEPTH * OPTICAL_DEPTH_SCALE)); }

void storeElement(Element element) {
#ifdef MERGES_LAYERS
  opticalDepths[element.index] = addOpticalDepths(opticalDepths[element.index], element.opticalDepth);
#endif
  depths[element.index] = floatBitsToUint(element.nearestDepth);
#ifndef DEPTH_ONLY
  ids[element.index] = element.nearestID;
#endif
}

// Only bounds.xy is stored, as the origin of the depth plane.
TriangleSetup loadSetupRecord(int record, uint id) {
  uvec4 depthEntry = texelFetch(pool, record + 3);
  ivec4 bounds = ivec4(unpackCoordinates(depthEntry.w), 0, 0);
  TriangleSetup setup = TriangleSetup(mat3x4(0.0), uintBitsToFloat(depthEntry.xyz), bounds, id);
  UNROLL_3(setup.edges[i] = uintBitsToFloat(texelFetch(pool, record + i)))
  return setup;
}

void applyDepthTest(inout Element element, TriangleSetup setup, ScreenTriangle triangle) {
  vec4 reversedDepth = computeSampleDepths(setup, triangle, element.position, element.bounds);
#ifdef MERGES_LAYERS
  vec2 corner = vec2(element.position) * elementSize;
  vec4 x = corner.x + sampleX * elementSize;
  vec4 y = corner.y + sampleY * elementSize;
  vec4 alpha = computeSampleAlphas(triangle, corner + 0.5 * elementSize, x, y);
  bvec4 isVisible = maskAnd(greaterThan(reversedDepth, vec4(0.0)), greaterThan(alpha, vec4(0.0)));
  reversedDepth = mix(vec4(0.0), reversedDepth, isVisible);
  vec4 transmittance = max(1.0 - mix(vec4(0.0), alpha, isVisible), exp2(-MAX_OPTICAL_DEPTH));
  uvec4 opticalDepth = uvec4(0.5 - log2(transmittance) * OPTICAL_DEPTH_SCALE);
  element.opticalDepth = addOpticalDepths(element.opticalDepth, opticalDepth);
#endif
  bvec4 isTie = maskAnd(equal(reversedDepth, element.nearestDepth), greaterThan(reversedDepth, vec4(0.0)));
  bvec4 isNearer = greaterThan(reversedDepth, element.nearestDepth);
  element.nearestID = mix(element.nearestID, min(element.nearestID, setup.id), isTie);
  element.nearestID = mix(element.nearestID, uvec4(setup.id), isNearer);
  element.nearestDepth = max(element.nearestDepth, reversedDepth);
}

void main() {
  uint squareIndex = uint(GLOBAL_INDEX);
  int binIndex = int(squareIndex / (SQUARES_PER_BIN_ROW * SQUARES_PER_BIN_ROW));
  if (binIndex >= binCount) return;
  uvec2 bin = texelFetch(bins, binIndex).xy;
  ivec2 squareInBin = ivec2(uvec2(squareIndex, squareIndex / SQUARES_PER_BIN_ROW) % SQUARES_PER_BIN_ROW);
  ivec2 origin = elementRect.xy + unpackCoordinates(bin.y) + squareInBin * SQUARE_SIZE;

  Element elements[SQUARE_SIZE * SQUARE_SIZE];
  FOR_EACH_ELEMENT(elements[i] = loadElement(origin + ivec2(i & 1, i >> 1)))
  uint nodeIndex = bin.x;
  do {
    uvec4 node = texelFetch(pool, int(nodeIndex));
    TriangleSetup setup = loadSetupRecord(int(node.y), node.z);
    ScreenTriangle triangle = fetchScreenTriangle(setup.id);  // dead code unless alpha is used
    FOR_EACH_ELEMENT(applyDepthTest(elements[i], setup, triangle))
    nodeIndex = node.x;
  } while (nodeIndex != 0u);
  FOR_EACH_ELEMENT(storeElement(elements[i]))
}
