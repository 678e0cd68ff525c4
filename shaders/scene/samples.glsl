// Groups the four samples of a pixel into surfaces, so that each surface is shaded once.
#include "scene/screen_surface.glsl"
#include "raster/visibility.glsl"

// Each vector has a component for each sample.
struct PixelSamples {
  ivec2 pixel;
  uvec4 ids;
  vec4 reversedDepths;
  bvec4 remaining;  // the samples that are not yet assigned to a surface
};

PixelSamples loadSamples(ivec2 pixel, uvec4 ids, vec4 reversedDepths) {
  return PixelSamples(pixel, ids, reversedDepths, notEqual(ids, uvec4(INVALID_ID)));
}

// The component of values for the first sample in mask. Dynamic indexing is slow on llvmpipe.
#define SELECT_FIRST(mask, values) (mask.x ? values.x : mask.y ? values.y : mask.z ? values.z : values.w)

bool sharesVertex(ivec3 a, ivec3 b) { return any(equal(a, b)) || any(equal(a, b.yzx)) || any(equal(a, b.zxy)); }

// The samples that lie at nearly the same depth as a very small triangle.
bvec4 findNearbySamples(PixelSamples samples, ScreenTriangle triangle, float reversedDepth) {
  const float MAX_SMALL_EXTENT = 2.0;  // in pixels
  const float DEPTH_TOLERANCE = 4.0;   // in pixel footprints

  vec3 inverseW = 1.0 / triangle.w;
  vec3 x = triangle.x * inverseW;
  vec3 y = triangle.y * inverseW;
  bool isSmall = max(max3(x) - min3(x), max3(y) - min3(y)) < MAX_SMALL_EXTENT;

  float depth = eyeDepth(reversedDepth);
  float tolerance = isSmall ? DEPTH_TOLERANCE * pixelFootprint(depth) : -1.0;
  float reversedDepthSlope = orthographic ? 1.0 / (viewRange.y - viewRange.x) : reversedDepth / depth;
  return lessThan(abs(samples.reversedDepths - reversedDepth), vec4(tolerance * reversedDepthSlope));
}

// The remaining samples that can share the shading of the triangle id: its own, and those on the same smooth mesh that
// are nearby or whose triangles share a vertex with it.
bvec4 findSurfaceSamples(PixelSamples samples, uint id, ScreenTriangle triangle, float reversedDepth) {
  bvec4 isOnSurface = equal(samples.ids, uvec4(id));
  bool isSmooth = (triangle.scene.flags & HAS_VERTEX_NORMALS) != 0u;
  bvec4 untested = maskAnd(maskAnd(samples.remaining, not(isOnSurface)), bvec4(isSmooth));
  if (any(untested)) {
    bvec4 isNearby = findNearbySamples(samples, triangle, reversedDepth);
    do {
      uint otherID = SELECT_FIRST(untested, samples.ids);
      ClusterRecord cluster = fetchCluster(getClusterIndex(otherID));
      bool isAdjacent = sharesVertex(triangle.scene.vertexIndices, fetchVertexIndices(otherID, cluster));
      bvec4 isOther = equal(samples.ids, uvec4(otherID));
      bvec4 isMergeable = maskAnd(maskOr(isNearby, bvec4(isAdjacent)), bvec4(cluster.draw == triangle.scene.draw));
      isOnSurface = maskOr(isOnSurface, maskAnd(isOther, isMergeable));
      untested = maskAnd(untested, not(isOther));
    } while (any(untested));
  }
  return maskAnd(samples.remaining, isOnSurface);
}

// Removes the samples of the next surface from samples.remaining and returns that surface at their centroid.
// sampleMask is 1 for each removed sample and 0 for the others.
SurfaceInteraction takeNextSurface(inout PixelSamples samples, out vec4 sampleMask) {
  uint id = SELECT_FIRST(samples.remaining, samples.ids);
  float reversedDepth = SELECT_FIRST(samples.remaining, samples.reversedDepths);
  vec2 ownOffset = vec2(SELECT_FIRST(samples.remaining, sampleX), SELECT_FIRST(samples.remaining, sampleY));
  ScreenTriangle triangle = fetchScreenTriangle(id);

  bvec4 isOnSurface = findSurfaceSamples(samples, id, triangle, reversedDepth);
  samples.remaining = maskAnd(samples.remaining, not(isOnSurface));
  sampleMask = vec4(isOnSurface);

  vec2 offset = vec2(dot(sampleMask, sampleX), dot(sampleMask, sampleY)) / sum(sampleMask);

  // The centroid can lie far outside a sliver, where clamped barycentrics would slide along it by many pixels. So they
  // start at the triangle's own sample, and move toward the centroid only as far as extrapolation is safe.
  const float MAX_EXTRAPOLATION = 0.5;
  Barycentrics barycentrics = computeBarycentrics(triangle, vec2(samples.pixel) + ownOffset);
  vec3 change = mat2x3(barycentrics.dx, barycentrics.dy) * (offset - ownOffset);
  barycentrics.value += change * (MAX_EXTRAPOLATION / max(-min3(barycentrics.value + change), MAX_EXTRAPOLATION));
  return reconstructSurface(triangle, vec2(samples.pixel) + offset, barycentrics);
}
