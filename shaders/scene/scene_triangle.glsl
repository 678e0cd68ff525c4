// A triangle in scene space. Nothing here depends on a view.
#include "scene/tables.glsl"

struct SceneTriangle {
  bool exists;  // false for an ID past the end of its cluster
  int draw;
  uint flags;  // DOUBLE_SIDED, POINT_OR_LINE, HAS_VERTEX_NORMALS, INVERTED_SHELL
  ivec3 vertexIndices;
  mat3 objectToScene;  // for directions
  float handedness;    // -1 under a mirroring transform, otherwise 1
  mat3 positions;      // a column for each vertex
};

// Barycentric coordinates and their derivatives along the two axes of a footprint, such as a pixel or a ray
// differential. The derivatives of UVs and all other attributes follow from them.
struct Barycentrics {
  vec3 value, dx, dy;
};

// Applies one matrix row to three vertices. A vertex must yield identical bits in every triangle and every shader,
// or shared edges would have cracks.
vec3 applyRow(vec4 row, vec3 x, vec3 y, vec3 z) {
  precise vec3 result = fma(vec3(row.x), x, fma(vec3(row.y), y, fma(vec3(row.z), z, vec3(row.w))));
  return result;
}

SceneTriangle fetchSceneTriangle(uint id) {
  ClusterRecord cluster = fetchCluster(getClusterIndex(id));

  SceneTriangle triangle;
  triangle.exists = getIndexInCluster(id) < (cluster.countAndFlags & TRIANGLE_COUNT_MASK);
  triangle.draw = cluster.draw;
  triangle.flags = cluster.countAndFlags;
  triangle.vertexIndices = fetchVertexIndices(triangle.exists ? id : 0u, cluster);

  mat3 coordinates = transpose(fetchVec3Attribute(cluster.positions, triangle.vertexIndices));
  mat3x4 transform = fetchDrawTransform(triangle.draw);
  vec3 x = applyRow(transform[0], coordinates[0], coordinates[1], coordinates[2]);
  vec3 y = applyRow(transform[1], coordinates[0], coordinates[1], coordinates[2]);
  vec3 z = applyRow(transform[2], coordinates[0], coordinates[1], coordinates[2]);
  triangle.positions = transpose(mat3(x, y, z));

  triangle.objectToScene = transpose(mat3(transform));
  triangle.handedness = determinant(normalizeMatrix(triangle.objectToScene)) < 0.0 ? -1.0 : 1.0;
  return triangle;
}

vec4 interpolateVertexColor(SceneTriangle triangle, Barycentrics barycentrics) {
  int offset = fetchDraw(triangle.draw).colors;
  return max(interpolateVec4Attribute(offset, triangle.vertexIndices, barycentrics.value, vec4(1.0)), 0.0);
}
