// Game assets often get a second side from a copy of each triangle with the opposite winding. If quantization has moved
// that copy slightly in front of the original, the camera sees through the copy's back, but the copy would block all
// light. So the rays that leave the first hit (IS_FIRST_HIT) pass it.
#include "scene/scene_triangle.glsl"
#include "pathtrace/trace.glsl"

// Returns the normal of the front face, and in w the length of the longest edge.
vec4 fetchFrontNormal(uint id) {
  SceneTriangle triangle = fetchSceneTriangle(id);
  vec3 edge1 = triangle.positions[1] - triangle.positions[0];
  vec3 edge2 = triangle.positions[2] - triangle.positions[0];
  float longestEdge = sqrt(max3(vec3(dot(edge1, edge1), dot(edge2, edge2), dot(edge2 - edge1, edge2 - edge1))));
  return vec4(safeNormalize(cross(edge1, edge2) * triangle.handedness, vec3(0.0)), longestEdge);
}

// Reports whether hit is on the front of a reversed copy of the triangle that ray leaves, whose normal is originNormal.
bool hitsReversedCopy(Ray ray, Hit hit, vec3 originNormal) {
  const float MAX_GAP = 5e-4;  // in scene space
  const float MAX_GAP_PER_EDGE = 0.01;
  const float MIN_COSINE = 0.995;

  if (hit.id == INVALID_ID || (hit.flags & TRIANGLE_SINGLE_SIDED) == 0u) return false;
  vec4 normal = fetchFrontNormal(hit.id);
  float gap = -dot(ray.direction, normal.xyz) * (hit.distance - ray.minDistance);
  return gap > 0.0 && gap < min(MAX_GAP, MAX_GAP_PER_EDGE * normal.w) && dot(normal.xyz, originNormal) < -MIN_COSINE;
}

// traceRay, without the reversed copy of ray.ignoredID.
Hit traceRayPastReversedCopy(Ray ray, bool isCameraRay, bool stopsAtOpaque) {
#ifdef IS_FIRST_HIT
  const int MAX_TRACE_COUNT = 3;
  vec3 originNormal = fetchFrontNormal(ray.ignoredID).xyz;
  Hit hit;
  bool isCopy;
  int traceCount = 0;
  do {
    hit = traceRay(ray, isCameraRay, stopsAtOpaque);
    isCopy = hitsReversedCopy(ray, hit, originNormal);
    advancePastHit(ray, hit);
  } while (isCopy && ++traceCount < MAX_TRACE_COUNT);
  return hit;
#else
  return traceRay(ray, isCameraRay, stopsAtOpaque);
#endif
}
