// Converts a hit to the surface record that the rasterizer also uses, and finds the origins of rays that leave it.
#include "scene/surface.glsl"
#include "pathtrace/trace.glsl"

// Returns the change in barycentrics when the ray is displaced by offset.
vec3 computeBarycentricDerivative(SceneTriangle triangle, vec3 direction, vec3 offset) {
  vec3 edge1 = triangle.positions[1] - triangle.positions[0];
  vec3 edge2 = triangle.positions[2] - triangle.positions[0];
  vec3 p = cross(direction, edge2);
  float determinant = dot(edge1, p);
  vec2 derivative = vec2(dot(offset, p), dot(direction, cross(offset, edge1))) / determinant;
  return abs(determinant) > 1e-30 ? vec3(-derivative.x - derivative.y, derivative) : vec3(0.0);
}

// coneWidth is the width of the ray's footprint at the hit, which selects mip levels.
// Akenine-Moller et al. 2019, "Texture Level of Detail Strategies for Real-Time Ray Tracing".
SurfaceInteraction createHitSurface(Hit hit, vec3 direction, float coneWidth) {
  SceneTriangle triangle = fetchSceneTriangle(hit.id);
  mat3 basis = orthonormalBasis(direction);
  Barycentrics barycentrics;
  barycentrics.value = max(vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics), 0.0);
  barycentrics.value /= sum(barycentrics.value);
  barycentrics.dx = computeBarycentricDerivative(triangle, direction, basis[0] * coneWidth);
  barycentrics.dy = computeBarycentricDerivative(triangle, direction, basis[1] * coneWidth);
  return createSurfaceInteraction(triangle, barycentrics, -direction, -direction);
}

// Returns a point off the surface, on the side of direction. The offset is proportional to the rounding error of the
// position, so it suits any scale. Wachter and Binder 2019, "A Fast and Robust Method for Avoiding Self-Intersection".
vec3 offsetRayOrigin(SurfaceInteraction surface, vec3 direction) {
  const float RELATIVE_OFFSET = 4e-6;
  mat3 positions = surface.triangle.positions;
  float magnitude = max3(abs(positions[0]) + abs(positions[1]) + abs(positions[2])) + 1e-4;
  return surface.position + surface.faceNormal * sign(dot(surface.faceNormal, direction)) * RELATIVE_OFFSET * magnitude;
}

// Returns the displacement from the flat triangle to the smooth surface that its vertex normals imply.
// Hanika 2021, "Hacking the Shadow Terminator".
vec3 computeSmoothOffset(SurfaceInteraction surface) {
  SceneTriangle triangle = surface.triangle;
  mat3 normals = getCofactorMatrix(normalizeMatrix(triangle.objectToScene)) *
                 fetchVec3Attribute(fetchDraw(triangle.draw).normals, triangle.vertexIndices);
  vec3 offset = vec3(0.0);
  UNROLL_3(
    vec3 normal = safeNormalize(normals[i], vec3(0.0)) * triangle.handedness * surface.facing;
    offset += surface.barycentrics.value[i] * max(dot(triangle.positions[i] - surface.position, normal), 0.0) * normal
  )
  return (triangle.flags & HAS_VERTEX_NORMALS) != 0u ? offset : vec3(0.0);
}

// Light at a grazing angle starts from the smooth surface, so that facets do not shadow each other. Other light starts
// from the triangle, which keeps contact shadows.
vec3 offsetShadowRayOrigin(SurfaceInteraction surface, vec3 direction) {
  const float GRAZING_COSINE = 0.25;
  if (dot(surface.normal, direction) < 0.0) return offsetRayOrigin(surface, direction);
  float smoothness = saturate(1.0 - dot(surface.faceNormal, direction) / GRAZING_COSINE);
  return offsetRayOrigin(surface, surface.faceNormal) + smoothness * computeSmoothOffset(surface);
}
