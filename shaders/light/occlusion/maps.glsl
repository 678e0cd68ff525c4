// The layout of the occlusion maps: orthographic depth maps of a box along OCCLUSION_AXIS_COUNT axes. A texel
// has two keys, those of the outermost surfaces toward either end of the axis, so each axis serves two directions.
#include "common.glsl"
#include "light/records.glsl"

uniform vec3 occlusionCenter, occlusionHalfSize;
uniform int occlusionIDShift;  // the number of low bits of a triangle ID that do not fit in a key

// A key is a fixed point depth, which grows toward its end of the axis, above a triangle ID. 0 marks an empty texel.
const float OCCLUSION_DEPTH_RANGE = float(1 << (32 - OCCLUSION_ID_BITS));
const float OCCLUSION_MAP_CENTER = 0.5 * float(OCCLUSION_MAP_SIZE);
const float GOLDEN_ANGLE = 2.399963;

struct OcclusionAxis {
  mat3 basis;  // the directions of the map's x and y, and of the axis
  vec3 scale;  // from lengths along basis to texels and to depth
};

// The axes form a Fibonacci lattice on the upper hemisphere.
OcclusionAxis getOcclusionAxis(int index) {
  float y = (float(index) + 0.5) / float(OCCLUSION_AXIS_COUNT);
  float radius = sqrt(1.0 - y * y);
  float cosine = cos(GOLDEN_ANGLE * float(index));
  float sine = sin(GOLDEN_ANGLE * float(index));

  mat3 basis = mat3(-sine, 0.0, cosine, -y * cosine, radius, -y * sine, radius * cosine, y, radius * sine);
  vec3 halfExtent = occlusionHalfSize * mat3(abs(basis[0]), abs(basis[1]), abs(basis[2]));
  // The depth range has room for occluders outside the box, such as a ground plane.
  return OcclusionAxis(basis, vec3(vec2(OCCLUSION_MAP_CENTER), OCCLUSION_DEPTH_RANGE / 16.0) / halfExtent);
}

// The typical width of a texel in scene space.
float getOcclusionTexelSize() { return length(occlusionHalfSize) / OCCLUSION_MAP_CENTER; }

// Returns (texel x, texel y, depth), with a depth of 0 at the center of the box.
vec3 projectOntoAxis(OcclusionAxis axis, vec3 position) {
  return (position - occlusionCenter) * axis.basis * axis.scale + vec3(vec2(OCCLUSION_MAP_CENTER), 0.0);
}

// The index of a texel's key toward the positive end of the axis. The key toward the negative end follows it.
int getOcclusionTexelIndex(int axisIndex, ivec2 texel) {
  return 2 * ((axisIndex * OCCLUSION_MAP_SIZE + texel.y) * OCCLUSION_MAP_SIZE + texel.x);
}

uint encodeOcclusionKey(float depth, uint triangleID) {
  int fixedPointDepth = int(clamp(depth + 0.5 * OCCLUSION_DEPTH_RANGE, 1.0, OCCLUSION_DEPTH_RANGE - 1.0));
  return uint(fixedPointDepth) << OCCLUSION_ID_BITS | triangleID >> occlusionIDShift;
}

float decodeOcclusionDepth(uint key) { return float(int(key >> OCCLUSION_ID_BITS)) - 0.5 * OCCLUSION_DEPTH_RANGE; }

// In a large scene this is the first of a few consecutive triangles, one of which the texel shows.
uint decodeOcclusionTriangleID(uint key) { return (key & ((1u << OCCLUSION_ID_BITS) - 1u)) << occlusionIDShift; }
