// Maps a surface to the pattern, in world space unless SCREEN_SPACE, SPHERE_SPACE, FRACTAL_SPACE or UV_SPACE is
// defined. Derivatives come from the triangle's plane, so the pattern is continuous up to a silhouette.
#include "scene/screen_triangle.glsl"
#include "pattern.glsl"

uniform samplerBuffer restTransforms;  // three rows per draw, if IS_ANIMATED
uniform usamplerBuffer bayerDraws;
uniform ivec2 bayerDrawsSize;
uniform float worldFrequency, uvFrequency;

mat3 fetchRestPositions(SceneTriangle triangle) {
#ifdef IS_ANIMATED
  mat3 local = fetchVec3Attribute(fetchDraw(triangle.draw).restPositions, triangle.vertexIndices);
  int firstRow = triangle.draw * 3;
  mat3x4 rows;
  UNROLL_3(rows[i] = texelFetch(restTransforms, firstRow + i))
  return mat3(vec4(local[0], 1.0) * rows, vec4(local[1], 1.0) * rows, vec4(local[2], 1.0) * rows);
#else
  return triangle.positions;
#endif
}

// Projects a triangle along the dominant axis of its normal. On a wall, the rows of the result are horizontal.
mat3x2 projectAlongDominantAxis(mat3 positions) {
  // The weights keep rounding errors from selecting the axis of a plane at 45 degrees.
  const vec3 AXIS_WEIGHTS = vec3(1.0, 1.02, 1.01);

  vec3 normal = abs(cross(positions[1] - positions[0], positions[2] - positions[0])) * AXIS_WEIGHTS;
  mat3 axes = transpose(positions);
  vec3 u = normal.x > max(normal.y, normal.z) ? axes[2] : axes[0];
  vec3 v = normal.y >= max(normal.x, normal.z) ? axes[2] : -axes[1];
  return transpose(mat2x3(u, v));
}

// Returns the pattern coordinates of a triangle's vertices.
mat3x2 mapVertices(SceneTriangle triangle) {
  mat3x2 vertices = projectAlongDominantAxis(fetchRestPositions(triangle));
#ifndef FRACTAL_SPACE
  vertices *= worldFrequency;
#endif
#ifdef UV_SPACE
  int uvOffset = fetchDraw(triangle.draw).firstUVSet;
  mat3x2 uvs = fetchVec2Attribute(max(uvOffset, 0), triangle.vertexIndices) * uvFrequency;
  bool hasArea = abs(determinant(mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]))) > 0.0;
  if (uvOffset != INVALID_OFFSET && hasArea) vertices = uvs;
#endif
  return vertices;
}

PatternCoordinates projectToSurface(ScreenTriangle triangle, vec2 pixel) {
  Barycentrics barycentrics = computeBarycentrics(triangle, pixel);
  mat3x2 vertices = mapVertices(triangle.scene);
  // Interpolating differences preserves precision on a small triangle that is far from the origin.
  mat2 edges = mat2(vertices[1] - vertices[0], vertices[2] - vertices[0]);
  vec2 position = vertices[0] + edges * barycentrics.value.yz;
  return PatternCoordinates(position, edges * mat2(barycentrics.dx.yz, barycentrics.dy.yz));
}

// Returns the four packed thresholds of a pixel that shows triangle.
uint sampleThresholds(ScreenTriangle triangle, vec2 pixel) {
  bool usesBayerMap = fetchClamped(bayerDraws, bayerDrawsSize, ivec2(triangle.scene.draw, 0)).x != 0u;
  vec3 map = usesBayerMap ? bayerMap : mainMap;
#if defined(SCREEN_SPACE)
  return fetchThresholds(map, projectToScreen(pixel));
#elif defined(SPHERE_SPACE)
  return fetchThresholds(map, projectToSphere(map, pixel));
#elif defined(FRACTAL_SPACE)
  return fetchFractalThresholds(projectToSurface(triangle, pixel));
#else
  return fetchThresholds(map, applyLOD(projectToSurface(triangle, pixel)));
#endif
}
