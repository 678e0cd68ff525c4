// Triangle setup: converts a triangle to three edge functions and a depth plane. Coordinates are in elements.
//
// Vertices snap to a fixed-point grid on which a floating-point edge function has the exact sign, and two triangles
// compute a shared edge from the same values, so there are no cracks and no overlaps. A vertex that is behind the near
// plane or outside the guard band stays homogeneous, so no clipping is needed: Olano and Greer, "Triangle Scan
// Conversion using 2D Homogeneous Coordinates" (1997).
#include "scene/screen_triangle.glsl"
#include "raster/visibility.glsl"

uniform ivec4 elementRect;       // the elements to fill
uniform float elementSize;       // in pixels
uniform float farReversedDepth;  // of the far plane
uniform bool twoSided, opensShells;

// The product of these is within the 24 significant bits of a float.
const float SUBPIXEL_STEPS = 256.0;
const float GUARD_BAND = 32768.0;

struct TriangleSetup {
  mat3x4 edges;     // (a, b, x0, y0) each: a point is inside if a * (x - x0) + b * (y - y0) >= 0
  vec3 depthPlane;  // the x and y derivatives of reversed depth, and its value at bounds.xy
  ivec4 bounds;     // the elements that may be covered
  uint id;
};

// Returns the buffer layout of the target, for elementIndex.
ivec4 getTargetLayout() { return ivec4(elementRect.xy, elementRect.z - elementRect.x, 0); }

// Tests four points against the edges.
bvec4 testEdges(mat3x4 edges, vec4 x, vec4 y) {
  bvec4 inside = bvec4(true);
  for (int i = 0; i < 3; i++) {
    vec4 edge = edges[i];
    precise vec4 edgeValue = edge.x * (x - edge.z) + edge.y * (y - edge.w);
    // The top-left rule: a sample on an edge belongs to the triangle to its right or, if horizontal, below it.
    bool isTopLeft = (edge.x == 0.0 ? edge.y : edge.x) > 0.0;
    inside = maskAnd(inside, greaterThanEqual(edgeValue, vec4(isTopLeft ? 0.0 : 1e-36)));
  }
  return inside;
}

// Conservatively reports whether the triangle overlaps the rectangle from minCorner to maxCorner.
bool mayOverlapRect(TriangleSetup setup, ivec2 minCorner, ivec2 maxCorner) {
  bool overlaps = true;
  for (int i = 0; i < 3; i++) {
    vec4 edge = setup.edges[i];
    vec2 innermostCorner = mix(vec2(minCorner), vec2(maxCorner), greaterThan(edge.xy, vec2(0.0)));
    overlaps = overlaps && dot(edge.xy, innermostCorner - edge.zw) >= 0.0;
  }
  return overlaps;
}

// The reference point (x0, y0) of an edge must not depend on the edge's direction. It is the lexicographically first
// snapped endpoint or, if neither is snapped, the point of the line that is closest to the origin.
mat3x4 computeEdges(vec3 x, vec3 y, vec3 w, bvec3 snapped, float orientation) {
  precise vec3 a = y.yzx * w.zxy - w.yzx * y.zxy;
  precise vec3 b = w.yzx * x.zxy - x.yzx * w.zxy;
  precise vec3 c = x.yzx * y.zxy - y.yzx * x.zxy;
  precise vec3 closestScale = -c / max(a * a + b * b, 1e-36);
  precise vec3 closestX = a * closestScale;
  precise vec3 closestY = b * closestScale;

  mat3x4 edges;
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3;
    int k = (i + 2) % 3;
    bool useJ = snapped[j] && (!snapped[k] || x[j] < x[k] || (x[j] == x[k] && y[j] < y[k]));
    vec2 reference = useJ ? vec2(x[j], y[j]) : snapped[k] ? vec2(x[k], y[k]) : vec2(closestX[i], closestY[i]);
    edges[i] = vec4(a[i] * orientation, b[i] * orientation, reference);
  }
  return edges;
}

// Reports whether no plane of the frustum has all three homogeneous vertices outside it.
bool mayIntersectFrustum(vec3 x, vec3 y, vec3 z, vec3 w) {
  vec4 rect = vec4(elementRect);
  return min3(z - w) <= 0.0 && max3(z - farReversedDepth * w) > 0.0 &&
         max3(x - rect.x * w) > 0.0 && max3(y - rect.y * w) > 0.0 &&
         min3(x - rect.z * w) < 0.0 && min3(y - rect.w * w) < 0.0;
}

float min4(vec4 v) { return min(min(v.x, v.y), min(v.z, v.w)); }
float max4(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }

// Computes the setup of a triangle. Returns false if the triangle is culled or certainly covers no sample.
bool setUpTriangle(uint id, ScreenTriangle triangle, out TriangleSetup setup) {
  precise vec3 x = triangle.x / elementSize;
  precise vec3 y = triangle.y / elementSize;
  precise vec3 z = triangle.z;
  precise vec3 w = triangle.w;
  precise vec3 inverseW = 1.0 / w;
  bool isInFrustum = triangle.scene.exists && mayIntersectFrustum(x, y, z, w);

  // Project and snap the vertices that are in front of the near plane and inside the guard band.
  precise vec3 screenX = roundEven(x * inverseW * SUBPIXEL_STEPS) / SUBPIXEL_STEPS;
  precise vec3 screenY = roundEven(y * inverseW * SUBPIXEL_STEPS) / SUBPIXEL_STEPS;
  bvec3 isInGuardBand = lessThan(max(abs(screenX), abs(screenY)), vec3(GUARD_BAND));
  bvec3 snapped = mix(bvec3(false), isInGuardBand, lessThanEqual(z, w));
  vec4 rect = vec4(elementRect);
  vec4 extent = min3(w) > 0.0 ? vec4(min3(screenX), min3(screenY), max3(screenX), max3(screenY)) : rect;
  extent += all(snapped) ? vec4(0.0) : vec4(-1.0, -1.0, 1.0, 1.0);
  x = mix(x, screenX, snapped);
  y = mix(y, screenY, snapped);
  z = mix(z, z * inverseW, snapped);
  w = mix(w, vec3(1.0), snapped);

  // For each of the four sample positions, the inclusive range of elements in which it is inside the extent.
  vec4 left = max(ceil(extent.x - sampleX), rect.x);
  vec4 right = min(floor(extent.z - sampleX), rect.z - 1.0);
  vec4 top = max(ceil(extent.y - sampleY), rect.y);
  vec4 bottom = min(floor(extent.w - sampleY), rect.w - 1.0);
  setup.bounds = ivec4(min4(left), min4(top), max4(right) + 1.0, max4(bottom) + 1.0);

  // Measuring from one of the triangle's vertices avoids catastrophic cancellation for a small triangle.
  vec3 origin = snapped[0] ? vec3(x[0], y[0], z[0])
              : snapped[1] ? vec3(x[1], y[1], z[1])
              : snapped[2] ? vec3(x[2], y[2], z[2])
                           : vec3(0.0);
  precise vec3 dx = x - origin.x * w;
  precise vec3 dy = y - origin.y * w;
  precise vec3 dz = z - origin.z * w;
  precise vec3 c = dx.yzx * dy.zxy - dy.yzx * dx.zxy;
  float signedArea = dot(c, w);
  setup.depthPlane = dz * mat3(cross(dy, w), cross(w, dx), c) / signedArea;
  setup.depthPlane.z += origin.z + dot(setup.depthPlane.xy, vec2(setup.bounds.xy) - origin.xy);
  setup.edges = computeEdges(x, y, w, snapped, sign(signedArea));
  setup.id = id;

  // Most triangles of a dense mesh fall between samples, so a range of one element is tested here.
  bvec4 hasRange = maskAnd(lessThanEqual(left, right), lessThanEqual(top, bottom));
  bvec4 hasSeveralElements = notEqual(left + top, right + bottom);
  bvec4 mayCover = maskAnd(hasRange, maskOr(hasSeveralElements, testEdges(setup.edges, left + sampleX, top + sampleY)));
  bool isFrontFacing = signedArea * triangle.scene.handedness < 0.0;  // y points down
  bool isOpenShell = opensShells && (triangle.scene.flags & INVERTED_SHELL) != 0u;
  bool isFaceVisible = isFrontFacing || (twoSided && !isOpenShell) || (triangle.scene.flags & DOUBLE_SIDED) != 0u;
  return isInFrustum && any(mayCover) && abs(signedArea) > 0.0 && isFaceVisible;
}
