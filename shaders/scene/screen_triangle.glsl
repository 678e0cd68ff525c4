// A triangle projected by the current view.
#include "view.glsl"
#include "scene/scene_triangle.glsl"

uniform float pointLineWidth;  // in pixels

struct ScreenTriangle {
  SceneTriangle scene;
  vec3 x, y, z, w;  // the vertices multiplied by viewProjection
};

// A point or line is a quad with two coincident vertices at each end (gpuscene's expandToQuads), which this function
// separates. In both triangles of the quad, the first vertex is at the start and the last is at the end.
void widenPointOrLine(inout ScreenTriangle triangle) {
  vec3 x = triangle.x;
  vec3 y = triangle.y;
  vec3 w = triangle.w;
  vec3 startToEnd = vec3(x[2] * w[0] - x[0] * w[2], y[2] * w[0] - y[0] * w[2], 0.0);
  bool isPoint = triangle.scene.positions[0] == triangle.scene.positions[2];
  vec2 axis = isPoint ? vec2(1.0, 0.0) : safeNormalize(startToEnd, vec3(1.0, 0.0, 0.0)).xy;

  vec3 endSign = vec3(triangle.scene.vertexIndices & 2) - 1.0;
  vec3 sideSign = vec3(triangle.scene.vertexIndices & 1) * 2.0 - 1.0;
  triangle.x += (endSign * axis.x - sideSign * axis.y) * w * pointLineWidth * 0.5;
  triangle.y += (endSign * axis.y + sideSign * axis.x) * w * pointLineWidth * 0.5;
}

ScreenTriangle fetchScreenTriangle(uint id) {
  ScreenTriangle triangle;
  triangle.scene = fetchSceneTriangle(id);

  mat3 coordinates = transpose(triangle.scene.positions);
  mat4 rows = transpose(viewProjection);
  triangle.x = applyRow(rows[0], coordinates[0], coordinates[1], coordinates[2]);
  triangle.y = applyRow(rows[1], coordinates[0], coordinates[1], coordinates[2]);
  triangle.z = applyRow(rows[2], coordinates[0], coordinates[1], coordinates[2]);
  triangle.w = applyRow(rows[3], coordinates[0], coordinates[1], coordinates[2]);

  if ((triangle.scene.flags & POINT_OR_LINE) != 0u) widenPointOrLine(triangle);
  return triangle;
}

// Perspective-correct barycentrics at a position in pixels, with derivatives per pixel.
// Olano and Greer 1997, "Triangle Scan Conversion using 2D Homogeneous Coordinates".
Barycentrics computeBarycentrics(ScreenTriangle triangle, vec2 pixel) {
  vec3 x = triangle.x - pixel.x * triangle.w;
  vec3 y = triangle.y - pixel.y * triangle.w;
  vec3 edgeDx = cross(y, triangle.w);
  vec3 edgeDy = cross(triangle.w, x);
  vec3 edges = cross(x, y);

  float scale = 1.0 / sum(edges);
  bool isDegenerate = !(abs(scale) < 1e30);  // also true for NaN
  if (isDegenerate) return Barycentrics(vec3(1.0 / 3.0), vec3(0.0), vec3(0.0));

  vec3 value = edges * scale;
  vec3 dx = (edgeDx - value * sum(edgeDx)) * scale;
  vec3 dy = (edgeDy - value * sum(edgeDy)) * scale;

  // The position may lie outside the triangle. Limit how far attributes are extrapolated.
  if (min3(value) < -0.5) value = max(value, 0.0) * (1.0 / sum(max(value, 0.0)));
  return Barycentrics(value, dx, dy);
}
