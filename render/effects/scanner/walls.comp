// Marks the grid points that a wall separates from a neighbor. Each invocation intersects one nearly vertical triangle
// with the segments that join adjacent points, raised by dangerStep above the ground.
#include "capture.glsl"
#include "scene/scene_triangle.glsl"

layout(local_size_x = 128) in;

uniform usamplerBuffer clusterList;
uniform int clusterCount;
uniform vec4 columnPlane, rowPlane;  // map a position in scene space to coordinates in walls
uniform float dangerStep;
layout(r32ui) writeonly uniform uimageBuffer walls;
uniform ivec2 wallsSize;

const float MAX_WALL_NORMAL_Y = 0.2;

float fetchCellHeight(ivec2 cell) { return fetchSurfaceHeight(cell * TEXELS_PER_CELL + TEXELS_PER_CELL / 2); }

// Cuts a triangle with the plane across = line. Each argument holds one coordinate of the three vertices. Returns the
// minimum (xy) and the maximum (zw) of the cut's coordinates (along, height).
vec4 cutTriangle(vec3 across, vec3 along, vec3 heights, float line) {
  vec4 bounds = vec4(1e30, 1e30, -1e30, -1e30);
  for (int start = 0; start < 3; start++) {
    int end = (start + 1) % 3;
    if ((across[start] <= line) == (across[end] <= line)) continue;
    float t = (line - across[start]) / (across[end] - across[start]);
    vec2 point = mix(vec2(along[start], heights[start]), vec2(along[end], heights[end]), t);
    bounds = vec4(min(bounds.xy, point), max(bounds.zw, point));
  }
  return bounds;
}

// Tests the segments that run in direction, which is (1, 0) or (0, 1), and marks the nearer end of each blocked one.
void markCrossings(vec3 across, vec3 along, vec3 heights, ivec2 direction) {
  ivec2 size = direction.x == 1 ? wallsSize : wallsSize.yx;
  int firstLine = int(clamp(ceil(min3(across)), 0.0, float(size.y)));
  int lastLine = int(clamp(floor(max3(across)), -1.0, float(size.y - 1)));
  for (int line = firstLine; line <= lastLine; line++) {
    vec4 cut = cutTriangle(across, along, heights, float(line));
    float position = 0.5 * (cut.x + cut.z);
    if (!(position >= 0.0 && position < float(size.x - 1))) continue;

    ivec2 cell = direction * int(position) + direction.yx * line;
    vec2 groundHeights = vec2(fetchCellHeight(cell), fetchCellHeight(cell + direction));
    float height = mix(groundHeights.x, groundHeights.y, fract(position)) + dangerStep;
    if (min(groundHeights.x, groundHeights.y) != NO_HEIGHT && height >= cut.y && height <= cut.w) {
      imageStore(walls, linearIndex(cell + direction * int(fract(position) > 0.5), wallsSize), uvec4(1u));
    }
  }
}

void main() {
  int listIndex = GLOBAL_INDEX / CLUSTER_SIZE;
  if (listIndex >= clusterCount) return;
  uint id = texelFetch(clusterList, listIndex).x * CLUSTER_SIZE + gl_LocalInvocationIndex % CLUSTER_SIZE;
  SceneTriangle triangle = fetchSceneTriangle(id);
  mat3 positions = triangle.positions;
  vec3 normal = cross(positions[1] - positions[0], positions[2] - positions[0]);
  if (!triangle.exists || !(abs(normal.y) < MAX_WALL_NORMAL_Y * length(normal))) return;

  vec3 columns = columnPlane.xyz * positions + columnPlane.w;
  vec3 rows = rowPlane.xyz * positions + rowPlane.w;
  vec3 heights = vec3(positions[0].y, positions[1].y, positions[2].y);
  markCrossings(rows, columns, heights, ivec2(1, 0));
  markCrossings(columns, rows, heights, ivec2(0, 1));
}
