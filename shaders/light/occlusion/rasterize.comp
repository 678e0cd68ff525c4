// Rasterizes both sides of triangles into the occlusion maps. An invocation draws one triangle along one axis. The
// triangles are those of a range of clusters or, with FROM_QUEUE, those of the queue.
//
// With ALL_AXES an invocation draws a small triangle along all axes, and queues a large one. A software renderer uses
// this first, because fetching a triangle costs it far more than projecting one.
#include "material/alpha_test.glsl"
#include "light/occlusion/maps.glsl"

layout(local_size_x = 64) in;

uniform usamplerBuffer clusterList;
uniform int firstCluster, invocationCount;
uniform bool opensShells;  // an INVERTED_SHELL then blocks only the light that falls on its front

layout(std430) buffer Depths { uint depths[]; };
layout(std430) buffer Queue {
  uint queueLength;
  uint queue[];
};

// The triangle with its vertices in texels, in the form that alphaTest takes.
ScreenTriangle projectTriangle(SceneTriangle triangle, OcclusionAxis axis) {
  mat3 coordinates = transpose(mat3(projectOntoAxis(axis, triangle.positions[0]),
                                    projectOntoAxis(axis, triangle.positions[1]),
                                    projectOntoAxis(axis, triangle.positions[2])));
  return ScreenTriangle(triangle, coordinates[0], coordinates[1], coordinates[2], vec3(1.0));
}

// The first and last texel, in one dimension, whose centers are between two coordinates.
ivec2 getTexelRange(float minimum, float maximum) {
  const float LAST = float(OCCLUSION_MAP_SIZE - 1);
  return ivec2(clamp(ceil(minimum - 0.5), 0.0, LAST + 1.0), clamp(floor(maximum - 0.5), -1.0, LAST));
}

// The texels of the row at y that the triangle covers. Both triangles at an edge may cover a texel.
ivec2 getRowSpan(ScreenTriangle triangle, float y) {
  const float PADDING = 1e-3;  // closes cracks
  vec3 t = (y - triangle.y) / (triangle.y.yzx - triangle.y);
  bvec3 isCrossed = notEqual(lessThan(triangle.y, vec3(y)), lessThan(triangle.y.yzx, vec3(y)));
  vec3 x = mix(triangle.x, triangle.x.yzx, t);
  return getTexelRange(min3(mix(vec3(1e9), x, isCrossed)) - PADDING, max3(mix(vec3(-1e9), x, isCrossed)) + PADDING);
}

void drawTriangle(SceneTriangle sceneTriangle, uint id, int axisIndex) {
  OcclusionAxis axis = getOcclusionAxis(axisIndex);
  ScreenTriangle triangle = projectTriangle(sceneTriangle, axis);
  vec3 origin = vec3(triangle.x[0], triangle.y[0], triangle.z[0]);
  vec3 normal = cross(vec3(triangle.x[1], triangle.y[1], triangle.z[1]) - origin,
                      vec3(triangle.x[2], triangle.y[2], triangle.z[2]) - origin);
  if (!(abs(normal.z) > 1e-12)) return;
  vec2 depthSlope = -normal.xy / normal.z;
  bool facesPositiveEnd = normal.z * determinant(axis.basis) * sceneTriangle.handedness > 0.0;
  bool blocksBothSides = !opensShells || (sceneTriangle.flags & INVERTED_SHELL) == 0u;

  ivec2 rows = getTexelRange(min3(triangle.y), max3(triangle.y));
  for (int y = rows.x; y <= rows.y; y++) {
    ivec2 span = getRowSpan(triangle, float(y) + 0.5);
    for (int x = span.x; x <= span.y; x++) {
      vec2 center = vec2(x, y) + 0.5;
#ifdef ALPHA_TEST
      if (!alphaTest(triangle, center, center.xxxx, center.yyyy).x) continue;
#endif
      float depth = clamp(origin.z + dot(depthSlope, center - origin.xy), min3(triangle.z), max3(triangle.z));
      int index = getOcclusionTexelIndex(axisIndex, ivec2(x, y));
      if (blocksBothSides || facesPositiveEnd) atomicMax(depths[index], encodeOcclusionKey(depth, id));
      if (blocksBothSides || !facesPositiveEnd) atomicMax(depths[index + 1], encodeOcclusionKey(-depth, id));
    }
  }
}

uint getTriangleID(int index) {
#ifdef FROM_QUEUE
  return queue[index];
#else
  uint cluster = texelFetch(clusterList, firstCluster + index / CLUSTER_SIZE).x;
  return cluster * uint(CLUSTER_SIZE) + uint(index % CLUSTER_SIZE);
#endif
}

void main() {
  if (GLOBAL_INDEX >= invocationCount) return;
#ifdef ALL_AXES
  const float MAX_SMALL_EXTENT = 0.05;  // as a fraction of the box, which bounds the iterations of the loops
  uint id = getTriangleID(GLOBAL_INDEX);
  SceneTriangle triangle = fetchSceneTriangle(id);
  if (!triangle.exists) return;

  mat3 p = triangle.positions;
  vec3 extent = max(p[0], max(p[1], p[2])) - min(p[0], min(p[1], p[2]));
  bool isLarge = max3(extent / occlusionHalfSize) > 2.0 * MAX_SMALL_EXTENT;
  if (isLarge) queue[atomicAdd(queueLength, 1u)] = id;
  for (int axisIndex = isLarge ? OCCLUSION_AXIS_COUNT : 0; axisIndex < OCCLUSION_AXIS_COUNT; axisIndex++) {
    drawTriangle(triangle, id, axisIndex);
  }
#else
  uint id = getTriangleID(GLOBAL_INDEX / OCCLUSION_AXIS_COUNT);
  SceneTriangle triangle = fetchSceneTriangle(id);
  if (triangle.exists) drawTriangle(triangle, id, GLOBAL_INDEX % OCCLUSION_AXIS_COUNT);
#endif
}
