// The per-sample tests of a triangle: edges, depth range and, with ALPHA_TEST, the material's alpha mask.
#include "raster/setup.glsl"
#include "material/alpha_test.glsl"

// With DEPTH_BOUNDS, a sample is rejected if it is at or before nearBound in (depth, ID) order, or behind farBound.
uniform bool hasNearBound, hasFarBound;
uniform usamplerBuffer nearBoundIDs, nearBoundDepths, farBoundDepths;
uniform ivec4 nearBoundLayout, farBoundLayout;

// The accepted range of reversed depth at the four samples of an element.
struct DepthBounds {
  vec4 nearDepth;
  vec4 farDepth;
  uvec4 nearID;
};

DepthBounds fetchDepthBounds(ivec2 element) {
  DepthBounds bounds = DepthBounds(vec4(1.0), vec4(farReversedDepth), uvec4(0u));
#ifdef DEPTH_BOUNDS
  if (hasNearBound) {
    int index = elementIndex(nearBoundLayout, element);
    bounds.nearDepth = uintBitsToFloat(texelFetch(nearBoundDepths, index));
    bounds.nearID = texelFetch(nearBoundIDs, index);
  }
  if (hasFarBound) {
    int index = elementIndex(farBoundLayout, element);
    bounds.farDepth = max(bounds.farDepth, uintBitsToFloat(texelFetch(farBoundDepths, index)));
  }
#endif
  return bounds;
}

// Returns the triangle's reversed depth at each sample of an element, or 0 where the sample is rejected.
vec4 computeSampleDepths(TriangleSetup setup, ScreenTriangle triangle, ivec2 element, DepthBounds bounds) {
  vec4 x = float(element.x) + sampleX;
  vec4 y = float(element.y) + sampleY;
  precise vec4 reversedDepth = setup.depthPlane.z + setup.depthPlane.x * (x - float(setup.bounds.x)) +
                               setup.depthPlane.y * (y - float(setup.bounds.y));

#ifdef DEPTH_BOUNDS
  bvec4 losesTie = maskAnd(equal(reversedDepth, bounds.nearDepth), greaterThan(uvec4(setup.id), bounds.nearID));
  bvec4 isBehindNear = maskOr(lessThan(reversedDepth, bounds.nearDepth), losesTie);
#else
  bvec4 isBehindNear = lessThanEqual(reversedDepth, bounds.nearDepth);
#endif
  bvec4 isInDepthRange = maskAnd(isBehindNear, greaterThanEqual(reversedDepth, bounds.farDepth));
  bvec4 isCovered = maskAnd(testEdges(setup.edges, x, y), isInDepthRange);

#ifdef ALPHA_TEST
  if (any(isCovered)) {
    vec2 center = (vec2(element) + 0.5) * elementSize;
    isCovered = maskAnd(isCovered, alphaTest(triangle, center, x * elementSize, y * elementSize));
  }
#endif
  return mix(vec4(0.0), reversedDepth, isCovered);
}
