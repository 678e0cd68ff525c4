// Intersects rays with the acceleration structure of render/pathtrace/accel. HAS_INSTANCES adds its second level.
// OPENS_SHELLS removes for all rays the side of an inverted shell that the camera sees through.
#include "scene/tables.glsl"
#include "pathtrace/records.glsl"

uniform usamplerBuffer bvhNodes, bvhTriangles, bvhInstances;
uniform int bvhRoot;
uniform vec4 viewer;  // the position of the camera, or with w = 0 the direction toward it

// Beyond any distance in scene space.
const float MAX_DISTANCE = 1e18;

struct Ray {
  vec3 origin, direction;
  float minDistance, maxDistance;
  uint ignoredID;  // the triangle that the ray leaves, or INVALID_ID
};

struct Hit {
  uint id;  // INVALID_ID for a miss
  uint flags;
  float distance;
  vec2 barycentrics;  // the weights of the second and third vertex
};

void advancePastHit(inout Ray ray, Hit hit) {
  ray.minDistance = hit.distance;
  ray.ignoredID = hit.id;
}

// Traversal states that are not node references. Both are negative, like a leaf.
const int TRAVERSAL_DONE = -0x7fffffff;
const int LEAVE_INSTANCE = -0x7ffffffe;

// A ray in the space of the mesh that is being traversed.
struct LocalRay {
  vec3 origin, direction, inverseDirection;
  vec4 viewer;
  uint firstID, flags;
};

LocalRay createLocalRay(vec3 origin, vec3 direction, vec4 localViewer, uint firstID, uint flags) {
  // A zero component would give 0 * Inf in the slab test.
  vec3 nonzero = mix(direction, vec3(1e-20), equal(direction, vec3(0.0)));
  return LocalRay(origin, direction, 1.0 / nonzero, localViewer, firstID, flags);
}

// Returns the distance at which the ray enters a box, or MAX_DISTANCE if it misses within [minDistance, maxDistance].
// Ize 2013, "Robust BVH Ray Traversal".
float intersectBox(LocalRay ray, vec3 boxMin, vec3 boxMax, float minDistance, float maxDistance) {
  vec3 first = (boxMin - ray.origin) * ray.inverseDirection;
  vec3 second = (boxMax - ray.origin) * ray.inverseDirection;
  float entry = max(max3(min(first, second)), minDistance);
  float exit = min(min3(max(first, second)) * 1.0000004, maxDistance);
  return entry <= exit ? entry : MAX_DISTANCE;
}

// Moller and Trumbore 1997, "Fast, Minimum Storage Ray/Triangle Intersection". Triangles overlap by a small tolerance,
// so that no ray passes between two of them.
void intersectTriangle(Ray ray, LocalRay local, int index, bool isCameraRay, inout Hit hit) {
  const float TOLERANCE = 2e-5;
  TriangleRecord triangle = loadTriangleRecord(bvhTriangles, index * TRIANGLE_RECORD_ROWS);
  vec3 p = cross(local.direction, triangle.edge2);
  float determinant = dot(triangle.edge1, p);
  vec3 offset = local.origin - triangle.origin;
  vec3 q = cross(offset, triangle.edge1);
  vec3 result = vec3(dot(offset, p), dot(local.direction, q), dot(triangle.edge2, q)) / determinant;

  uint id = local.firstID + triangle.id;
  uint flags = local.flags | triangle.flags;
  bool isBackFace = (determinant < 0.0) != ((flags & TRIANGLE_IS_MIRRORED) != 0u);
  bool isCulled = isCameraRay ? isBackFace && (flags & TRIANGLE_SINGLE_SIDED) != 0u
                              : (flags & TRIANGLE_IS_CAMERA_ONLY) != 0u;
#ifdef OPENS_SHELLS
  float viewerSide = dot(cross(triangle.edge1, triangle.edge2), local.viewer.xyz - local.viewer.w * triangle.origin);
  bool isSeenThrough = (viewerSide < 0.0) != ((flags & TRIANGLE_IS_MIRRORED) != 0u);
  isCulled = isCulled || (isSeenThrough && (flags & TRIANGLE_IS_SHELL) != 0u);
#endif
  bool isInside = min(result.x, result.y) >= -TOLERANCE && result.x + result.y <= 1.0 + TOLERANCE;
  bool isNearer = result.z > ray.minDistance && result.z < hit.distance;
  if (determinant != 0.0 && isInside && isNearer && !isCulled && id != ray.ignoredID) {
    hit = Hit(id, flags, result.z, result.xy);
  }
}

// Returns the nearest hit. If stopsAtOpaque is set, it may instead return any hit on a fully opaque triangle.
// The loops follow Aila and Laine 2009, "Understanding the Efficiency of Ray Traversal on GPUs".
Hit traceRay(Ray ray, bool isCameraRay, bool stopsAtOpaque) {
#ifdef HAS_INSTANCES
  int stack[2 * MAX_TREE_DEPTH + 2];
  bool isInInstance = false;
#else
  int stack[MAX_TREE_DEPTH + 1];
#endif
  stack[0] = TRAVERSAL_DONE;
  int stackSize = 1;
  Hit hit = Hit(INVALID_ID, 0u, ray.maxDistance, vec2(0.0));
  LocalRay local = createLocalRay(ray.origin, ray.direction, viewer, 0u, 0u);
  int current = ray.maxDistance > ray.minDistance ? bvhRoot : TRAVERSAL_DONE;

  while (current != TRAVERSAL_DONE) {
    while (current >= 0) {
      NodeRecord node = loadNodeRecord(bvhNodes, current * NODE_RECORD_ROWS);
      float leftEntry = intersectBox(local, node.leftMin, node.leftMax, ray.minDistance, hit.distance);
      float rightEntry = intersectBox(local, node.rightMin, node.rightMax, ray.minDistance, hit.distance);
      bool isLeftNearer = leftEntry <= rightEntry;
      if (max(leftEntry, rightEntry) < MAX_DISTANCE) stack[stackSize++] = isLeftNearer ? node.right : node.left;
      current = isLeftNearer ? node.left : node.right;
      if (min(leftEntry, rightEntry) == MAX_DISTANCE) current = stack[--stackSize];
    }
    if (current == TRAVERSAL_DONE) break;

    int first = ~current >> LEAF_SIZE_BITS;
#ifdef HAS_INSTANCES
    if (current == LEAVE_INSTANCE) {
      local = createLocalRay(ray.origin, ray.direction, viewer, 0u, 0u);
      isInInstance = false;
      current = stack[--stackSize];
      continue;
    }
    if (!isInInstance) {
      InstanceRecord instance = loadInstanceRecord(bvhInstances, first * INSTANCE_RECORD_ROWS);
      mat3x4 toMesh = mat3x4(instance.toMeshX, instance.toMeshY, instance.toMeshZ);
      vec3 direction = vec4(ray.direction, 0.0) * toMesh;  // not normalized, so distances are unchanged
      vec4 localViewer = vec4(viewer * toMesh, viewer.w);
      local = createLocalRay(vec4(ray.origin, 1.0) * toMesh, direction, localViewer, instance.firstID, instance.flags);
      isInInstance = true;
      stack[stackSize++] = LEAVE_INSTANCE;
      current = instance.root;
      continue;
    }
#endif
    int last = first + (~current & (1 << LEAF_SIZE_BITS) - 1);
    for (int index = first; index <= last; index++) intersectTriangle(ray, local, index, isCameraRay, hit);

    bool isOpaque = hit.id != INVALID_ID && (hit.flags & (TRIANGLE_HAS_ALPHA | TRIANGLE_IS_TRANSMISSIVE)) == 0u;
    current = stopsAtOpaque && isOpaque ? TRAVERSAL_DONE : stack[--stackSize];
  }
  return hit;
}
