// Estimates the visibility of the environment (HAS_AMBIENT_OCCLUSION) and of the sun's disk (HAS_SOFT_SHADOW) at each
// cell. The samples repeat every 4 x 4 cells, so blur.comp removes their pattern exactly.
// Keller and Heidrich 2001, "Interleaved Sampling".
#include "noise.glsl"
#include "light/occlusion/bounce_volume.glsl"
#include "light/occlusion/covered_cells.glsl"
#include "light/occlusion/horizons.glsl"
#include "light/occlusion/map_rays.glsl"
#include "light/occlusion/soft_shadow.glsl"

uniform float nearRadius;  // of the search for horizons
layout(rgba32ui) writeonly uniform uimageBuffer target;

// The vector to the next cell along axis, from the side on which the surface continues more smoothly.
// Wu 2020, "Accurate Normal Reconstruction from Depth Buffer".
vec3 computeTangent(ivec2 cell, float depth, ivec2 axis) {
  vec2 first = vec2(fetchCellDepth(cell + axis), fetchCellDepth(cell - axis));
  vec2 second = vec2(fetchCellDepth(cell + 2 * axis), fetchCellDepth(cell - 2 * axis));
  vec2 errors = abs(2.0 * first - second - depth) + 0.1 * abs(first - depth);
  bool isForward = errors.x < errors.y;
  float neighborDepth = isForward ? first.x : first.y;
  if (neighborDepth == EMPTY_DEPTH) neighborDepth = depth;
  vec3 toNeighbor = getCellPosition(cell + (isForward ? axis : -axis), neighborDepth) - getCellPosition(cell, depth);
  return isForward ? toNeighbor : -toNeighbor;
}

Receiver createReceiver(ivec2 cell, float depth) {
  Receiver receiver;
  receiver.cell = cell;
  receiver.position = getCellPosition(cell, depth);
  receiver.viewDirection = -normalize(rayDirection(getCellSample(cell)));
  receiver.cellSize = pixelFootprint(depth) * float(occlusionStep);
  vec3 dx = computeTangent(cell, depth, ivec2(1, 0)) / receiver.cellSize;
  vec3 dy = computeTangent(cell, depth, ivec2(0, 1)) / receiver.cellSize;
  receiver.normal = safeNormalize(cross(dy, dx), receiver.viewDirection);

  // A rank-1 lattice of 16 points, in the order of a Bayer matrix.
  int rank = getBayerRank(cell);
  receiver.noise = (vec2(rank, (rank * 7) & 15) + 0.5) / 16.0;
  return receiver;
}

// From 0 for an eye outside the box of the maps to 1 for one inside. Only the latter can be in a closed room, of which
// the maps see nothing, and where the bounce volume has only the light of the outside.
float computeEyeEnclosure(ivec2 cell) {
  return linearStep(1.2, 1.0, max3(abs(rayOrigin(getCellSample(cell)) - occlusionCenter) / occlusionHalfSize));
}

struct FarOcclusion {
  vec2 visibility;  // of the environment, for diffuse and for specular reflection
  vec4 occluders;   // as in OcclusionTexel
};

// Occlusion by the surfaces in the occlusion maps. A cell tests every other axis. Directions are weighted about the
// bent normal, which discounts those that the horizons have counted.
FarOcclusion computeFarOcclusion(Receiver receiver, vec3 bentNormal) {
  vec3 position = receiver.position + 0.3 * getOcclusionTexelSize() * bentNormal;
  vec3 reflection = reflect(-receiver.viewDirection, receiver.normal);
  vec2 jitter = vec2(fract(2.0 * receiver.noise.x), receiver.noise.y);

  // The weights are those of diffuse light, of specular light, and of the projected solid angle.
  vec3 total = vec3(1e-12);
  vec3 occluded = vec3(0.0);
  DirectionSums occludedDirections = createDirectionSums(receiver.normal);
  for (int i = int(receiver.noise.x > 0.5); i < OCCLUSION_AXIS_COUNT; i += 2) {
    jitter = advanceJitter(jitter);
    MapRay ray = traceMapRay(i, position, receiver.normal, jitter);
    float cosine = max(dot(ray.direction, bentNormal), 0.0);
    float lobe = square(square(square(max(dot(ray.direction, reflection), 0.0))));
    vec3 weights = vec3(cosine * ray.radiance.a, lobe, cosine);
    total += weights;
    weights = ray.isOccluded ? weights : vec3(0.0);
    occluded += weights;
    addDirection(occludedDirections, ray.direction, weights.z);
  }

  vec3 fractions = occluded / total;
  vec3 cellJitter = vec3(receiver.noise, fract(3.0 * receiver.noise.x + 0.40625));
  vec3 radiance = sampleBounceVolume(receiver.position, receiver.normal, occludedDirections, cellJitter);
  if (fractions.z > 0.999) radiance *= 1.0 - computeEyeEnclosure(receiver.cell);
  return FarOcclusion(1.0 - fractions.xy, vec4(radiance, fractions.z));
}

void computeAmbientOcclusion(Receiver receiver, inout OcclusionTexel texel) {
  const float MAX_RADIUS_PER_VIEW = 0.12;
  float viewExtent = max(viewSize.x, viewSize.y) * receiver.cellSize / float(occlusionStep);
  NearOcclusion near = computeNearOcclusion(receiver, min(nearRadius, MAX_RADIUS_PER_VIEW * viewExtent));
  FarOcclusion far = computeFarOcclusion(receiver, near.bentNormal);
  texel.visibility.xyz = vec3(far.visibility, near.visibility);
  texel.occluders = far.occluders;
}

void main() {
  ivec2 cell;
  if (!findCoveredCell(cell)) return;
  OcclusionTexel texel = OcclusionTexel(fetchCellDepth(cell), vec3(0.0), vec4(1.0), vec4(0.0), 0.0);
  if (texel.depth != EMPTY_DEPTH) {
    Receiver receiver = createReceiver(cell, texel.depth);
    texel.normal = receiver.normal;
#ifdef HAS_AMBIENT_OCCLUSION
    computeAmbientOcclusion(receiver, texel);
#endif
#ifdef HAS_SOFT_SHADOW
    vec2 softShadow = computeSoftShadow(receiver);
    texel.visibility.w = softShadow.x;
    texel.softShadowWeight = softShadow.y;
#endif
  }
  imageStore(target, getCellIndex(cell), packOcclusionTexel(texel));
}
