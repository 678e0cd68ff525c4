// Frustum culling. Copies a list of clusters, and replaces with INVALID_ID each cluster whose bounding box is entirely
// outside one plane of the frustum.
#include "view.glsl"
#include "scene/tables.glsl"

layout(local_size_x = 64) in;

uniform usamplerBuffer clusterList;
uniform int clusterCount;
uniform samplerBuffer boxes;  // from scene/cluster_bounds.comp
uniform ivec4 cullRect;       // in pixels
layout(r32ui) writeonly uniform uimageBuffer culledList;

// A generous bound on the rounding error of the rasterizer's sums, relative to the magnitude of their terms.
const float RELATIVE_TOLERANCE = 1e-5;

struct ClusterBounds {
  vec4 center;        // in object space
  vec3 halfExtent;
  mat4 toSceneRows;   // each column is a row of the object-to-scene matrix
  vec4 maxMagnitude;  // of the terms of a scene-space position
};

// Reports whether dot(row, p) < minimum * dot(wRow, p) for every scene-space point p of the box.
bool isOutsidePlane(ClusterBounds bounds, vec4 row, float minimum, vec4 wRow) {
  vec4 plane = bounds.toSceneRows * (row - minimum * wRow);
  float maxDistance = dot(plane, bounds.center) + dot(abs(plane.xyz), bounds.halfExtent);
  return maxDistance < -RELATIVE_TOLERANCE * dot(abs(row) + abs(minimum * wRow), bounds.maxMagnitude);
}

void main() {
  if (GLOBAL_INDEX >= clusterCount) return;
  int cluster = int(texelFetch(clusterList, GLOBAL_INDEX).x);
  int draw = fetchCluster(cluster).draw;
  vec4 center = texelFetch(boxes, 2 * cluster);
  vec4 halfExtent = texelFetch(boxes, 2 * cluster + 1);
  bool isCullable = halfExtent.w > 0.0;

  mat3x4 transform = fetchDrawTransform(draw);
  mat4 rows = mat4(transform[0], transform[1], transform[2], vec4(0.0, 0.0, 0.0, 1.0));
  mat4 absoluteRows = mat4(abs(rows[0]), abs(rows[1]), abs(rows[2]), rows[3]);
  vec4 maxMagnitude = (abs(center) + vec4(halfExtent.xyz, 0.0)) * absoluteRows;
  ClusterBounds bounds = ClusterBounds(center, halfExtent.xyz, rows, maxMagnitude);

  mat4 view = transpose(viewProjection);
  bool isOutside = isOutsidePlane(bounds, view[0], float(cullRect.x), view[3]) ||
                   isOutsidePlane(bounds, view[1], float(cullRect.y), view[3]) ||
                   isOutsidePlane(bounds, -view[0], -float(cullRect.z), view[3]) ||
                   isOutsidePlane(bounds, -view[1], -float(cullRect.w), view[3]) ||
                   isOutsidePlane(bounds, -view[2], -1.0, view[3]);  // the near plane
  imageStore(culledList, GLOBAL_INDEX, uvec4(isOutside && isCullable ? INVALID_ID : uint(cluster)));
}
