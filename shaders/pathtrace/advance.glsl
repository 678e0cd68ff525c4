// Traces the ray of a path to its next vertex. Only paths that hit a surface are queued, so the dispatch that shades
// them has no idle lanes.
#include "light/environment.glsl"
#include "pathtrace/path.glsl"
#include "pathtrace/transparency.glsl"

layout(local_size_x = SOFTWARE == 1 ? 32 : 64) in;

uniform float maxIndirectRadiance;
uniform bool showSky;
uniform vec3 backgroundColor;  // white if the background is transparent

layout(std430) buffer QueueSizes { int queueSizes[]; };  // the number of paths that reach each vertex
layout(rgba32f) uniform imageBuffer results;             // for each path, its radiance and alpha

// Scales down radiance that is both indirect and very bright, which would leave fireflies.
vec3 clampIndirect(vec3 radiance, Path path, int bounceCount) {
  float limit = (path.flags & PATH_IS_DIFFUSE) != 0u && bounceCount > 1 ? maxIndirectRadiance : 1e4;
  return radiance * min(limit / max(max3(radiance), 1e-20), 1.0);
}

// Returns the radiance and the change in alpha for a ray that leaves the scene after at least one bounce.
vec4 shadeMiss(Path path, int bounceCount) {
  vec3 radiance = path.throughput * sampleSky(path.direction) * path.environmentWeight;
  if ((path.flags & PATH_SEES_BACKGROUND) == 0u || showSky) {
    return vec4(clampIndirect(radiance, path, bounceCount), 0.0);
  }
  // Alpha can represent only the colorless part of the transmittance. The remainder is added as color.
  float neutral = min3(path.throughput);
  return vec4((path.throughput - neutral) * backgroundColor, -neutral);
}

// Finds the hit of ray, which becomes the given vertex of path. Returns whether there is one.
bool advancePath(Path path, Ray ray, int vertex) {
  Sampler state = createSampler(path.pathIndex, vertex);
  // Like the rasterizer, the camera does not see the back of a single-sided surface. Light does.
  Hit hit = findOpaqueHit(ray, vertex == 1, sample2D(state).x);
  if (hit.id != INVALID_ID) storePath(atomicAdd(queueSizes[vertex], 1), path, hit);
  return hit.id != INVALID_ID;
}
