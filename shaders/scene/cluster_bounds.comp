// Computes the object-space bounding box of each cluster as two texels: (center, 1) and (half extent, isValid).
// isValid is 0 for deformed vertices, and for points and lines, which are widened in screen space.
#include "scene/tables.glsl"

layout(local_size_x = 64) in;

uniform int clusterCount;
layout(rgba32f) writeonly uniform imageBuffer clusterBounds;

void main() {
  if (GLOBAL_INDEX >= clusterCount) return;
  ClusterRecord cluster = fetchCluster(GLOBAL_INDEX);

  vec3 minimum = vec3(3e38);
  vec3 maximum = -minimum;
  for (uint i = 0u; i < (cluster.countAndFlags & TRIANGLE_COUNT_MASK); i++) {
    mat3 positions = fetchVec3Attribute(cluster.positions, fetchVertexIndices(i, cluster));
    minimum = min(min(minimum, positions[0]), min(positions[1], positions[2]));
    maximum = max(max(maximum, positions[0]), max(positions[1], positions[2]));
  }

  bool isRigid = fetchDraw(cluster.draw).restPositions == cluster.positions;
  bool isValid = isRigid && (cluster.countAndFlags & POINT_OR_LINE) == 0u;
  imageStore(clusterBounds, 2 * GLOBAL_INDEX, vec4(0.5 * minimum + 0.5 * maximum, 1.0));
  imageStore(clusterBounds, 2 * GLOBAL_INDEX + 1, vec4(0.5 * maximum - 0.5 * minimum, float(isValid)));
}
