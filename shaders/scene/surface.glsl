// The local geometry at a point on a triangle, after pbrt's SurfaceInteraction (Pharr, Jakob and Humphreys,
// "Physically Based Rendering"). Nothing here depends on a view; scene/screen_surface.glsl adds that step.
#include "scene/scene_triangle.glsl"

struct SurfaceInteraction {
  SceneTriangle triangle;
  Barycentrics barycentrics;
  vec3 position;
  vec3 viewDirection;    // unit vector toward the viewer
  vec3 faceNormal;       // on the viewer's side
  vec3 normal;           // interpolated, and negated on a back face
  float facing;          // -1 on a back face, otherwise 1
  float normalVariance;  // squared change of the normal across the footprint
};

// planeToViewer is any vector from the triangle's plane to the viewer, and decides which face is visible. It may equal
// viewDirection if the ray intersects the triangle.
SurfaceInteraction createSurfaceInteraction(
    SceneTriangle triangle, Barycentrics barycentrics, vec3 viewDirection, vec3 planeToViewer) {
  SurfaceInteraction surface;
  surface.triangle = triangle;
  surface.barycentrics = barycentrics;
  surface.position = triangle.positions * barycentrics.value;
  surface.viewDirection = viewDirection;

  vec3 edge1 = triangle.positions[1] - triangle.positions[0];
  vec3 edge2 = triangle.positions[2] - triangle.positions[0];
  vec3 frontNormal = safeNormalize(cross(edge1, edge2) * triangle.handedness, viewDirection);
  bool isBackFace = dot(frontNormal, planeToViewer) < 0.0 && (triangle.flags & POINT_OR_LINE) == 0u;
  surface.facing = isBackFace ? -1.0 : 1.0;
  surface.faceNormal = frontNormal * surface.facing;

  mat3 normalMatrix = getCofactorMatrix(normalizeMatrix(triangle.objectToScene));
  mat3 normals = normalMatrix * fetchVec3Attribute(fetchDraw(triangle.draw).normals, triangle.vertexIndices);
  vec3 normal = normals * barycentrics.value;
  vec3 normalDx = normals * barycentrics.dx;
  vec3 normalDy = normals * barycentrics.dy;
  float lengthSquared = dot(normal, normal);

  bool isSmooth = (triangle.flags & HAS_VERTEX_NORMALS) != 0u && lengthSquared > 1e-30;
  surface.normal = isSmooth ? normalize(normal) * triangle.handedness * surface.facing : surface.faceNormal;
  surface.normalVariance = isSmooth ? (dot(normalDx, normalDx) + dot(normalDy, normalDy)) / lengthSquared : 0.0;
  return surface;
}
