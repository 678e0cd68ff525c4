// The geometry tables of gpuscene.Scene. render/gpuscene/records.go documents the records.
#include "common.glsl"
#include "scene/records.glsl"

uniform usamplerBuffer clusters;
uniform usamplerBuffer draws;
uniform samplerBuffer pose;  // a transform for each draw, then morph weights and joint transforms

// Views of the geometry buffer, by element type.
uniform usamplerBuffer indices;
uniform samplerBuffer vec2s, vec3s, vec4s;

// A triangle ID is clusterIndex * CLUSTER_SIZE + the index of the triangle in its cluster.
const uint INVALID_ID = 0xffffffffu;

int getClusterIndex(uint id) { return int(id / uint(CLUSTER_SIZE)); }
uint getIndexInCluster(uint id) { return id % uint(CLUSTER_SIZE); }

ClusterRecord fetchCluster(int index) { return loadClusterRecord(clusters, index * CLUSTER_RECORD_ROWS); }
DrawRecord fetchDraw(int draw) { return loadDrawRecord(draws, draw * DRAW_RECORD_ROWS); }
int fetchDrawIndex(uint id) { return fetchCluster(getClusterIndex(id)).draw; }

ivec3 fetchVertexIndices(uint id, ClusterRecord cluster) {
  return ivec3(texelFetch(indices, cluster.firstTriangle + int(getIndexInCluster(id))));
}

// Each column of the result is a row of the affine transform, so apply it as vec4(position, 1.0) * transform.
mat3x4 fetchTransform(int row) {
  return mat3x4(texelFetch(pose, row), texelFetch(pose, row + 1), texelFetch(pose, row + 2));
}

// The object-to-scene transform of a draw.
mat3x4 fetchDrawTransform(int draw) { return fetchTransform(draw * TRANSFORM_ROWS); }

// These functions return the attribute that starts at offset, with a column for each vertex of a triangle.
mat3x2 fetchVec2Attribute(int offset, ivec3 vertexIndices) {
  ivec3 i = offset + vertexIndices;
  return mat3x2(texelFetch(vec2s, i.x).xy, texelFetch(vec2s, i.y).xy, texelFetch(vec2s, i.z).xy);
}

mat3 fetchVec3Attribute(int offset, ivec3 vertexIndices) {
  ivec3 i = offset + vertexIndices;
  return mat3(texelFetch(vec3s, i.x).xyz, texelFetch(vec3s, i.y).xyz, texelFetch(vec3s, i.z).xyz);
}

// Interpolates the attribute that starts at offset, or returns fallback for INVALID_OFFSET. On llvmpipe the loop ends
// after one fetch if no lane has the attribute, where a branch would execute all three.
vec4 interpolateVec4Attribute(int offset, ivec3 vertexIndices, vec3 weights, vec4 fallback) {
  if (offset == INVALID_OFFSET) return fallback;
  vec4 value = vec4(0.0);
  int vertex = 0;
  do {
    value += texelFetch(vec4s, offset + vertexIndices.x) * weights.x;
    vertexIndices.xy = vertexIndices.yz;
    weights.xy = weights.yz;
  } while (++vertex < getLoopBound(3));
  return value;
}

// Scales a matrix to an infinity norm of 1, so that products of its elements neither overflow nor underflow.
mat3 normalizeMatrix(mat3 m) { return m * (1.0 / max3(abs(m[0]) + abs(m[1]) + abs(m[2]))); }

// The cofactor matrix transforms normals correctly under any scale, including a singular one.
mat3 getCofactorMatrix(mat3 m) { return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }
